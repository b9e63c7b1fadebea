#include "linux/awaited_child.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "linux/proc.h"

/* Each thread lists those that it started, and may wait for the others' too. */
pid_t *children_of(pid_t parent, size_t *count)
{
    size_t thread_count;
    AUTO_FREE pid_t *tids = proc_numbers_in(parent, "task", &thread_count);
    pid_t *children = NULL;
    *count = 0;
    for (size_t i = 0; i < thread_count; i++) {
        char list[4096], *at = list;
        proc_read_thread_file(tids[i], "children", list, sizeof list);
        for (pid_t child; (child = (pid_t)strtol(at, &at, 10)) > 0 && *at == ' ';)
            *APPEND(children, *count) = child;
    }
    return children;
}

struct awaited_child child_by_id(pid_t parent, pid_t id)
{
    pid_t ids[MOST_NAMESPACES];
    size_t depth = id > 0 ? proc_namespace_ids(parent, "NSpid", ids) : 0, count;
    if (depth <= 1)
        return (struct awaited_child){parent, id > 0 ? id : 0};
    AUTO_FREE pid_t *children = children_of(parent, &count);
    for (size_t i = 0; i < count; i++)
        if (proc_namespace_ids(children[i], "NSpid", ids) >= depth && ids[depth - 1] == id)
            return (struct awaited_child){parent, children[i]};
    return (struct awaited_child){0};
}

struct awaited_child child_by_descriptor(pid_t parent, pid_t tid, int descriptor)
{
    AUTO_FREE char *name = xasprintf("fdinfo/%d", descriptor);
    char lines[512];
    proc_read_thread_file(tid, name, lines, sizeof lines);
    const char *found = strstr(lines, "\nPid:");
    pid_t child = found ? (pid_t)strtol(found + strlen("\nPid:"), NULL, 10) : 0;
    return child > 0 ? (struct awaited_child){parent, child} : (struct awaited_child){0};
}

char *child_describe(struct awaited_child awaited)
{
    size_t count = 1;
    AUTO_FREE pid_t *all = awaited.child ? NULL : children_of(awaited.parent, &count);
    struct thread_status first = {0}, other;
    for (size_t i = 0; i < count; i++) {
        if (!proc_thread_status(all ? all[i] : awaited.child, &other))
            continue;
        if (first.state && !same_string(first.name, other.name))
            return xstrdup("any child");
        first = other;
    }
    return first.state ? xasprintf("child %s", first.name) : NULL;
}
