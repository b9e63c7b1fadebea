#include "symbols/debug_file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

int open_regular_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode)
               ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
               : -1;
}

static PRINTF(2, 3) int open_twin(const struct elf_file *elf, const char *format, ...)
{
    AUTO_TEXT struct text path = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&path, format, arguments);
    va_end(arguments);
    int file = open_regular_file(text_string(&path));
    struct elf_file twin;
    bool is_twin = file >= 0 && elf_file_init(&twin, file);
    if (is_twin) {
        is_twin = same_string(twin.build_id, elf->build_id) &&
                  (twin.has_debug_info || twin.has_symbol_table);
        elf_file_deinit(&twin);
    }
    if (is_twin)
        return file;
    close(file);
    return -1;
}

int debug_file_open(const struct elf_file *elf, const char *path, const char *folders)
{
    AUTO_FREE char *list = xstrdup(folders ? folders : "");
    int home = (int)(path_basename(path) - path), file = -1;
    const char *id = elf->build_id, *link = elf->debug_link;
    for (char *rest = list, *folder; file < 0 && (folder = strsep(&rest, ":"));) {
        if (*folder && strlen(id) > 2)
            file = open_twin(elf, "%s/.build-id/%.2s/%s.debug", folder, id, id + 2);
        if (file < 0 && *folder && *link)
            file = open_twin(elf, "%s%.*s%s", folder, home, path, link);
    }
    if (file < 0 && *link && !same_string(link, path + home))
        file = open_twin(elf, "%.*s%s", home, path, link);
    if (file < 0 && *link)
        file = open_twin(elf, "%.*s.debug/%s", home, path, link);
    return file;
}

/* The places are those of debuginfod-client-config(7). */
int debug_file_open_downloaded(const struct elf_file *elf)
{
    static const char *const caches[][2] = {{"DEBUGINFOD_CACHE_PATH", ""},
                                            {"HOME", "/.debuginfod_client_cache"},
                                            {"XDG_CACHE_HOME", "/debuginfod_client"},
                                            {"HOME", "/.cache/debuginfod_client"}};
    int file = -1;
    for (size_t i = 0; file < 0 && i < COUNT_OF(caches); i++) {
        const char *base = getenv(caches[i][0]);
        if (base)
            file = open_twin(elf, "%s%s/%s/debuginfo", base, caches[i][1], elf->build_id);
    }
    return file;
}
