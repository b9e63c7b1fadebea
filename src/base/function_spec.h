/* A function as the user names it. */
#pragma once

/* NAME or FILE:NAME, as given to -f. */
struct function_spec {
    char *file, *name;
};
void function_spec_init(struct function_spec *spec, const char *text);
void function_spec_deinit(struct function_spec *spec);
