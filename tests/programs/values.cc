/* Names and values of many kinds, on a stack that stays the same. Usage: values [LIBRARY...] */
#include <dlfcn.h>
#include <map>
#include <string>
#include <vector>

#include "work.h"

struct Order {
    int id;
    const char *note;
};

namespace shop
{
template <class Number> KEEP Number größe(Number amount, const std::string &käufer)
{
    burn(100);
    return amount + käufer.size();
}

struct Cart {
    KEEP int add(int count)
    {
        return größe(count, "a name too long to lie within the string") + 1;
    }
    KEEP double add(double weight)
    {
        return größe(weight, "short") + 1;
    }
};
} // namespace shop

KEEP double scale(double factor, long turns)
{
    double sum = 0;
    for (long i = 0; i < turns; i++)
        sum = sum * 0.5 + factor;
    return sum;
}

KEEP void hold(const char *literal, const char *heap, const char *raw,
               std::vector<std::string> &words, Order order)
{
    static int only_in_data __attribute__((aligned(4096))) = 76;
    only_in_data++;
    char buffer[1 << 20];
    __asm__ volatile("" : : "r"(buffer), "m"(only_in_data) : "memory");
    usleep(100000);
    __asm__ volatile("" : : "r"(literal), "r"(heap), "r"(raw), "r"(&words), "r"(&order) : "memory");
}

int main(int count, char **arguments)
{
    for (int i = 1; i < count; i++) {
        void *library = dlopen(arguments[i], RTLD_NOW);
        ((void (*)(const char *))dlsym(library, "plugin_work"))(arguments[i]);
        dlclose(library);
    }
    if (count > 1)
        return 0;
    std::string long_text = std::string(230, 'x') + "end";
    std::vector<std::string> words = {"the first word, which is on the heap", "second"};
    hold("a literal", long_text.c_str(), "<&>\"\033[2J\xff\n", words, {7, "a note"});
    shop::Cart cart;
    return cart.add(3) + cart.add(1.5) + scale(2.5, 40000000) < 0;
}
