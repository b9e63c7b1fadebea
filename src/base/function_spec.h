/* A function as the user names it. */
#pragma once

#include <stdbool.h>

/* NAME or FILE:NAME, as given to -f. --from and --to also take FILE:LINE and probe:NAME. */
struct function_spec {
    char *file, *name;
};
void function_spec_init(struct function_spec *spec, const char *text);
void function_spec_deinit(struct function_spec *spec);

bool function_spec_is_line(const struct function_spec *spec);
bool function_spec_is_probe(const struct function_spec *spec);
