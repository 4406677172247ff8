#include "commands.h"

#include "golden/comparison.h"
#include "same_file.h"

#include "base/failure.h"

#include <fnmatch.h>
#include <stdio.h>

static bool check_output(const char *output, const GPtrArray *inputs) {
    if (fnmatch("*.png", output, FNM_CASEFOLD) != 0)
        return fail(STATUS_BAD_INPUT, "%s: a heat map's name ends in .png", output);
    return check_not_an_input(output, inputs);
}

bool command_diff(const Options *options) {
    char **paths = (char **)options->operands->pdata;
    if (options->operands->len != 2)
        return fail(STATUS_BAD_INPUT, "--diff: needs two pictures, and got %u", options->operands->len);
    Tolerance tolerance;
    g_auto(Picture) before = {0};
    g_auto(Picture) after = {0};
    if (!tolerance_parse(options->tolerance, &tolerance) ||
        (options->output && !check_output(options->output, options->operands)) ||
        !picture_read(&before, paths[0]) || !picture_read(&after, paths[1]))
        return false;

    g_auto(Comparison) comparison = pictures_compare(&before, &after, &tolerance);
    puts(comparison.figures);
    if (comparison.cause) puts(comparison.cause);
    fflush(stdout);
    if (options->output && pictures_same_size(&before, &after) &&
        !heat_map_write(options->output, &before, &after))
        return false;
    return comparison.passed || fail(STATUS_DIFFERENT, "%s and %s differ", paths[0], paths[1]);
}
