/* A profile's counts of calls by label, and by group of labels. */
#pragma once

#include "profile/profile.h"

/* The label with each number as #, unless it is nothing but a number. The name of a function that
 * it begins with stays as it is. The caller frees it. */
char *label_group_name(const struct profile *profile, const char *label);

/* Both find it, or else add it. */
struct label *profile_label(struct profile *profile, const char *name);
struct label_group *profile_label_group(struct profile *profile, const char *name);
/* Both give NULL if there is none. */
const struct label *profile_find_label(const struct profile *profile, const char *name);
const struct label_group *profile_find_label_group(const struct profile *profile, const char *name);

/* Counts a call, as far as the limits allow. */
void profile_count_label(struct profile *profile, const char *name, double seconds, bool is_whole);
void profile_forget_labels(struct profile *profile);
