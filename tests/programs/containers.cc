/* A huge container, and ones whose memory is garbage because they are not yet constructed. */
#include <cstring>
#include <list>
#include <map>
#include <string>
#include <vector>

#include "work.h"

KEEP static void litter()
{
    char garbage[4096];
    memset(garbage, 0x55, sizeof garbage);
    __asm__ volatile("" : : "r"(garbage) : "memory");
}

KEEP size_t work(const std::vector<std::vector<std::vector<int>>> &cube)
{
    burn(200);
    std::vector<std::string> later;
    std::map<int, std::string> names;
    std::list<int> chain;
    return cube.size() + later.size() + names.size() + chain.size();
}

int main()
{
    std::vector<std::vector<std::vector<int>>> cube(200, {200, std::vector<int>(200)});
    litter();
    return work(cube) != 200;
}
