/* A call that moves through a file and a folder, and so must find them rewound when it is repeated.
 * Prints "ok". */
#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char record[3];
static int entries;

__attribute__((noipa)) void work(int file, DIR *folder)
{
    if (read(file, record, 2) == 2)
        while (readdir(folder))
            entries++;
    usleep(50000);
}

int main(void)
{
    FILE *file = tmpfile();
    fputs("r1r2r3r4r5r6", file);
    rewind(file);
    work(fileno(file), opendir("."));
    if (strcmp(record, "r1") != 0 || entries < 2)
        return printf("record %s, %d entries\n", record, entries), 1;
    puts("ok");
}
