#include "gdb/breakpoints.h"
#include "gdb/registers.h"
#include "target/state.h"

static void set_guards(struct target *target)
{
    static const struct {
        char *name;
        enum guard_kind kind;
    } exits[] = {{"__cxa_begin_catch", AT_CATCH}, {"pthread_exit", AT_THREAD_EXIT},
                 {"longjmp", AT_LONGJMP},         {"_longjmp", AT_LONGJMP},
                 {"siglongjmp", AT_LONGJMP},      {"__longjmp_chk", AT_LONGJMP},
                 {"exit", AT_THREAD_EXIT}};
    struct call_tracking *calls = &target->calls;
    uint64_t previous = 0;
    /* The last is for a copy, which must not flush the program's buffers or run its handlers. */
    for (size_t i = 0; i < COUNT_OF(exits) - !target->shared->is_copy; i++) {
        struct gdb_function_breakpoint guard =
            gdb_break_at_function(target->gdb, &(struct function_spec){NULL, exits[i].name}, false);
        if (guard.address && guard.address != previous)
            *APPEND(calls->guards, calls->guard_count) =
                (struct guard){guard.number, exits[i].kind};
        else
            gdb_delete_breakpoint(target->gdb, guard.number);
        previous = guard.address;
    }
    calls->guards_set = true;
}

void guards_arm(struct target *target, bool armed)
{
    struct call_tracking *calls = &target->calls;
    if (armed && !calls->guards_set)
        set_guards(target);
    for (size_t i = 0; armed != calls->guards_armed && i < calls->guard_count; i++)
        gdb_enable_breakpoint(target->gdb, calls->guards[i].breakpoint, armed);
    calls->guards_armed = armed;
    calls->idle_guard_hits = 0;
}

const struct guard *guards_find(const struct target *target, int breakpoint)
{
    for (size_t i = 0; i < target->calls.guard_count; i++)
        if (target->calls.guards[i].breakpoint == breakpoint)
            return &target->calls.guards[i];
    return NULL;
}

uint64_t guards_landing_stack(struct target *target, const struct thread *thread,
                              const struct guard *guard, uint64_t sp)
{
    if (guard->kind == AT_THREAD_EXIT)
        return thread->call.frame_top;
    if (guard->kind == AT_CATCH) {
        struct call begin_catch = {.entry_sp = sp};
        calls_find_frame(target, thread, &begin_catch, &(bool){false});
        return begin_catch.frame_top;
    }
    struct registers registers;
    if (!gdb_read_registers(target->gdb, thread->number, 0, target->register_numbers,
                            target->arch->register_count, registers.general))
        return 0;
    return target->arch->longjmp_stack(thread->tid, target->arch, &registers);
}
