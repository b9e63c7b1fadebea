#include "export/code.h"

#include <stdlib.h>

void function_table_init(struct function_table *table, const struct profile *profile)
{
    struct map keys = {0};
    *table = (struct function_table){.of_place = xcalloc(profile->place_count, sizeof(size_t))};
    for (size_t i = 0; i < profile->place_count; i++) {
        const struct place *place = profile->places[i];
        const char *key[] = {place->function, place->file, place->module};
        table->of_place[i] = map_add(&keys, key, sizeof key);
        if (table->of_place[i] == table->count)
            *APPEND(table->functions, table->count) = place;
    }
    map_deinit(&keys);
}

void function_table_deinit(struct function_table *table)
{
    free(table->functions);
    free(table->of_place);
}
