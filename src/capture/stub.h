/* Shows GDB one thread, over its remote protocol, and refuses all that would change or run it. GDB
 * reaches it by a Unix socket that has no name in any folder. */
#pragma once

#include "base/error.h"
#include "capture/link_map.h"
#include "linux/arch.h"

struct stub_view {
    pid_t tid;
    const struct architecture *arch;
    struct registers registers;
    struct layout *layout;
    const struct link_map *links;
};

struct stub;

struct stub *stub_create(struct error *error);
void stub_destroy(struct stub *stub);

const char *stub_path(const struct stub *stub);
bool stub_is_connected(const struct stub *stub);
/* It retains the layout. The links must stay for as long as this is the view. */
void stub_show(struct stub *stub, const struct stub_view *view);

/* For the GDB that connects to it. */
struct gdb_companion stub_companion(struct stub *stub);

/* The answer to one packet, both without their framing. */
void stub_answer(const struct stub *stub, const char *packet, struct text *answer);
