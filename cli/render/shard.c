#include "shard.h"

#include "base/failure.h"

#include <inttypes.h>

bool shard_parse(const char *text, FrameRange whole, FrameRange *frames) {
    g_auto(GStrv) terms = g_strsplit(text, "/", 2);
    gint64 index, count;
    if (g_strv_length(terms) != 2 || !g_ascii_string_to_signed(terms[1], 10, 1, INT_MAX, &count, NULL) ||
        !g_ascii_string_to_signed(terms[0], 10, 1, count, &index, NULL))
        return fail(STATUS_BAD_INPUT, "--shard: '%s' is not I/N with I from 1 to N, such as 2/8", text);
    if (count > whole.count)
        return fail(STATUS_BAD_INPUT, "--shard: '%s' makes more shards than there are frames (%" PRId64 ")",
                    text, whole.count);
    int64_t start = whole.count * (index - 1) / count, end = whole.count * index / count;
    *frames = (FrameRange){whole.first + start, end - start};
    return true;
}
