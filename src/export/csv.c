#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "analysis/estimate.h"
#include "analysis/tally.h"
#include "base/escape.h"
#include "export/export.h"

/* A spreadsheet would run text that begins like a formula. */
static void put_text(FILE *stream, const char *bytes)
{
    AUTO_FREE char *text = escape_for_terminal(bytes);
    fputs(*text && strchr("=+-@", text[strspn(text, " ")]) ? "\"'" : "\"", stream);
    for (const char *at = text; *at; at++) {
        if (*at == '"')
            fputc('"', stream);
        fputc(*at, stream);
    }
    fputc('"', stream);
}

static void put_number(FILE *stream, double value)
{
    fputc(',', stream);
    if (value >= 0)
        fprintf(stream, "%.15g", value);
}

void export_csv(FILE *stream, const struct selection *selection, const struct prompts *prompts)
{
    (void)prompts;
    struct tally lines = {0};
    tally_lines(&lines, selection);
    fputs("file,line,function,self,waiting,seconds,seen,of,estimate,low,high,speedup,"
          "speedup_low,speedup_high\r\n",
          stream);
    for (size_t i = 0; i < lines.count; i++) {
        const struct row *row = &lines.rows[i];
        struct estimate estimate = selection_share(selection, row->seen, selection->n);
        struct estimate whole = selection_share_of_whole(selection, row->seen, selection->n);
        if (!selection->has_speedups)
            whole.share = whole.low = whole.high = NAN;
        put_text(stream, row->place->file);
        fprintf(stream, ",%" PRIu64 ",", row->place->line);
        put_text(stream, row->place->function);
        double numbers[] = {(double)row->self,
                            (double)row->waiting,
                            selection_seconds(selection, row->seen),
                            (double)row->seen,
                            (double)selection->n,
                            estimate.share,
                            estimate.low,
                            estimate.high,
                            speedup_from(whole.share),
                            speedup_from(whole.low),
                            speedup_from(whole.high)};
        for (size_t j = 0; j < COUNT_OF(numbers); j++)
            put_number(stream, numbers[j]);
        fputs("\r\n", stream);
    }
    tally_deinit(&lines);
}
