#include "profile/labels.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static const char digits[] = "0123456789";

/* Several functions are joined by commas. */
static size_t length_of_function(const char *functions, const char *label)
{
    for (const char *at = functions, *end; at && strstr(functions, ", ");
         at = end ? end + 2 : NULL) {
        end = strstr(at, ", ");
        size_t length = end ? (size_t)(end - at) : strlen(at);
        if (strncmp(label, at, length) == 0 && strchr(" ", label[length]))
            return length + (label[length] == ' ');
    }
    return 0;
}

char *label_group_name(const struct profile *profile, const char *label)
{
    const char *value = label + length_of_function(profile->scope.function, label);
    if (!value[strspn(value, "-.0123456789")])
        return xstrdup(label);
    struct text name = {0};
    text_add(&name, label, value - label);
    for (const char *at = value; *at;) {
        bool is_sign = *at == '-' && (at == value || strchr(" (,=", at[-1]));
        bool is_address = starts_with(at, "0x");
        size_t prefix = is_address ? 2 : is_sign;
        size_t length = strspn(at + prefix, is_address ? "0123456789abcdef" : digits);
        text_add(&name, at, !length ? 1 : is_address ? prefix : 0);
        text_add(&name, "#", length > 0);
        at += length ? prefix + length : 1;
    }
    return text_release(&name);
}

struct label *profile_label(struct profile *profile, const char *name)
{
    size_t number = map_add(&profile->label_keys, name, strlen(name));
    if (number == profile->label_count)
        APPEND(profile->labels, profile->label_count)->name = profile_intern(profile, name);
    return &profile->labels[number];
}

struct label_group *profile_label_group(struct profile *profile, const char *name)
{
    size_t number = map_add(&profile->label_group_keys, name, strlen(name));
    if (number == profile->label_group_count)
        APPEND(profile->label_groups, profile->label_group_count)->name =
            profile_intern(profile, name);
    return &profile->label_groups[number];
}

const struct label *profile_find_label(const struct profile *profile, const char *name)
{
    size_t number;
    return map_find(&profile->label_keys, name, strlen(name), &number) ? &profile->labels[number]
                                                                       : NULL;
}

const struct label_group *profile_find_label_group(const struct profile *profile, const char *name)
{
    size_t number;
    return map_find(&profile->label_group_keys, name, strlen(name), &number)
               ? &profile->label_groups[number]
               : NULL;
}

void profile_count_label(struct profile *profile, const char *name, double seconds, bool is_whole)
{
    if (profile->label_count < MOST_LABELS || profile_find_label(profile, name)) {
        struct label *label = profile_label(profile, name);
        label->calls++;
        label->seconds += seconds;
    }
    AUTO_FREE char *masked = label_group_name(profile, name);
    if (profile->label_group_count < MOST_LABELS || profile_find_label_group(profile, masked)) {
        struct label_group *group = profile_label_group(profile, masked);
        group->calls++;
        if (is_whole)
            histogram_add(&group->times, seconds);
    }
}

void profile_forget_labels(struct profile *profile)
{
    while (profile->label_group_count)
        histogram_deinit(&profile->label_groups[--profile->label_group_count].times);
    free(profile->label_groups);
    free(profile->labels);
    profile->label_groups = NULL;
    profile->labels = NULL;
    profile->label_count = 0;
    map_deinit(&profile->label_keys);
    map_deinit(&profile->label_group_keys);
}
