#include "symbols/address_space.h"

#include <stdlib.h>

struct address_space {
    struct code_files *files;
    struct gdb *gdb;
    char *program;
    struct generated_code *generated;
    struct layout *layout;
    uint64_t library_kb; /* all the code that was mapped, but the executable's */
};

struct address_space *address_space_create(struct code_files *files)
{
    return address_space_create_through(files, NULL, NULL);
}

struct address_space *address_space_create_through(struct code_files *files, struct gdb *gdb,
                                                   const char *program)
{
    struct address_space *space = xcalloc(1, sizeof *space);
    *space = (struct address_space){files, gdb, program ? xstrdup(program) : NULL,
                                    generated_code_create()};
    return space;
}

void address_space_destroy(struct address_space *space)
{
    layout_release(space->layout);
    generated_code_release(space->generated);
    free(space->program);
    free(space);
}

/* Reading every module's signature would cost the child a page fault for each. */
void address_space_inherit(struct address_space *space, const struct address_space *parent,
                           pid_t tid)
{
    const struct loaded_file *executable =
        parent->layout ? layout_find_file(parent->layout, parent->layout->executable) : NULL;
    if (!executable || proc_status_number(tid, "VmLib", 10) != parent->library_kb ||
        !layout_is_intact(
            &(struct layout){.loaded = (struct loaded_file[]){*executable}, .count = 1}, tid))
        return;
    space->layout = layout_retain(parent->layout);
    space->library_kb = parent->library_kb;
}

/* One library can take the place of another of the same size. */
static bool has_changed(const struct address_space *space, pid_t tid)
{
    return proc_status_number(tid, "VmLib", 10) != space->library_kb ||
           !layout_is_intact(space->layout, tid);
}

/* A process that has gone, or has made an exec, leaves its last layout standing. */
static bool is_same_program(const struct layout *old, const struct layout *fresh)
{
    const struct loaded_file *was = layout_find_file(old, old->executable);
    const struct loaded_file *is = layout_find_file(fresh, old->executable);
    return !was || (is && is->bias == was->bias);
}

struct layout *address_space_layout(struct address_space *space, pid_t tid,
                                    enum freshness freshness)
{
    if (space->layout && freshness != READ_AGAIN &&
        (freshness == AS_LAST_SEEN || space->gdb || !has_changed(space, tid)))
        return space->layout;
    if (!space->gdb)
        space->library_kb = proc_status_number(tid, "VmLib", 10);
    struct layout *fresh = space->gdb ? layout_ask_gdb(space->files, space->gdb, space->program)
                                      : layout_read(space->files, tid);
    bool is_news = !space->layout ||
                   (!layout_equals(fresh, space->layout) && is_same_program(space->layout, fresh));
    layout_release(is_news ? space->layout : fresh);
    if (is_news)
        space->layout = fresh;
    return space->layout;
}

struct generated_code *address_space_generated_code(const struct address_space *space)
{
    return space->generated;
}
