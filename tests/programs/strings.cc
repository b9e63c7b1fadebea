/* A std::string argument, long or short. */
#include <cstdio>
#include <string>
#include <unistd.h>

void query(const std::string &sql)
{
    usleep(20000 + sql.size());
}

int main()
{
    for (int i = 0; i < 10; i++)
        query(i % 2 ? "SELECT name FROM users WHERE id=" + std::to_string(i) : "BEGIN");
    puts("ok");
}
