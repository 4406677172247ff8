#include "image/tolerance.h"

#include "base/failure.h"
#include "base/words.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *name, *unit;
    double usual, strict, highest;
} limits[MEASURE_COUNT] = {
    [MEASURE_PSNR] = {"psnr", "", NAN, NAN, 200},
    [MEASURE_MAX] = {"max", "", NAN, NAN, 255},
    [MEASURE_OFF] = {"off", "%", 0.5, 0.03, 100},
    [MEASURE_BLOT] = {"blot", "", 12, 12, (BLOT_SIDE * BLOT_SIDE)},
    [MEASURE_STREAK] = {"streak", "", 12, 12, (PATCH_SIDE * PATCH_SIDE)},
    [MEASURE_SPECK] = {"speck", "", 0, 0, (LARGEST_SIDE * LARGEST_SIDE)},
    [MEASURE_NOISE] = {"noise", "", 0.12, 0.0015, ROUNDING_LEVELS},
    [MEASURE_DRIFT] = {"drift", "", 0.35, 0.1, ROUNDING_LEVELS},
};

static bool parse_limit(char *text, Tolerance *tolerance) {
    char *value = strchr(text, '=');
    if (!value)
        return fail(STATUS_BAD_INPUT, "'%s' is not a rule such as exact, psnr=40,blot=20 or default,off=1%%",
                    text);
    *value++ = '\0';
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        g_ptr_array_add(names, (char *)limits[measure].name);
        if (g_ascii_strcasecmp(g_strstrip(text), limits[measure].name) != 0) continue;
        if (measure == MEASURE_OFF) tolerance->adapts = false; // the user has said how many may stray
        if (g_str_has_suffix(value, limits[measure].unit))
            value[strlen(value) - strlen(limits[measure].unit)] = '\0';
        return parse_number(g_strstrip(value), 0, limits[measure].highest, &tolerance->limits[measure]) ||
               failure_prefix("%s", text);
    }
    return fail_unknown("limit", text, names);
}

bool tolerance_parse(const char *text, Tolerance *tolerance) {
    g_auto(GStrv) parts = g_strsplit(text ? text : "default", ",", -1);
    if (!parts[0]) return fail(STATUS_BAD_INPUT, "--tolerance: the value is empty");
    bool usual = g_ascii_strcasecmp(parts[0], "default") == 0;
    bool strict = g_ascii_strcasecmp(parts[0], "strict") == 0;
    bool exact = g_ascii_strcasecmp(parts[0], "exact") == 0 && !parts[1];
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        tolerance->limits[measure] = usual ? limits[measure].usual : strict ? limits[measure].strict : NAN;
    if (exact) tolerance->limits[MEASURE_MAX] = 0;
    tolerance->adapts = usual || strict;
    for (char **part = parts + (usual || strict || exact); *part; part++)
        if (!parse_limit(g_strstrip(*part), tolerance)) return failure_prefix("--tolerance");
    return true;
}

Tolerance tolerance_between(Tolerance tolerance, const Facts *a, const Facts *b) {
    if (!tolerance.adapts || !facts_agree(a, b, FACT_RENDERER) || !facts_agree(a, b, FACT_DRIVER))
        return tolerance;
    // llvmpipe has one name on CPUs that round differently. Any other renderer's name settles every bit.
    bool rounding_may_differ = strstr(a->text[FACT_RENDERER], "llvmpipe") != NULL;
    tolerance.limits[rounding_may_differ ? MEASURE_OFF : MEASURE_MAX] = 0;
    return tolerance;
}

static bool breaks(const Difference *difference, Measure measure, double limit) {
    if (measure == MEASURE_PSNR) return difference->measures[measure] < limit;
    // A share rounds up to whole pixels, so that even a tiny picture may have a stray one.
    if (measure == MEASURE_OFF)
        return (double)difference->pixels_off > ceil(limit * (double)difference->pixels / 100);
    return difference->measures[measure] > limit;
}

bool tolerance_judge(const Tolerance *tolerance, const Difference *difference, GString *broken) {
    bool kept = true;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (!breaks(difference, measure, tolerance->limits[measure])) continue;
        g_string_append_printf(broken, "%s%s %.4g%s %c %g%s", kept ? "" : ", ", limits[measure].name,
                               difference->measures[measure], limits[measure].unit,
                               measure == MEASURE_PSNR ? '<' : '>', tolerance->limits[measure],
                               limits[measure].unit);
        kept = false;
    }
    return kept;
}
