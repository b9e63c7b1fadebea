#include "capture/reader.h"

#include <stdlib.h>

#include "base/duration.h"
#include "base/map.h"
#include "capture/stub.h"
#include "gdb/control.h"
#include "gdb/symbols.h"

enum { MOST_GDBS = 4, FAILURES_TO_GIVE_UP = 6 };
/* Of a hold, which the tracer ends a little later. */
static const double reading_seconds = 0.6;

/* A GDB that has the symbols of one executable at one address. */
struct desk {
    struct gdb *gdb;
    struct stub *stub;
    struct link_map *links;
    struct loaded_file executable;
    struct map prepared; /* the addresses around which it has read the symbols */
    uint64_t last_use;
};

struct reader {
    struct engine *engine;
    const struct gdb_settings *settings;
    struct gdb_progress progress;
    struct desk desks[MOST_GDBS];
    uint64_t uses;
    unsigned failures_in_a_row, lost_readings;
    struct error trouble;
};

struct reader *reader_create(struct engine *engine, const struct gdb_settings *settings,
                             struct gdb_progress progress)
{
    struct reader *reader = xcalloc(1, sizeof *reader);
    *reader = (struct reader){engine, settings, progress};
    return reader;
}

static void clear(struct desk *desk)
{
    gdb_kill(desk->gdb);
    stub_destroy(desk->stub);
    link_map_destroy(desk->links);
    map_deinit(&desk->prepared);
    *desk = (struct desk){0};
}

void reader_destroy(struct reader *reader)
{
    if (!reader)
        return;
    for (size_t i = 0; i < MOST_GDBS; i++)
        clear(&reader->desks[i]);
    error_deinit(&reader->trouble);
    free(reader);
}

static bool start_gdb(struct reader *reader, struct desk *desk, struct error *error)
{
    if (desk->gdb)
        return true;
    if (!(desk->stub = stub_create(error)) || !(desk->gdb = gdb_start(reader->settings, error))) {
        clear(desk);
        return false;
    }
    gdb_set_companion(desk->gdb, stub_companion(desk->stub));
    gdb_set_progress(desk->gdb, reader->progress);
    return true;
}

bool reader_start(struct reader *reader, struct error *error)
{
    return !reader->engine->can.shows_in_proc || start_gdb(reader, reader->desks, error);
}

static bool is_ready(struct reader *reader, struct desk *desk)
{
    if (!desk->gdb || gdb_catch_up(desk->gdb))
        return true;
    fail(&reader->trouble, "%s", gdb_error(desk->gdb));
    if (!gdb_is_lost(desk->gdb))
        return false;
    reader->failures_in_a_row++;
    clear(desk);
    return true;
}

void reader_poll(struct reader *reader)
{
    for (struct desk *desk = reader->desks; desk < reader->desks + MOST_GDBS; desk++) {
        if (desk->gdb)
            gdb_notice_death(desk->gdb);
        is_ready(reader, desk);
    }
}

/* Its own, or else the one that has been unused for longest. */
static struct desk *desk_for(struct reader *reader, const struct loaded_file *executable)
{
    struct desk *chosen = reader->desks;
    for (struct desk *desk = reader->desks; desk < reader->desks + MOST_GDBS; desk++) {
        if (desk->executable.file == executable->file && desk->executable.bias == executable->bias)
            return desk;
        if (desk->last_use < chosen->last_use)
            chosen = desk;
    }
    return chosen;
}

static void show(struct desk *desk, struct stub_view view, const struct loaded_file *executable)
{
    bool is_new =
        desk->executable.file != executable->file || desk->executable.bias != executable->bias;
    if (is_new) {
        link_map_destroy(desk->links);
        desk->links = link_map_create(view.arch->word_size);
        map_deinit(&desk->prepared);
        desk->executable = *executable;
    }
    enum link_change change = link_map_update(desk->links, view.layout);
    view.links = desk->links;
    stub_show(desk->stub, &view);
    bool connects = is_new || !stub_is_connected(desk->stub);
    if (connects)
        gdb_connect_to_own_stub(desk->gdb, stub_path(desk->stub), view.arch->gdb_name);
    gdb_forget_target_state(desk->gdb);
    if (connects || change == LINKS_RENEWED)
        gdb_forget_libraries(desk->gdb);
    if (is_new) {
        AUTO_FREE char *path = code_file_reachable_path(executable->file);
        gdb_place_symbols(desk->gdb, path, executable->bias);
    }
    if (connects || change != LINKS_UNCHANGED)
        gdb_read_library_symbols(desk->gdb);
    gdb_forget_notices(desk->gdb);
}

static void read_symbols_around(struct desk *desk, uint64_t address)
{
    size_t known = desk->prepared.count;
    if (address && map_add(&desk->prepared, &address, sizeof address) == known)
        gdb_read_symbols_around(desk->gdb, address);
}

/* NULL if no GDB is to be had at present. */
static struct desk *open_desk(struct reader *reader, const struct followed_thread *thread,
                              const struct registers *registers, double time_limit)
{
    struct layout *layout = thread_layout(thread, CHECKED);
    const struct loaded_file *executable = layout_find_file(layout, layout->executable);
    struct desk *desk = executable ? desk_for(reader, executable) : NULL;
    if (!desk || !is_ready(reader, desk) || reader->failures_in_a_row >= FAILURES_TO_GIVE_UP)
        return NULL;
    if (desk->executable.file && desk->executable.file != executable->file)
        clear(desk); /* GDB keeps some facts of its first executable */
    if (!start_gdb(reader, desk, &reader->trouble)) {
        reader->failures_in_a_row++;
        return NULL;
    }
    desk->last_use = ++reader->uses;
    gdb_set_time_limit(desk->gdb, time_limit);
    show(desk, (struct stub_view){thread->proc_id, thread->process->arch, *registers, layout},
         executable);
    return desk;
}

void reader_prepare(struct reader *reader, const struct followed_thread *thread, uint64_t address,
                    const char *const expressions[], size_t count)
{
    if (!thread->proc_id)
        return;
    struct registers registers = {0};
    registers.general[thread->process->arch->pc] = address;
    struct desk *desk = open_desk(reader, thread, &registers, 0);
    if (desk)
        read_symbols_around(desk, address);
    for (size_t i = 0; desk && i < count; i++)
        if (expressions[i])
            gdb_read_symbols_for(desk->gdb, expressions[i]);
}

bool reader_begin(struct reader *reader, const struct followed_thread *thread,
                  const struct engine_event *stop, struct loan *loan)
{
    if ((loan->gdb = engine_gdb(reader->engine, thread->ref, &loan->thread)))
        return true;
    /* The thread may have waited its turn for long, behind the reading of symbols. */
    double held_since =
        reader->progress.report(reader->progress.context) ? monotonic_now() : stop->time;
    struct desk *desk = open_desk(reader, thread, &stop->registers, held_since + reading_seconds);
    if (desk && stop->kind == ENGINE_HIT)
        read_symbols_around(desk, stop->registers.general[thread->process->arch->pc]);
    *loan = (struct loan){desk ? desk->gdb : NULL, 1};
    reader->lost_readings += !desk;
    return desk != NULL;
}

bool reader_end(struct reader *reader, const struct loan *loan)
{
    bool has_answered = gdb_is_answering(loan->gdb);
    if (has_answered) {
        reader->failures_in_a_row = 0;
    } else {
        reader->lost_readings++;
        fail(&reader->trouble, "%s", gdb_error(loan->gdb));
    }
    return has_answered;
}

struct reader_losses reader_losses(const struct reader *reader)
{
    return (struct reader_losses){reader->lost_readings, reader->trouble.message};
}
