/* One bad habit for each hint, and its cure. Usage: habits NAME [cured] */
#include <arpa/inet.h>
#include <fcntl.h>
#include <map>
#include <mutex>
#include <netdb.h>
#include <regex.h>
#include <string>
#include <sys/stat.h>
#include <sys/un.h>
#include <thread>
#include <vector>

#include "work.h"

static bool cured;
static int file, listener;
static std::mutex shared;
static sockaddr_un address = {AF_UNIX, "socket"};
static volatile size_t sink;

KEEP static void take(const void *)
{
}

KEEP static void take_copy(std::string text)
{
    take(text.data());
}

KEEP static int fail(bool by_throwing)
{
    if (by_throwing)
        throw 1;
    return 1;
}

/* A cured habit does its costly step once in a long while. */
static bool is_due(long turn)
{
    return !cured || turn == 0;
}

static const std::map<std::string, void (*)(long)> habits = {
    {"sync", [](long turn) { sink = is_due(turn) && pwrite(file, "x", 1, 0) + fsync(file); }},
    {"tiny-writes",
     [](long) {
         static char block[4096];
         sink = pwrite(file, block, cured ? sizeof block : 8, 0);
     }},
    {"tiny-reads",
     [](long) {
         static char block[4096];
         sink = pread(file, block, cured ? sizeof block : 8, 0);
     }},
    {"lock",
     [](long) {
         if (!cured)
             std::lock_guard<std::mutex> guard(shared);
         burn(1);
     }},
    {"sleep", [](long turn) { usleep(cured ? (turn ? 0 : 400000) : 5000); }},
    {"name-lookup",
     [](long turn) {
         addrinfo *found;
         if (is_due(turn) && getaddrinfo("localhost", "80", nullptr, &found) == 0)
             freeaddrinfo(found);
     }},
    {"connect",
     [](long turn) {
         int client = is_due(turn) ? socket(AF_UNIX, SOCK_STREAM, 0) : -1;
         if (client >= 0)
             sink = connect(client, (sockaddr *)&address, sizeof address) + close(client);
     }},
    {"allocation",
     [](long) {
         char local[2000], *memory = cured ? local : new char[sizeof local];
         take(memory);
         delete[](cured ? nullptr : memory);
     }},
    {"container-growth",
     [](long) {
         static std::vector<long> kept(1000);
         std::vector<long> fresh, &items = cured ? kept : fresh;
         items.clear();
         for (long i = 0; i < 9; i++)
             items.push_back(i);
     }},
    {"string-copies",
     [](long) {
         static std::string text(100000, 'x');
         cured ? take(&text) : take_copy(text);
     }},
    {"exceptions",
     [](long) {
         try {
             sink = fail(!cured);
         } catch (int) {
         }
     }},
    {"formatting",
     [](long turn) {
         char line[100];
         sink = is_due(turn) && snprintf(line, sizeof line, "turn %ld took %f", turn, turn / 3.0);
     }},
    {"processes", [](long turn) { sink = is_due(turn) && system("exit 0"); }},
    {"file-lookups",
     [](long turn) {
         struct stat status;
         sink = is_due(turn) && stat("/usr/lib/../lib/../lib/../bin/sh", &status);
     }},
    {"regex-compilation",
     [](long turn) {
         regex_t compiled;
         if (is_due(turn) && regcomp(&compiled, "^[a-z]+@(a|b)+$", REG_EXTENDED) == 0)
             regfree(&compiled);
     }},
};

KEEP void work(void (*habit)(long))
{
    double end = clock_ms(CLOCK_MONOTONIC) + 350;
    for (long turn = 0; (turn > 64 && turn % 64) || clock_ms(CLOCK_MONOTONIC) < end; turn++)
        habit(turn);
}

int main(int count, char **arguments)
{
    std::string name = arguments[1];
    cured = count > 2;
    file = open("data", O_RDWR | O_CREAT, 0600);
    listener = socket(AF_UNIX, SOCK_STREAM, 0);
    unlink(address.sun_path);
    if (ftruncate(file, 4096) || bind(listener, (sockaddr *)&address, sizeof address) ||
        listen(listener, 0))
        return 1;
    std::thread([=] {
        for (; name == "lock"; usleep(500)) {
            std::lock_guard<std::mutex> guard(shared);
            usleep(10000);
        }
        for (; name == "connect"; usleep(3000))
            close(accept(listener, nullptr, nullptr));
    }).detach();
    if (cured && name != "sleep") /* so that the one turn that is due finds all loaded */
        habits.at(name)(0);
    work(habits.at(name));
    _exit(0);
}
