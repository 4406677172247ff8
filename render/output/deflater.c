#include "output/deflater.h"

enum { SAMPLE_BYTES = 1 << 10, BYTES_PER_SAMPLE = 1 << 14 };

void deflater_sample(Deflater *deflater, const void *bytes, size_t length) {
    isal_update_histogram((uint8_t *)bytes, (int)length, &deflater->histogram);
}

struct isal_zstream *deflater_start(Deflater *deflater) {
    isal_create_hufftables(&deflater->codes, &deflater->histogram);
    deflater->histogram = (struct isal_huff_histogram){0};
    isal_deflate_init(&deflater->stream);
    isal_deflate_set_hufftables(&deflater->stream, &deflater->codes, IGZIP_HUFFTABLE_CUSTOM);
    deflater->stream.gzip_flag = IGZIP_ZLIB;
    deflater->stream.avail_in = 0;
    return &deflater->stream;
}

size_t deflater_pack(Deflater *deflater, const void *bytes, size_t length, void *packed) {
    for (size_t at = 0; at < length; at += BYTES_PER_SAMPLE)
        deflater_sample(deflater, (const uint8_t *)bytes + at, MIN(length - at, SAMPLE_BYTES));
    struct isal_zstream *stream = deflater_start(deflater);
    stream->next_in = (uint8_t *)bytes;
    stream->avail_in = length;
    stream->end_of_stream = true;
    stream->next_out = packed;
    stream->avail_out = length - 1;
    isal_deflate(stream);
    return stream->internal_state.state == ZSTATE_END ? stream->total_out : 0;
}
