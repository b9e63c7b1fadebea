// A function that waits 10 ms for threads that run its lambda, sorts with another, and sleeps 10
// ms.
#include <algorithm>
#include <string>
#include <thread>
#include <vector>

#include "work.h"

namespace app
{
struct Pool {
    KEEP int frame(const std::string &user, const int &size)
    {
        std::vector<std::thread> threads;
        for (int i = 0; i < 2; i++)
            threads.emplace_back([] { usleep(10000); });
        for (auto &thread : threads)
            thread.join();
        std::vector<int> numbers(size);
        std::sort(numbers.begin(), numbers.end(), [](int a, int b) { return a > b; });
        usleep(10000);
        return numbers[0] + user.empty();
    }
};
} // namespace app

int main()
{
    app::Pool pool;
    for (int i = 0; i < 12; i++)
        if (pool.frame(i % 3 ? "alice" : "bob", i % 2 ? 300 : 400))
            return 1;
}
