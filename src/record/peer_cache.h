/* Finds who has the other end of what a thread waits for. A search of /proc is slow, so its results
 * are kept for a while, and searches take a bounded share of the driver's time. */
#pragma once

#include "capture/roster.h"
#include "linux/peers.h"

struct peer_cache;

struct peer_cache *peer_cache_create(const struct roster *roster);
void peer_cache_destroy(struct peer_cache *cache);

/* Valid until the next call. They may include the thread's own process. */
const struct open_end *peer_cache_find(struct peer_cache *cache,
                                       const struct followed_thread *thread,
                                       const struct awaited *awaited, size_t *count);
