#include "output/deflater.h"

#include <stdbool.h>

enum { SAMPLE_BYTES = 1 << 10, BYTES_PER_SAMPLE = 1 << 14 };

// ISA-L's level 0, with codes fitted to samples of the data, is nearly as good as its level 1, whose output
// depends on where in memory its state lies.
static void fit_codes(Deflater *deflater, const uint8_t *bytes, size_t length) {
    deflater->histogram = (struct isal_huff_histogram){0};
    for (size_t at = 0; at < length; at += BYTES_PER_SAMPLE)
        isal_update_histogram((uint8_t *)bytes + at, (int)MIN(length - at, SAMPLE_BYTES),
                              &deflater->histogram);
    isal_create_hufftables(&deflater->codes, &deflater->histogram);
}

size_t deflater_pack(Deflater *deflater, const void *bytes, size_t length, void *packed) {
    fit_codes(deflater, bytes, length);
    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_init(stream);
    isal_deflate_set_hufftables(stream, &deflater->codes, IGZIP_HUFFTABLE_CUSTOM);
    stream->gzip_flag = IGZIP_ZLIB;
    stream->next_in = (uint8_t *)bytes;
    stream->avail_in = length;
    stream->end_of_stream = true;
    stream->next_out = packed;
    stream->avail_out = length - 1;
    isal_deflate(stream);
    return stream->internal_state.state == ZSTATE_END ? stream->total_out : 0;
}
