/* A function whose name has over 2,700 characters, under an operator. */
#include <map>
#include <string>

#include "work.h"

using Small = std::map<std::string, std::string>;
using Large = std::map<Small, std::pair<Small, Small>>;

template <class Key> KEEP int grind(const Key &)
{
    burn(200);
    return 0;
}

struct Table {
    KEEP int operator[](int offset)
    {
        return grind(Large()) + offset;
    }
};

int main()
{
    return Table()[1] - 1;
}
