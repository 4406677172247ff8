#include "comparison.h"

#include "image/read.h"
#include "output/png_file.h"

#include <string.h>

void picture_clear(Picture *picture) {
    g_clear_pointer(&picture->frame, frame_free);
    facts_clear(&picture->facts);
}

bool picture_read(Picture *picture, const char *path) {
    picture->frame = image_read(path, &picture->facts);
    return picture->frame != NULL;
}

bool pictures_same_size(const Picture *a, const Picture *b) {
    return a->frame && b->frame && size_equal(a->frame->size, b->frame->size);
}

static char *explain(const Facts *expected, const Facts *actual) {
    static const struct {
        Fact fact;
        const char *change;
    } suspects[] = {
        {FACT_SOURCES, "the shaders or textures differ"}, {FACT_ARGUMENTS, "the arguments differ"},
        {FACT_RENDERER, "the renderer differs"},          {FACT_DRIVER, "the driver differs"},
        {FACT_SOFTWARE, "the version differs"},
    };
    if (!expected->text[FACT_SOURCES] || !actual->text[FACT_SOURCES])
        return g_strdup("the cause is unknown: a picture does not record how it was made");

    GString *cause = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(suspects); i++) {
        const char *was = expected->text[suspects[i].fact], *now = actual->text[suspects[i].fact];
        if (!was || !now || strcmp(was, now) == 0) continue;
        g_string_append_printf(cause, "%s%s", cause->len ? "\n" : "", suspects[i].change);
        if (suspects[i].fact != FACT_SOURCES)
            g_string_append_printf(cause, ": was \"%s\", now \"%s\"", was, now);
    }
    if (cause->len == 0)
        g_string_append(cause,
                        "same shaders, arguments and driver: the program's code or the CPU differs, or the "
                        "picture was edited");
    return g_string_free(cause, false);
}

static char *describe(const Difference *difference, const GString *broken) {
    const double *measures = difference->measures;
    return g_strdup_printf("PSNR %.1f dB, largest difference %.3g, %.3g%% of pixels off%s%s",
                           measures[MEASURE_PSNR], measures[MEASURE_MAX], measures[MEASURE_OFF],
                           broken->len ? "; over the limit: " : "", broken->str);
}

Comparison pictures_compare(const Picture *expected, const Picture *actual, const Tolerance *tolerance) {
    Comparison comparison = {0};
    if (pictures_same_size(expected, actual)) {
        g_autoptr(GString) broken = g_string_new(NULL);
        comparison.difference = frames_compare(expected->frame, actual->frame);
        Tolerance rule = tolerance_between(*tolerance, &expected->facts, &actual->facts);
        comparison.passed = tolerance_judge(&rule, &comparison.difference, broken);
        comparison.figures = describe(&comparison.difference, broken);
    } else {
        Size was = expected->frame->size, now = actual->frame->size;
        comparison.figures = g_strdup_printf("the sizes differ: was %dx%d, now %dx%d", was.width, was.height,
                                             now.width, now.height);
    }
    if (!comparison.passed) comparison.cause = explain(&expected->facts, &actual->facts);
    return comparison;
}

void comparison_clear(Comparison *comparison) {
    g_clear_pointer(&comparison->figures, g_free);
    g_clear_pointer(&comparison->cause, g_free);
}

bool heat_map_write(const char *path, const Picture *expected, const Picture *actual) {
    g_autoptr(Frame) map = frames_heat_map(expected->frame, actual->frame);
    Facts facts = {{[FACT_SOFTWARE] = (char *)"canyon-render " VERSION}};
    return map && png_file_write(path, map, &facts, PNG_QUICK);
}
