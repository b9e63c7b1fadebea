#include "base/histogram.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

static const double bins_per_doubling = 70;

static struct histogram_bin *bin_for(struct histogram *histogram, double seconds)
{
    int index = (int)floor(log2(fmax(seconds, 1e-7)) * bins_per_doubling);
    size_t low = 0, high = histogram->bin_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (histogram->bins[middle].index < index)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == histogram->bin_count || histogram->bins[low].index != index) {
        APPEND(histogram->bins, histogram->bin_count);
        struct histogram_bin *bin = &histogram->bins[low];
        memmove(bin + 1, bin, (histogram->bin_count - 1 - low) * sizeof *bin);
        *bin = (struct histogram_bin){.index = index};
    }
    return &histogram->bins[low];
}

void histogram_add_bin(struct histogram *histogram, uint64_t count, double total)
{
    if (!count)
        return;
    struct histogram_bin *bin = bin_for(histogram, total / count);
    bin->count += count;
    bin->total += total;
    histogram->count += count;
    histogram->total += total;
    histogram->max = fmax(histogram->max, total / count);
}

void histogram_add(struct histogram *histogram, double seconds)
{
    histogram_add_bin(histogram, 1, seconds);
}

void histogram_merge(struct histogram *histogram, const struct histogram *other)
{
    for (size_t i = 0; i < other->bin_count; i++)
        histogram_add_bin(histogram, other->bins[i].count, other->bins[i].total);
    histogram->max = fmax(histogram->max, other->max);
}

struct histogram histogram_part(const struct histogram *histogram, double low, double high)
{
    struct histogram part = {0};
    for (size_t i = 0; i < histogram->bin_count; i++) {
        const struct histogram_bin *bin = &histogram->bins[i];
        if (bin->total >= low * bin->count && bin->total < high * bin->count)
            histogram_add_bin(&part, bin->count, bin->total);
    }
    if (part.count && histogram->max < high)
        part.max = histogram->max;
    return part;
}

double histogram_quantile(const struct histogram *histogram, double fraction)
{
    uint64_t rank = (uint64_t)ceil(fraction * histogram->count), seen = 0;
    for (size_t i = 0; rank < histogram->count && i < histogram->bin_count; i++) {
        seen += histogram->bins[i].count;
        if (seen >= rank)
            return histogram->bins[i].total / histogram->bins[i].count;
    }
    return histogram->max;
}

void histogram_deinit(struct histogram *histogram)
{
    free(histogram->bins);
    *histogram = (struct histogram){0};
}
