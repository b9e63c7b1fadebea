/* Any number of times in bounded memory: the count, total and maximum exactly, and quantiles to
 * within 1%. A zeroed histogram is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct histogram {
    struct histogram_bin {
        int index;
        uint64_t count;
        double total;
    } * bins; /* shortest first */
    size_t bin_count;
    uint64_t count;
    double total, max;
};

void histogram_add(struct histogram *histogram, double seconds);
/* Adds `count` times that are all close to total/count. Does not raise `max` above that. */
void histogram_add_bin(struct histogram *histogram, uint64_t count, double total);
void histogram_merge(struct histogram *histogram, const struct histogram *other);
/* The times from `low` up to `high`, to within a bin. The caller deinits them. */
struct histogram histogram_part(const struct histogram *histogram, double low, double high);
double histogram_quantile(const struct histogram *histogram, double fraction);
void histogram_deinit(struct histogram *histogram);
