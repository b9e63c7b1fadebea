/* Makes long C++ and Rust names readable. */
#pragma once

/* Drops template arguments, innermost first, and then outer scopes, until the name fits in `width`
 * bytes or nothing more can go. The caller frees the result. */
char *short_name(const char *name, int width);
char *short_name_without_arguments(const char *name);
