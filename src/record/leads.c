#include "record/leads.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/duration.h"
#include "capture/wait_kind.h"

/* Whoever wakes a wait in a larger process is not looked for. */
enum { MOST_POSSIBLE = 2048, MOST_CHILDREN = 64, MOST_ANCESTORS = 16 };

struct search {
    const struct lead_finder *finder;
    struct moment *moment;
    struct stack *first;
    double since; /* from which the stack of a running thread will do */
};

static const struct followed_thread *thread_with_id(const struct roster *roster, pid_t tid)
{
    const struct followed_thread *thread;
    for (size_t i = 0; (thread = roster_at(roster, i)); i++)
        if (thread->tid == tid)
            return thread;
    return NULL;
}

static pid_t innermost_id(pid_t tid)
{
    pid_t ids[MOST_NAMESPACES];
    size_t depth = proc_namespace_ids(tid, "NSpid", ids);
    return depth ? ids[depth - 1] : tid;
}

/* A thread keeps its id, so /proc is asked once. */
static pid_t own_id_of(const struct followed_thread *thread)
{
    struct followed_thread *known = (struct followed_thread *)thread;
    return known->own_id = known->own_id ? known->own_id : innermost_id(thread->tid);
}

/* By our namespace, or 0. Only a lock that is shared can be held in another process. */
static pid_t owner_of(const struct lead_finder *finder, const struct followed_thread *waiting,
                      const struct awaited *awaited)
{
    pid_t owner = awaited_owner(awaited, waiting->proc_id);
    bool is_nested = own_id_of(waiting) != waiting->tid;
    const struct followed_thread *thread;
    for (size_t i = 0; owner && (thread = roster_at(finder->roster, i)); i++)
        if (thread->process == waiting->process &&
            owner == (is_nested ? own_id_of(thread) : thread->tid))
            return thread->tid;
    bool is_shared =
        !is_nested && !awaited_is_private(awaited) && awaited->futex.use != FUTEX_OF_JOIN;
    return is_shared && owner && proc_status_number(owner, "Tgid", 10) ? owner : 0;
}

bool leads_is_owner(const struct lead_finder *finder, const struct stack *waiter, pid_t tid)
{
    const struct followed_thread *waiting = roster_find(finder->roster, waiter->thread);
    return waiting && owner_of(finder, waiting, &waiter->awaited) == tid;
}

void leads_classify(const struct lead_finder *finder, const struct followed_thread *thread,
                    struct stack *stack)
{
    struct awaited *awaited = &stack->awaited;
    if (awaited->what != AWAITS_WAKE || !stack->capture.walk.count)
        return;
    awaited_classify_futex(awaited, thread->proc_id, thread->process->arch->word_size,
                           futex_caller_of(&stack->capture));
    if (awaited->futex.use == FUTEX_OF_JOIN && !owner_of(finder, thread, awaited)) {
        awaited->what = AWAITS_WAKE;
        awaited->futex.use = FUTEX_UNKNOWN;
    }
}

static struct stack *stack_in_moment(const struct search *search, pid_t tid)
{
    const struct moment *moment = search->moment;
    for (size_t i = 0; i < moment->count; i++)
        if (moment->leads[i].tid == tid && moment->leads[i].stack)
            return moment->leads[i].stack;
    return search->first->sample.tid == tid ? search->first : NULL;
}

static void add_from(struct search *search, struct stack *waiter);

/* The waiter's own stack must not be held by its own moments. */
static void add_thread(struct search *search, struct lead lead,
                       const struct followed_thread *thread)
{
    const struct lead_finder *finder = search->finder;
    struct stack *known = stack_in_moment(search, thread->tid);
    double fresh = monotonic_now() - sampler_least_interval(finder->sampler, thread) / 2;
    lead.pid = thread->process->pid;
    lead.tid = thread->tid;
    lead.is_followed = true;
    lead.stack =
        known == search->first ? NULL
        : known                ? known
                               : sightings_get(finder->sightings, thread,
                                lead.rank == LEAD_CERTAIN ? INFINITY : fmax(search->since, fresh));
    if (lead.rank == LEAD_POSSIBLE && (known || !lead.stack))
        return;
    moment_add(search->moment, lead);
    if (!known && lead.stack && stack_was_sighted(lead.stack))
        add_from(search, lead.stack);
}

static void add_stranger(struct search *search, struct lead lead, pid_t id, bool is_thread)
{
    struct thread_status status;
    if (!proc_thread_status(id, &status))
        return;
    lead.pid = is_thread ? (pid_t)proc_status_number(id, "Tgid", 10) : id;
    lead.tid = is_thread || lead.rank == LEAD_POSSIBLE ? id : 0;
    snprintf(lead.name, sizeof lead.name, "%.15s", status.name);
    moment_add(search->moment, lead);
}

/* A process of several threads is only named, unless its main thread can speak for it. */
static void add_process(struct search *search, struct lead lead, pid_t pid, bool by_main_thread)
{
    const struct followed_thread *main = thread_with_id(search->finder->roster, pid);
    lead.is_followed = main != NULL;
    if (main && (by_main_thread || main->process->thread_count == 1))
        add_thread(search, lead, main);
    else
        add_stranger(search, lead, pid, false);
}

/* The lead with the process and no thread notes that this has been done. */
static void add_possible_wakers(struct search *search, pid_t pid)
{
    const struct lead_finder *finder = search->finder;
    for (size_t i = 0; i < search->moment->count; i++)
        if (search->moment->leads[i].rank == LEAD_POSSIBLE && search->moment->leads[i].pid == pid &&
            !search->moment->leads[i].tid)
            return;
    moment_add(search->moment, (struct lead){LEAD_POSSIBLE, .pid = pid});
    const struct followed_thread *thread;
    /* Those that need a pause come last, or they would be held while we go through the others. */
    for (int needs_pause = 0; needs_pause <= 1; needs_pause++)
        for (size_t i = 0; (thread = roster_at(finder->roster, i)); i++)
            if (thread->process->pid == pid && thread->process->thread_count <= MOST_POSSIBLE &&
                sightings_is_at_rest(finder->sightings, thread) != needs_pause &&
                !finder->is_bystander(finder->context, thread))
                add_thread(search, (struct lead){LEAD_POSSIBLE}, thread);
}

static const struct lead *owner_lead(const struct moment *moment, const struct stack *waiter)
{
    for (size_t i = 0; i < moment->count; i++)
        if (moment->leads[i].rank == LEAD_CERTAIN && moment->leads[i].waiter == waiter)
            return &moment->leads[i];
    return NULL;
}

/* Each thread in the circle must be blocked for good, with its lock's owner still the same. */
static bool closes_deadlock(const struct search *search, const struct stack *waiter, pid_t owner)
{
    const struct stack *at = stack_in_moment(search, owner);
    for (size_t steps = 0; at && steps <= MOST_BLOCKERS; steps++) {
        const struct lead *next = at == waiter ? NULL : owner_lead(search->moment, at);
        pid_t its_owner = next ? next->tid : owner;
        if (at->awaited.what != AWAITS_OWNER || at->has_timeout || (!next && at != waiter) ||
            !awaited_still_blocks(&at->awaited, at->sample.tid) ||
            !leads_is_owner(search->finder, at, its_owner))
            return false;
        if (at == waiter)
            return true;
        at = stack_in_moment(search, its_owner);
    }
    return false;
}

/* A lock that readers hold names none of them. */
static void add_owner(struct search *search, const struct followed_thread *waiting,
                      struct stack *waiter)
{
    pid_t owner = owner_of(search->finder, waiting, &waiter->awaited);
    const struct followed_thread *thread = thread_with_id(search->finder->roster, owner);
    struct lead lead = {LEAD_CERTAIN, waiter,
                        waiter->awaited.futex.use == FUTEX_OF_JOIN ? "waker" : "holder",
                        .is_deadlock = owner && closes_deadlock(search, waiter, owner)};
    if (thread)
        add_thread(search, lead, thread);
    else if (owner)
        add_stranger(search, lead, owner, true);
    else if (waiter->awaited.futex.use == FUTEX_OF_RWLOCK)
        add_possible_wakers(search, waiting->process->pid);
}

static void add_children(struct search *search, const struct stack *waiter)
{
    const struct awaited *awaited = &waiter->awaited;
    size_t count = awaited->child.child != 0;
    AUTO_FREE pid_t *all =
        count || !awaited->child.parent ? NULL : children_of(awaited->child.parent, &count);
    bool is_certain = count == 1 && !awaited->may_await_anything;
    for (size_t i = 0; i < count && count <= MOST_CHILDREN; i++)
        add_process(search,
                    (struct lead){is_certain ? LEAD_CERTAIN : LEAD_POSSIBLE, waiter, "child"},
                    all ? all[i] : awaited->child.child, true);
}

static bool descends_from(pid_t pid, pid_t ancestor)
{
    for (int steps = 0; pid > 1 && pid != ancestor && steps < MOST_ANCESTORS; steps++)
        pid = (pid_t)proc_status_number(pid, "PPid", 10);
    return pid == ancestor;
}

static bool waits_for_child(pid_t pid, const struct architecture *arch)
{
    int number = proc_thread_syscall(pid);
    enum syscall_subject subject =
        number < 0 ? ON_UNKNOWN : syscall_numbered(arch->numbering, number)->subject;
    return subject == ON_CHILD || subject == ON_CHILD_BY_TYPE;
}

/* The only other process that has the end; or one that waits, as a shell does, for all that do. */
static pid_t likely_peer(const struct open_end ends[], size_t count,
                         const struct followed_process *own)
{
    for (size_t i = 0; i < count && count <= MOST_CHILDREN; i++) {
        bool is_alone = true, is_above_all = ends[i].pid != own->pid;
        for (size_t j = 0; j < count && is_above_all; j++) {
            if (ends[j].pid != own->pid && ends[j].pid != ends[i].pid) {
                is_alone = false;
                is_above_all = descends_from(ends[j].pid, ends[i].pid);
            }
        }
        if (is_above_all && (is_alone || waits_for_child(ends[i].pid, own->arch)))
            return ends[i].pid;
    }
    return 0;
}

static void add_peers(struct search *search, const struct followed_thread *waiting,
                      const struct stack *waiter)
{
    const struct lead_finder *finder = search->finder;
    struct watched_wait watched = {.awaits_input = waiter->awaited.awaits_input};
    size_t count, watched_count = 0;
    const struct open_end *ends = peer_cache_find(finder->peers, waiting, &waiter->awaited, &count);
    pid_t likely = likely_peer(ends, count, waiting->process);
    bool could_be_own = false;
    for (size_t i = 0; i < count; i++) {
        const struct followed_thread *main = thread_with_id(finder->roster, ends[i].pid);
        if (!main || (main->process == waiting->process && main->process->thread_count == 1))
            continue;
        could_be_own |= main->process == waiting->process;
        if (watched_count < MOST_WATCHED_ENDS)
            watched.ends[watched_count++] = ends[i];
    }
    if (watched_count && waiter->is_watched && !waiter->has_ended)
        engine_watch_wait(finder->engine, waiting->ref, &watched);
    /* A child that has merely inherited the end sleeps on, while a thread here uses it. */
    if (likely)
        add_process(search,
                    (struct lead){LEAD_LIKELY, waiter, "peer",
                                  .turns = could_be_own ? proc_thread_turns(likely) : 0},
                    likely, false);
    for (size_t i = 0; i < watched_count; i++)
        add_possible_wakers(search, watched.ends[i].pid);
}

/* A lock is also shown by each child that has inherited its descriptor. */
static void add_lock_holder(struct search *search, const struct followed_thread *waiting,
                            const struct stack *waiter)
{
    const struct awaited *awaited = &waiter->awaited;
    pid_t own = waiting->process->pid, holder = 0;
    size_t count;
    const struct open_end *ends = peer_cache_find(search->finder->peers, waiting, awaited, &count);
    for (const struct open_end *end = ends; end < ends + count; end++) {
        bool is_own = end->pid == own &&
                      (awaited->lock.is_by_range || end->descriptor == awaited->descriptor);
        pid_t taker = is_own ? 0 : peer_blocking_lock(*end, &awaited->lock);
        if (taker == end->pid || (taker && !holder))
            holder = end->pid;
    }
    if (holder)
        add_process(search, (struct lead){LEAD_CERTAIN, waiter, "holder"}, holder, false);
}

static void add_from(struct search *search, struct stack *waiter)
{
    const struct followed_thread *waiting = roster_find(search->finder->roster, waiter->thread);
    switch (waiting && !waiter->has_ended ? waiter->awaited.what : AWAITS_NOTHING) {
    case AWAITS_OWNER:
        add_owner(search, waiting, waiter);
        break;
    case AWAITS_WAKE:
        if (waiter->is_watched)
            add_possible_wakers(search, waiting->process->pid);
        break;
    case AWAITS_CHILD:
        add_children(search, waiter);
        break;
    case AWAITS_PEER:
        add_peers(search, waiting, waiter);
        break;
    case AWAITS_FILE_LOCK:
        add_lock_holder(search, waiting, waiter);
        break;
    case AWAITS_NOTHING:
        break;
    }
}

void leads_add(const struct lead_finder *finder, struct moment *moment, struct stack *first,
               struct stack *waiter)
{
    add_from(&(struct search){finder, moment, first, first->taken}, waiter);
}
