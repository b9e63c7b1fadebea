#include "capture/placement.h"

#include <stdlib.h>

#include "gdb/symbols.h"

static const struct loaded_file *placed_file(const struct placement *placement,
                                             const struct code_file *file)
{
    for (size_t i = 0; i < placement->count; i++)
        if (placement->placed[i].file == file)
            return &placement->placed[i];
    return NULL;
}

static bool is_in_the_way(const struct placement *placement, const struct loaded_file *placed,
                          const struct layout *layout, const struct snapshot *snapshot)
{
    for (size_t i = 0; i < layout->count; i++)
        if (loaded_files_overlap(placed, &layout->loaded[i]) &&
            !placed_file(placement, layout->loaded[i].file))
            return true;
    for (size_t i = 0; snapshot && i < snapshot->block_count; i++) {
        const struct block *block = &snapshot->blocks[i];
        if (loaded_file_overlaps(placed, block->address, block->address + 1) &&
            !layout_find(layout, block->address))
            return true;
    }
    return false;
}

static uint64_t address_of_code(const struct loaded_file *placed)
{
    const struct elf_file *elf = &placed->file->elf;
    for (size_t i = 0; i < elf->segment_count; i++)
        if (elf->segments[i].executable)
            return placed->bias + elf->segments[i].address + elf->segments[i].file_size - 1;
    return placed->start;
}

static void place(struct placement *placement, struct gdb *gdb, const struct loaded_file *loaded)
{
    AUTO_FREE char *path = code_file_reachable_path(loaded->file);
    if (placement->count == 0)
        gdb_place_executable(gdb, path, loaded->bias);
    else
        gdb_place_library(gdb, path, loaded->bias);
    *APPEND(placement->placed, placement->count) = *loaded;
}

bool placement_update(struct placement *placement, struct gdb *gdb, const struct layout *layout,
                      const struct snapshot *snapshot)
{
    const struct loaded_file *executable = layout_find_file(layout, layout->executable);
    if (placement->count && placement->placed[0].file != layout->executable)
        return false;
    if (!placement->count && executable)
        place(placement, gdb, executable);
    for (size_t i = 0; i < placement->count; i++) {
        if (!is_in_the_way(placement, &placement->placed[i], layout, snapshot))
            continue;
        if (i == 0 || !gdb_remove_library(gdb, address_of_code(&placement->placed[i])))
            return false;
        placement->placed[i] = placement->placed[--placement->count];
        i = (size_t)-1; /* it may now need another's place */
    }
    for (size_t i = 0; i < layout->count; i++)
        if (!placed_file(placement, layout->loaded[i].file))
            place(placement, gdb, &layout->loaded[i]);
    return true;
}

void placement_deinit(struct placement *placement)
{
    free(placement->placed);
    *placement = (struct placement){0};
}

uint64_t placement_forward(const struct placement *placement, const struct layout *layout,
                           uint64_t address)
{
    const struct loaded_file *loaded = layout_find(layout, address);
    const struct loaded_file *placed = loaded ? placed_file(placement, loaded->file) : NULL;
    return placed ? address - loaded->bias + placed->bias : address;
}

uint64_t placement_back(const struct placement *placement, const struct layout *layout,
                        uint64_t address)
{
    for (size_t i = 0; i < placement->count; i++) {
        const struct loaded_file *placed = &placement->placed[i];
        const struct loaded_file *loaded = loaded_file_overlaps(placed, address, address + 1)
                                               ? layout_find_file(layout, placed->file)
                                               : NULL;
        if (loaded)
            return address - placed->bias + loaded->bias;
    }
    return address;
}
