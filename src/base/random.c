#include "base/random.h"

#include "base/alloc.h"

uint64_t random_next(struct random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

double random_uniform(struct random *random)
{
    return (random_next(random) >> 11) * 0x1p-53;
}

size_t random_below(struct random *random, size_t limit)
{
    return random_next(random) % limit;
}

struct random random_keyed(uint64_t seed, uint64_t key)
{
    struct random mixed = {random_next(&(struct random){seed}) ^ key};
    return (struct random){random_next(&mixed)};
}

/* Ordered pivotal sampling. Each item starts with a chance of wanted/count and duels the one
 * undecided item before it. Unlike taking every kth item, it cannot lock onto a program's rhythm.
 */
bool *random_spread_choice(struct random *random, size_t count, size_t wanted)
{
    bool *chosen = xcalloc(count, sizeof *chosen);
    if (wanted > count)
        wanted = count;
    size_t undecided = 0, held = 0; /* its chance is held/count */
    for (size_t i = 0; i < count && wanted; i++) {
        size_t sum = held + wanted;
        if (sum < count) {
            if (random_below(random, sum) < wanted)
                undecided = i;
            held = sum;
            continue;
        }
        if (wanted < count && random_below(random, 2 * count - sum) < count - wanted) {
            chosen[undecided] = true;
            undecided = i;
        } else {
            chosen[i] = true;
        }
        held = sum - count;
    }
    return chosen;
}
