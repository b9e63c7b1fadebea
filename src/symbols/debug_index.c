#include "symbols/debug_index.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"
#include "symbols/elf_file.h"

enum { OPEN_FOLDERS = 32 };

/* nftw's callbacks take no context. */
static const char *current_index;

static void add_link(const char *path, const struct stat *status, const char *id)
{
    AUTO_FREE char *folder = xasprintf("%s/.build-id/%.2s", current_index, id);
    AUTO_FREE char *link = xasprintf("%s/%s.debug", folder, id + 2);
    struct stat other;
    /* Of two files of one build, the larger has more. */
    if (stat(link, &other) == 0 && other.st_size >= status->st_size)
        return;
    mkdir(folder, 0700);
    unlink(link);
    if (symlink(path, link) != 0)
        complain("warning: cannot use %s for its symbols: %s", path, strerror(errno));
}

static int consider(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    (void)position;
    if (kind != FTW_F || !S_ISREG(status->st_mode))
        return 0;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    struct elf_file elf;
    if (elf_file_init(&elf, file) && elf.has_symbol_table && strlen(elf.build_id) > 2)
        add_link(path, status, elf.build_id);
    elf_file_deinit(&elf);
    close(file);
    return 0;
}

char *debug_index_create(const char *const folders[], size_t count)
{
    AUTO_FREE char *index = xasprintf("%s/midstride-XXXXXX", temporary_folder());
    if (!count || !mkdtemp(index))
        return NULL;
    AUTO_FREE char *links = xasprintf("%s/.build-id", index);
    mkdir(links, 0700);
    current_index = index;
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *folder = realpath(folders[i], NULL);
        if (folder)
            nftw(folder, consider, OPEN_FOLDERS, FTW_PHYS | FTW_MOUNT);
    }
    current_index = NULL;
    return xstrdup(index);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    (void)status, (void)kind, (void)position;
    return remove(path);
}

void debug_index_destroy(char *index)
{
    if (index)
        nftw(index, remove_entry, OPEN_FOLDERS, FTW_PHYS | FTW_DEPTH);
    free(index);
}
