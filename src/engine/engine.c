#include "engine/engine.h"

#include "base/duration.h"

bool engine_attach(struct engine *engine, pid_t pid, pid_t root, struct error *error)
{
    return engine->methods->attach(engine, pid, root, error);
}

bool engine_await_exec(struct engine *engine, pid_t pid, struct error *error)
{
    return engine->methods->await_exec(engine, pid, error);
}

void engine_release(struct engine *engine)
{
    engine->methods->release(engine);
}

int engine_descriptor(struct engine *engine)
{
    return engine->methods->descriptor(engine);
}

bool engine_has_events(struct engine *engine)
{
    return engine->methods->has_events(engine);
}

bool engine_next_event(struct engine *engine, struct engine_event *event)
{
    return engine->methods->next_event(engine, event);
}

bool engine_thread_status(struct engine *engine, struct thread_ref thread, pid_t tid,
                          struct thread_status *status)
{
    return engine->methods->thread_status(engine, thread, tid, status);
}

bool engine_pause(struct engine *engine, struct thread_ref thread)
{
    return engine->methods->pause(engine, thread);
}

struct resumption engine_resume(struct engine *engine, struct thread_ref thread,
                                const struct thread_sites *sites)
{
    return engine->methods->resume(engine, thread, sites);
}

bool engine_read_word(struct engine *engine, struct thread_ref thread, pid_t tid, uint64_t address,
                      unsigned size, uint64_t *word)
{
    return engine->methods->read_word(engine, thread, tid, address, size, word);
}

bool engine_add_site(struct engine *engine, struct process_ref process, struct engine_site site)
{
    return engine->methods->add_site(engine, process, site);
}

void engine_remove_site(struct engine *engine, struct process_ref process, uint64_t address)
{
    engine->methods->remove_site(engine, process, address);
}

void engine_remove_all_sites(struct engine *engine, struct process_ref process)
{
    engine->methods->remove_all_sites(engine, process);
}

void engine_release_process(struct engine *engine, struct process_ref process)
{
    if (engine->methods->release_process)
        engine->methods->release_process(engine, process);
}

double engine_now(struct engine *engine)
{
    return engine->methods->now ? engine->methods->now(engine) : monotonic_now();
}

void engine_poll(struct engine *engine)
{
    if (engine->methods->poll)
        engine->methods->poll(engine);
}

void engine_watch_wait(struct engine *engine, struct thread_ref thread,
                       const struct watched_wait *wait)
{
    if (engine->methods->watch_wait)
        engine->methods->watch_wait(engine, thread, wait);
}

void engine_extend_holds(struct engine *engine)
{
    if (engine->methods->extend_holds)
        engine->methods->extend_holds(engine);
}

void engine_stand_aside(struct engine *engine)
{
    if (engine->methods->stand_aside)
        engine->methods->stand_aside(engine);
}

bool engine_clone(struct engine *engine, struct thread_ref thread)
{
    return engine->methods->clone && engine->methods->clone(engine, thread);
}

void engine_kill_clone(struct engine *engine, struct process_ref process)
{
    if (engine->methods->kill_clone)
        engine->methods->kill_clone(engine, process);
}

struct gdb *engine_gdb(struct engine *engine, struct thread_ref thread, int *gdb_thread)
{
    return engine->methods->gdb ? engine->methods->gdb(engine, thread, gdb_thread) : NULL;
}

void engine_stop_at_libraries(struct engine *engine, bool stop)
{
    if (engine->methods->stop_at_libraries)
        engine->methods->stop_at_libraries(engine, stop);
}

const char *engine_failure(const struct engine *engine)
{
    return engine->failure.message;
}

void engine_destroy(struct engine *engine)
{
    if (!engine)
        return;
    engine_release(engine);
    error_deinit(&engine->failure);
    engine->methods->destroy(engine);
}
