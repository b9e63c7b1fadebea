#include "base/output_file.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

static bool cannot_write(const char *path, struct error *error)
{
    return fail(error, "cannot write %s: %s", path,
                errno == EINTR     ? "nobody reads it"
                : errno == ETXTBSY ? "it is a program or a library"
                                   : strerror(errno));
}

/* /dev/stdout may lead to a regular file, which others are writing to as well. */
static bool is_written_in_place(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 &&
           (!S_ISREG(status.st_mode) || starts_with(path, "/dev/std") ||
            starts_with(path, "/dev/fd/") || starts_with(path, "/proc/"));
}

static void release(struct output_file *file)
{
    if (file->temporary)
        unlink(file->temporary);
    free(file->temporary);
    free(file->path);
    *file = (struct output_file){0};
}

static bool holds_code(const char *path)
{
    char start[SELFMAG];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool is_elf = read(file, start, SELFMAG) == SELFMAG && memcmp(start, ELFMAG, SELFMAG) == 0;
    close(file);
    return is_elf;
}

static FILE *open_temporary(struct output_file *file, mode_t mode)
{
    if (holds_code(file->path)) {
        errno = ETXTBSY;
        return NULL;
    }
    if (access(file->path, W_OK) != 0 && (errno != ENOENT || !*file->path))
        return NULL;
    int folder_length = (int)(path_basename(file->path) - file->path);
    AUTO_FREE char *name = xasprintf("%.*s.midstride-XXXXXX", folder_length, file->path);
    int descriptor = mkostemp(name, O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    file->temporary = xstrdup(name);
    mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, mode & ~mask);
    return fdopen(descriptor, "w");
}

bool output_file_open(struct output_file *file, const char *path, mode_t mode, struct error *error)
{
    char *behind_links = realpath(path, NULL);
    *file = (struct output_file){.path = behind_links ? behind_links : xstrdup(path)};
    file->stream = is_written_in_place(path) ? fopen(path, "ae") : open_temporary(file, mode);
    if (file->stream)
        return true;
    cannot_write(path, error);
    release(file);
    return false;
}

bool output_file_check(const char *path, struct error *error)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return cannot_write(path, error);
    }
    if (is_written_in_place(path))
        return access(path, W_OK) == 0 || cannot_write(path, error);
    struct output_file file;
    if (!output_file_open(&file, path, 0600, error))
        return false;
    fclose(file.stream);
    release(&file);
    return true;
}

static bool put_in_place(struct output_file *file, bool keep_old)
{
    AUTO_FREE char *old = xasprintf("%s.old", file->path);
    if (keep_old && rename(file->path, old) != 0 && errno != ENOENT && errno != ENAMETOOLONG)
        return false;
    return rename(file->temporary, file->path) == 0;
}

bool output_file_commit(struct output_file *file, bool keep_old, struct error *error)
{
    bool written = fflush(file->stream) == 0 && !ferror(file->stream) &&
                   (!file->temporary || fsync(fileno(file->stream)) == 0);
    if (!written)
        cannot_write(file->path, error);
    if (fclose(file->stream) != 0 && written)
        written = cannot_write(file->path, error);
    if (written && file->temporary && !put_in_place(file, keep_old))
        written = cannot_write(file->path, error);
    release(file);
    return written;
}
