#include "record/peer_cache.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/duration.h"
#include "base/text.h"

enum { REMEMBERED = 32, MOST_RELATIVES = 256 };
/* A result lasts for a quarter of the time that its thing has been known, within these limits. */
static const double shortest_life = 0.005, longest_life = 1;
static const double share_of_time = 0.03, burst = 0.05;

struct entry {
    char *link;
    bool awaits_input;
    double first_asked, expires, last_asked;
    struct open_end *ends;
    size_t count;
};

struct peer_cache {
    const struct roster *roster;
    struct entry entries[REMEMBERED];
    double paid_until;
};

struct peer_cache *peer_cache_create(const struct roster *roster)
{
    struct peer_cache *cache = xcalloc(1, sizeof *cache);
    cache->roster = roster;
    return cache;
}

static void clear(struct entry *entry)
{
    free(entry->link);
    free(entry->ends);
    *entry = (struct entry){0};
}

void peer_cache_destroy(struct peer_cache *cache)
{
    for (size_t i = 0; i < REMEMBERED; i++)
        clear(&cache->entries[i]);
    free(cache);
}

static struct entry *entry_for(struct peer_cache *cache, const char *link, bool awaits_input,
                               double now)
{
    struct entry *oldest = cache->entries;
    for (struct entry *entry = cache->entries; entry < cache->entries + REMEMBERED; entry++) {
        if (same_string(entry->link, link) && entry->awaits_input == awaits_input)
            return entry;
        oldest = entry->last_asked < oldest->last_asked ? entry : oldest;
    }
    clear(oldest);
    *oldest = (struct entry){xstrdup(link), awaits_input, now};
    return oldest;
}

static pid_t pid_at(const struct map *pids, size_t index)
{
    return *(const pid_t *)pids->keys[index].bytes;
}

static void add_relatives(struct map *pids, const struct roster *roster, pid_t own)
{
    map_add(pids, &own, sizeof own);
    for (size_t i = 0; i < pids->count && pids->count < MOST_RELATIVES; i++) {
        size_t count;
        AUTO_FREE pid_t *children = children_of(pid_at(pids, i), &count);
        while (count)
            map_add(pids, &children[--count], sizeof *children);
    }
    const struct followed_thread *thread;
    for (size_t i = 0; (thread = roster_at(roster, i)); i++)
        map_add(pids, &thread->process->pid, sizeof(pid_t));
}

/* A pipe or a socket that a relative has is not looked for elsewhere. Anyone may lock a file. */
static void search(struct entry *entry, const struct roster *roster, pid_t own,
                   const struct awaited *awaited)
{
    struct map pids = {0};
    size_t count = 0;
    bool is_found = false;
    add_relatives(&pids, roster, own);
    entry->count = 0;
    for (size_t i = 0; i < pids.count; i++)
        peer_find_ends(pid_at(&pids, i), entry->link, awaited, &entry->ends, &entry->count);
    for (size_t i = 0; i < entry->count; i++)
        is_found |=
            awaited->what == AWAITS_PEER || peer_blocking_lock(entry->ends[i], &awaited->lock);
    AUTO_FREE pid_t *all = is_found ? NULL : proc_all_processes(&count);
    for (size_t i = 0; i < count; i++)
        if (all[i] != getpid() && !map_find(&pids, &all[i], sizeof *all, NULL))
            peer_find_ends(all[i], entry->link, awaited, &entry->ends, &entry->count);
    map_deinit(&pids);
}

const struct open_end *peer_cache_find(struct peer_cache *cache,
                                       const struct followed_thread *thread,
                                       const struct awaited *awaited, size_t *count)
{
    AUTO_FREE char *link = peer_link(thread->proc_id, awaited);
    double now = monotonic_now();
    *count = 0;
    if (!link)
        return NULL;
    struct entry *entry = entry_for(cache, link, awaited->awaits_input, now);
    entry->last_asked = now;
    if (now >= entry->expires && cache->paid_until < now + burst / share_of_time) {
        search(entry, cache->roster, thread->process->pid, awaited);
        cache->paid_until = fmax(cache->paid_until, now) + (monotonic_now() - now) / share_of_time;
        entry->expires =
            now + fmin(fmax(shortest_life, (now - entry->first_asked) / 4), longest_life);
    }
    *count = entry->count;
    return entry->ends;
}
