#include "analysis/blockers.h"

bool is_in_deadlock(const struct sample *sample)
{
    while (sample->blocker)
        sample = sample->blocker;
    return sample->is_deadlock;
}

const struct sample *root_blocker(const struct sample *sample)
{
    const struct sample *root = sample->blocker;
    for (const struct sample *it = root; it && !is_in_deadlock(sample); it = it->blocker)
        root = it->frame_count ? it : root;
    return root;
}

void select_blockers(struct selection *blockers, const struct selection *selection,
                     bool (*test)(const struct sample *sample, const void *context),
                     const void *context)
{
    selection_init_empty(blockers, selection);
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *root = root_blocker(selection->samples[i]);
        if (root && root->frame_count && (!test || test(selection->samples[i], context)))
            blockers->samples[blockers->count++] = root;
    }
}

static const struct sample *stack_up(struct arena *arena, const struct sample *sample)
{
    size_t count = sample->frame_count;
    for (const struct sample *it = sample->blocker; it; it = it->blocker)
        count += 1 + frames_after_start(it);
    struct sample *whole = arena_copy(arena, sample, sizeof *sample);
    struct frame *frames = arena_alloc(arena, count * sizeof *frames), *at = frames + count;
    for (const struct sample *it = sample; it; it = it->blocker) {
        if (it->marker)
            *--at = (struct frame){it->marker};
        for (size_t level = it->marker ? frames_after_start(it) : it->frame_count; level-- > 0;)
            *--at = it->frames[level];
    }
    whole->frames = frames;
    whole->frames_in_scope += count - sample->frame_count;
    whole->frame_count = count;
    return whole;
}

void stacked_init(struct stacked *stacked, const struct selection *selection)
{
    struct selection *own = &stacked->selection;
    *stacked = (struct stacked){0};
    selection_init_empty(own, selection);
    for (; own->count < selection->count; own->count++) {
        const struct sample *sample = selection->samples[own->count];
        own->samples[own->count] = sample->blocker ? stack_up(&stacked->arena, sample) : sample;
    }
}

void stacked_deinit(struct stacked *stacked)
{
    selection_deinit(&stacked->selection);
    arena_deinit(&stacked->arena);
}
