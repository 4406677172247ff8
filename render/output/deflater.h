// Quick zlib streams. ISA-L is many times faster than zlib itself.
#pragma once

#include <glib.h>
#include <isa-l/igzip_lib.h>
#include <stdbool.h>

// Its level 0, with codes fitted to samples of the data, is nearly as good as its level 1, whose output depends
// on where in memory its state lies. Start with a zeroed struct, on the heap.
typedef struct {
    struct isal_zstream stream;
    struct isal_huff_histogram histogram;
    struct isal_hufftables codes;
} Deflater;

// Adds bytes like those that the next stream will hold.
void deflater_sample(Deflater *deflater, const void *bytes, size_t length);

// Starts a stream for isal_deflate(), and forgets the samples.
struct isal_zstream *deflater_start(Deflater *deflater);

// All of the above, for bytes that are at hand. Returns the stream's length, or 0 if it would not be shorter.
size_t deflater_pack(Deflater *deflater, const void *bytes, size_t length, void *packed);
