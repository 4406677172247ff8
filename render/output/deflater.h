// Quick zlib streams, for EXR files and a GIF's waiting frames. ISA-L is many times faster than zlib itself.
#pragma once

#include <glib.h>
#include <isa-l/igzip_lib.h>

// Working space. It is large, so keep it on the heap.
typedef struct {
    struct isal_zstream stream;
    struct isal_huff_histogram histogram;
    struct isal_hufftables codes;
} Deflater;

// Returns the length of the stream in `packed`, or 0 if it would not be shorter than `length`.
size_t deflater_pack(Deflater *deflater, const void *bytes, size_t length, void *packed);
