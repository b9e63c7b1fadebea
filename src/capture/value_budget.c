#include "capture/value_budget.h"

#include <math.h>
#include <string.h>

#include "capture/sources.h"
#include "profile/names.h"

enum rank { OWN, OF_THE_PROGRAM, OF_THE_SYSTEM, WITHOUT_VALUES };
enum { LEAST_FRAMES = 2 };
static const double first_seconds = 0.4, seconds_per_stack = 0.008, usual_seconds_per_frame = 5e-4;

void value_budget_init(struct value_budget *budget, const struct capture_options *options)
{
    *budget = (struct value_budget){options, .seconds_left = first_seconds};
    matcher_init(&budget->matcher, options);
}

void value_budget_deinit(struct value_budget *budget)
{
    matcher_deinit(&budget->matcher);
    map_deinit(&budget->present_sources);
    map_deinit(&budget->absent_sources);
}

void value_budget_add_stack(struct value_budget *budget)
{
    budget->seconds_left += seconds_per_stack;
}

static bool has_source(struct value_budget *budget, const char *file)
{
    size_t length = strlen(file);
    if (!map_find(&budget->present_sources, file, length, NULL) &&
        !map_find(&budget->absent_sources, file, length, NULL))
        map_add(source_is_here(budget->options, file) ? &budget->present_sources
                                                      : &budget->absent_sources,
                file, length);
    return map_find(&budget->present_sources, file, length, NULL);
}

static enum rank rank_of(struct value_budget *budget, const struct layout *layout,
                         const struct gdb_frame *frame)
{
    const struct loaded_file *loaded = layout_find(layout, frame->address);
    if (!frame->file || !loaded)
        return WITHOUT_VALUES;
    if (is_system_source(frame->file))
        return OF_THE_SYSTEM;
    if (has_source(budget, frame->file))
        return OWN;
    return loaded->file != layout->executable && is_system_library(loaded->file->path)
               ? OF_THE_SYSTEM
               : OF_THE_PROGRAM;
}

struct value_choice value_budget_choose(struct value_budget *budget, const struct layout *layout,
                                        struct gdb_stack *stack)
{
    double cost = (budget->seconds_spent + usual_seconds_per_frame) / (budget->frames_read + 1.0);
    double allowed = fmax(LEAST_FRAMES, budget->seconds_left / cost);
    size_t sought = matcher_find(&budget->matcher, stack).frames;
    struct value_choice choice = {0};
    for (enum rank rank = OWN; rank < WITHOUT_VALUES; rank++) {
        for (size_t i = 0; i < stack->count; i++) {
            if (rank_of(budget, layout, &stack->frames[i]) != rank)
                continue;
            if (rank == OWN || i + 1 == sought) {
                choice.own++;
            } else if ((double)choice.others + 1 <= allowed) {
                choice.others++;
            } else {
                stack->frames[i].wanted = GDB_NO_VALUES;
                choice.left_out += rank == OF_THE_PROGRAM;
            }
        }
    }
    return choice;
}

/* A debt would leave later stacks with the least for the sake of one that read symbols. */
void value_budget_spend(struct value_budget *budget, struct value_choice choice, double seconds)
{
    size_t frames = choice.own + choice.others;
    budget->seconds_spent += seconds;
    budget->frames_read += frames;
    if (frames)
        budget->seconds_left = fmax(0, budget->seconds_left - seconds * choice.others / frames);
}
