// After Greg Ward, "Real Pixels", Graphics Gems II: three bytes of colour share one of exponent.
#include "media/radiance.h"

#include "base/failure.h"
#include "base/text_file.h"
#include "image/decoders.h"

#include <math.h>
#include <string.h>

enum { CHANNELS = 4, RUN = 128, EXPONENT_BIAS = 128 + 8 };

typedef struct {
    const uint8_t *at, *end;
} Reader;

// Lines of text, a blank one, and the size.
static bool read_header(Reader *reader, Size *size) {
    const char *start = (const char *)reader->at, *end = (const char *)reader->end;
    const char *blank = memmem(start, end - start, "\n\n", 2);
    const char *last = blank ? memchr(blank + 2, '\n', MIN(end - blank - 2, 64)) : NULL;
    g_autofree char *line = last ? g_strndup(blank + 2, last - blank - 2) : g_strdup("");
    if (!last || !g_regex_match_simple("^-Y [1-9]\\d{0,7} \\+X [1-9]\\d{0,7}$", line, 0, 0) ||
        memmem(start, blank - start, "_xyze", strlen("_xyze"))) {
        fail(STATUS_BAD_INPUT, "not an upright Radiance picture in RGB");
        return false;
    }
    *size = (Size){.width = (int)g_ascii_strtoll(strchr(line, 'X') + 1, NULL, 10),
                   .height = (int)g_ascii_strtoll(strchr(line, 'Y') + 1, NULL, 10)};
    reader->at = (const uint8_t *)last + 1;
    return true;
}

static bool read_runs(Reader *reader, int width, uint8_t *channel) {
    for (int x = 0; x < width;) {
        int code = reader->at < reader->end ? *reader->at++ : 0;
        int count = code > RUN ? code - RUN : code, stored = code > RUN ? 1 : count;
        if (count == 0 || count > width - x || stored > reader->end - reader->at) return false;
        for (int i = 0; i < count; i++) channel[(ptrdiff_t)CHANNELS * x++] = reader->at[code > RUN ? 0 : i];
        reader->at += stored;
    }
    return true;
}

// A row is its pixels, or else a mark and each channel in runs.
static bool read_row(Reader *reader, int width, uint8_t *row) {
    const uint8_t mark[CHANNELS] = {2, 2, width >> 8, width & 0xff};
    ptrdiff_t left = reader->end - reader->at, plain = (ptrdiff_t)CHANNELS * width;
    if (left < CHANNELS || memcmp(reader->at, mark, sizeof mark) != 0) {
        if (left < plain) return false;
        memcpy(row, reader->at, plain);
        reader->at += plain;
        return true;
    }
    reader->at += sizeof mark;
    for (int channel = 0; channel < CHANNELS; channel++)
        if (!read_runs(reader, width, row + channel)) return false;
    return true;
}

static bool decode(Reader reader, Frame **frame) {
    Size size = {0};
    if (!read_header(&reader, &size) || !(*frame = decoded_frame_new(size, PIXELS_LINEAR))) return false;
    g_autofree uint8_t *row = g_malloc0_n(size.width, CHANNELS);
    for (int y = 0; y < size.height; y++) {
        if (!read_row(&reader, size.width, row))
            return fail(STATUS_BAD_INPUT, "damaged or cut short at row %d", y);
        float *light = (float *)frame_row(*frame, y);
        for (int i = 0; i < CHANNELS * size.width; i++)
            light[i] = i % CHANNELS == 3 ? 1 : row[i | 3] ? ldexpf(row[i], row[i | 3] - EXPONENT_BIAS) : 0;
    }
    return true;
}

Frame *radiance_read(const char *path) {
    g_autoptr(GMappedFile) file = file_map(path);
    if (!file) return NULL;
    const uint8_t *bytes = (const uint8_t *)g_mapped_file_get_contents(file);
    g_autoptr(Frame) frame = NULL;
    if (decode((Reader){bytes, bytes + g_mapped_file_get_length(file)}, &frame))
        return g_steal_pointer(&frame);
    failure_prefix("%s", path);
    return NULL;
}
