#include "probe.h"

#include "base/failure.h"
#include "base/words.h"

#include <math.h>
#include <stdio.h>

static bool parse_pixel(const Options *options, int *x, int *y) {
    g_auto(GStrv) parts = g_strsplit(options->probe, ",", 2);
    if (g_strv_length(parts) != 2) return fail(STATUS_BAD_INPUT, "--probe: '%s' is not X,Y", options->probe);
    return (parse_integer(g_strstrip(parts[0]), 0, options->size.width - 1, x) &&
            parse_integer(g_strstrip(parts[1]), 0, options->size.height - 1, y)) ||
           failure_prefix("--probe");
}

bool probe_check(const Options *options) {
    if (options->from || options->to || options->sheet || g_strcmp0(options->output, "-") == 0)
        return fail(STATUS_BAD_INPUT,
                    "--probe: is of the instant --t, and takes no --from, --to, --sheet or -o -");
    return parse_pixel(options, &(int){0}, &(int){0});
}

static void print_reading(const Reading *reading) {
    printf("%-10s at %d.5,%d.5:", reading->pass, reading->x, reading->y);
    for (size_t i = 0; i < G_N_ELEMENTS(reading->value); i++)
        printf(" %.9g", isnan(reading->value[i]) ? NAN : reading->value[i]);
    putchar('\n');
}

bool probe_print(Job *job) {
    const Options *options = job->options;
    int x = 0, y = 0;
    Rational time = rational(0, 1);
    if (!parse_pixel(options, &x, &y) || !options_time(options, "--t", options->time, &time)) return false;
    const GArray *readings =
        job_probe(job, time, (x + 0.5) / job->size.width, 1 - (y + 0.5) / job->size.height);
    for (guint i = 0; readings && i < readings->len; i++) print_reading(&g_array_index(readings, Reading, i));
    return readings != NULL;
}
