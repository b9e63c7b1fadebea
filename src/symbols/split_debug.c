#include "symbols/split_debug.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "base/text.h"

static const char *string_of(Dwarf_Die *unit, unsigned attribute)
{
    return dwarf_formstring(dwarf_attr(unit, attribute, &(Dwarf_Attribute){0}));
}

static bool is_in_folder(const char *folder, size_t length, const char *name)
{
    AUTO_FREE char *path = xasprintf("%.*s/%s", (int)length, folder, name);
    return access(path, R_OK) == 0;
}

/* These are the places in which GDB looks. */
static bool is_there(const char *name, const char *built_in, const char *path,
                     const char *debug_folders)
{
    if (access(name, R_OK) == 0 || (built_in && is_in_folder(built_in, strlen(built_in), name)) ||
        is_in_folder(path, path_basename(path) - path, name))
        return true;
    for (const char *at = debug_folders; *at; at += strcspn(at, ":"), at += *at == ':')
        if (is_in_folder(at, strcspn(at, ":"), name))
            return true;
    return false;
}

char *split_debug_find_loss(int descriptor, const char *path, const char *debug_folders)
{
    AUTO_FREE char *package = xasprintf("%s.dwp", path);
    Dwarf *dwarf = access(package, R_OK) == 0 ? NULL : dwarf_begin(descriptor, DWARF_C_READ);
    const char *lost = NULL;
    size_t units = 0, losses = 0;
    Dwarf_Die die;
    for (Dwarf_CU *unit = NULL; dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &die, NULL) == 0;
         units++) {
        const char *name = string_of(&die, DW_AT_dwo_name);
        name = name ? name : string_of(&die, DW_AT_GNU_dwo_name);
        if (name && !is_there(name, string_of(&die, DW_AT_comp_dir), path, debug_folders)) {
            lost = lost ? lost : name;
            losses++;
        }
    }
    char *name = lost && 2 * losses >= units ? xstrdup(lost) : NULL;
    dwarf_end(dwarf);
    return name;
}

int split_debug_copy_without(int descriptor)
{
    int copy = memfd_create("code", MFD_CLOEXEC);
    for (off_t done = 0; sendfile(copy, descriptor, &done, INT32_MAX) > 0;)
        ;
    Elf *elf = elf_begin(descriptor, ELF_C_READ, NULL);
    GElf_Shdr names, header;
    size_t index;
    bool is_hidden =
        elf_getshdrstrndx(elf, &index) == 0 && gelf_getshdr(elf_getscn(elf, index), &names);
    for (Elf_Scn *section = NULL; is_hidden && (section = elf_nextscn(elf, section));) {
        const char *name =
            gelf_getshdr(section, &header) ? elf_strptr(elf, index, header.sh_name) : NULL;
        if (name && !ends_with(name, "_frame") &&
            (starts_with(name, ".debug_") || same_string(name, ".gdb_index")))
            is_hidden = pwrite(copy, "xxxxxxxx", strlen(".debug_") + 1,
                               (off_t)(names.sh_offset + header.sh_name)) > 0;
    }
    elf_end(elf);
    if (!is_hidden)
        close(copy);
    return is_hidden ? copy : -1;
}
