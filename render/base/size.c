#include "base/size.h"

#include "base/failure.h"

#include <math.h>

static const struct {
    const char *name;
    Size size;
} named_sizes[] = {
    {"360p", {640, 360}},    {"540p", {960, 540}},    {"720p", {1280, 720}}, {"1080p", {1920, 1080}},
    {"1440p", {2560, 1440}}, {"2160p", {3840, 2160}}, {"4k", {3840, 2160}},  {"8k", {7680, 4320}},
};

bool size_parse(const char *text, Size *size) {
    for (size_t i = 0; i < G_N_ELEMENTS(named_sizes); i++) {
        if (g_ascii_strcasecmp(text, named_sizes[i].name) != 0) continue;
        *size = named_sizes[i].size;
        return true;
    }
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", 2);
    guint64 width, height;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_unsigned(sides[0], 10, 1, LARGEST_SIDE, &width, NULL) ||
        !g_ascii_string_to_unsigned(sides[1], 10, 1, LARGEST_SIDE, &height, NULL))
        return fail(STATUS_BAD_INPUT,
                    "'%s' is not WIDTHxHEIGHT with sides from 1 to %d, or 720p, 1080p or 4k", text,
                    LARGEST_SIDE);
    *size = (Size){(int)width, (int)height};
    return true;
}

Size size_scaled(Size size, double factor) {
    const double slack = 1e-9; // 0.6 is a hair less in binary, yet 0.6 of 720 is 432
    return (Size){MAX(1, (int)(size.width * factor + slack)), MAX(1, (int)(size.height * factor + slack))};
}

Size size_capped(Size size, int64_t pixels) {
    if (size_pixels(size) <= pixels) return size;
    return size_scaled(size, sqrt((double)pixels / (double)size_pixels(size)));
}
