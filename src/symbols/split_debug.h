/* Debug info that -gsplit-dwarf has left in .dwo files, which are often not deployed. */
#pragma once

/* If most of the file's units lack theirs, the name of one, for the caller to free; else NULL.
 * `debug_folders` are joined by colons. */
char *split_debug_find_loss(int descriptor, const char *path, const char *debug_folders);
/* A descriptor of a copy in which nobody finds debug info, or -1. */
int split_debug_copy_without(int descriptor);
