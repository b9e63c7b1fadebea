#include "linux/paper.h"

enum { LONGEST_INSTRUCTION = 15 };

struct value path_get(const struct path *path, int index)
{
    return index < 0 ? (struct value){0}
                     : (struct value){!(path->unknown & register_bit(index)), path->general[index]};
}

void path_set(const struct architecture *arch, struct path *path, int index, struct value value)
{
    if (index < 0)
        return;
    path->general[index] = arch_wrapped(arch, value.word);
    path->unknown = (path->unknown & ~register_bit(index)) | !value.is_known * register_bit(index);
}

struct value path_load(const struct frame_sources *sources, const struct path *path,
                       struct value address)
{
    struct value value = {0};
    for (size_t i = 0; address.is_known && i < path->store_count && i < MOST_STORES; i++)
        if (path->stores[i].address == address.word)
            return path->stores[i].value;
    value.is_known = address.is_known && sources->read_stack &&
                     sources->read_stack(sources->context, address.word, &value.word);
    return value;
}

/* What is stored long before the return is no saved register, and can be forgotten. */
void path_store(struct path *path, struct value address, struct value value)
{
    size_t index = 0;
    while (index < path->store_count && index < MOST_STORES &&
           path->stores[index].address != address.word)
        index++;
    if (!address.is_known)
        return;
    if (index == path->store_count || index == MOST_STORES)
        index = path->store_count++ % MOST_STORES;
    path->stores[index].address = address.word;
    path->stores[index].value = value;
}

const unsigned char *code_at(struct code *code, uint64_t address, size_t *size)
{
    if (address < code->start || address + LONGEST_INSTRUCTION > code->start + code->size) {
        code->start = address;
        code->size = code->sources->read_code(code->sources->context, address, code->bytes,
                                              sizeof code->bytes);
    }
    *size = code->size - (address - code->start);
    return code->bytes + (address - code->start);
}
