/* blocked.c's cases for C++. Usage: blocked future|shared_mutex|condition SECONDS */
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <shared_mutex>
#include <string>
#include <thread>

#define APART __attribute__((noinline))

namespace store
{
std::shared_mutex table;
std::mutex guard;
std::condition_variable changed;
} // namespace store

static double in_rebuild, in_append;
static thread_local volatile unsigned sink;

static double now()
{
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

APART void rebuild()
{
    double began = now();
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    in_rebuild += now() - began;
}

APART void append()
{
    double began = now();
    while (now() < began + 0.010)
        sink = sink + 1;
    in_append += now() - began;
}

APART void noise()
{
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(1)))
        for (int i = 0; i < 100000; i++)
            sink = sink + 1;
}

APART void handle(const std::string &how, std::future<void> &answer, const bool &is_done)
{
    if (how == "future") {
        answer.get();
    } else if (how == "shared_mutex") {
        std::shared_lock<std::shared_mutex> reading(store::table);
    } else {
        std::unique_lock<std::mutex> lock(store::guard);
        store::changed.wait(lock, [&] { return is_done; });
    }
}

int main(int count, char **arguments)
{
    std::thread(noise).detach();
    for (double end = now() + (count > 2 ? atof(arguments[2]) : 0); now() < end;) {
        std::promise<void> started, finished;
        std::future<void> answer = finished.get_future();
        bool is_done = false;
        std::thread worker([&] {
            std::unique_lock<std::shared_mutex> writing(store::table);
            started.set_value();
            rebuild();
            append();
            finished.set_value();
            std::lock_guard<std::mutex> lock(store::guard);
            is_done = true;
            store::changed.notify_one();
        });
        started.get_future().wait();
        handle(arguments[1], answer, is_done);
        worker.join();
    }
    printf("{\"rebuild\": %.3f}\n", in_rebuild / (in_rebuild + in_append));
    fflush(stdout);
    _Exit(0);
}
