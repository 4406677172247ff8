#include "base/quality.h"

#include "base/failure.h"
#include "base/size.h"
#include "base/words.h"

#include <string.h>

enum { SAMPLES_FOR_A_SHUTTER = 16 };

bool quality_set(Quality *quality, const char *option, const char *text) {
    if (strcmp(option, "--samples") == 0) return parse_integer(text, 1, MOST_SAMPLES, &quality->samples);
    if (strcmp(option, "--shutter") == 0) return parse_number(text, 0, 360, &quality->shutter);
    if (strcmp(option, "--max-pixels") == 0)
        return parse_integer(text, 1, LARGEST_SIDE * LARGEST_SIDE, &quality->max_pixels);
    if (strcmp(option, "--settle") == 0)
        return parse_integer(text, 1, MOST_SETTLING_FRAMES, &quality->settle);
    return fail(STATUS_BAD_INPUT, "a preset's options are --samples, --shutter, --max-pixels and --settle");
}

Quality quality_resolve(Quality from_user, Quality from_presets) {
    Quality quality = from_user;
    if (quality.shutter < 0) quality.shutter = MAX(from_presets.shutter, 0);
    if (quality.max_pixels < 0) quality.max_pixels = MAX(from_presets.max_pixels, 0);
    if (quality.settle < 0) quality.settle = MAX(from_presets.settle, 0);
    if (quality.samples < 0) quality.samples = from_presets.samples;
    if (quality.samples < 0)
        quality.samples = quality.shutter > 0 && quality.settle == 0 ? SAMPLES_FOR_A_SHUTTER : 1;
    return quality;
}

void quality_append_arguments(GString *arguments, const Quality *quality) {
    if (quality->samples > 1) g_string_append_printf(arguments, " --samples %d", quality->samples);
    if ((quality->samples > 1 || quality->settle > 0) && quality->shutter > 0) {
        g_string_append(arguments, " --shutter ");
        append_number(arguments, quality->shutter);
    }
    if (quality->max_pixels > 0) g_string_append_printf(arguments, " --max-pixels %d", quality->max_pixels);
    if (quality->settle > 0) g_string_append_printf(arguments, " --settle %d", quality->settle);
}
