#include "output/spool.h"

#include "output/atomic_file.h"
#include "output/deflater.h"

#include <errno.h>
#include <unistd.h>

struct Spool {
    AtomicFile *file; // never committed
    Size size;
    size_t frame_bytes;
    uint8_t *packed;
    int64_t count;
    Deflater deflater;
    struct inflate_state inflater;
};

Spool *spool_new(const char *output, Size size) {
    AtomicFile *file = atomic_file_open(output);
    if (!file) return NULL;
    unlink(file->temporary);
    Spool *spool = g_new0(Spool, 1);
    spool->file = file;
    spool->size = size;
    spool->frame_bytes = pixel_bytes(PIXELS_8) * size_pixels(size);
    spool->packed = g_malloc(spool->frame_bytes);
    return spool;
}

void spool_free(Spool *spool) {
    if (!spool) return;
    atomic_file_free(spool->file);
    g_free(spool->packed);
    g_free(spool);
}

// Each frame is stored as a length and that many compressed bytes. A length of 0 means raw pixels follow.
bool spool_put(Spool *spool, const Frame *frame) {
    FILE *stream = spool->file->stream;
    size_t length = deflater_pack(&spool->deflater, frame->memory, spool->frame_bytes, spool->packed);
    spool->count++;
    return (fwrite(&length, sizeof length, 1, stream) == 1 &&
            fwrite(length ? spool->packed : frame->memory, length ? length : spool->frame_bytes, 1, stream) ==
                1) ||
           fail_to_write(spool->file->path, errno);
}

static bool read_next(Spool *spool, Frame *frame) {
    FILE *stream = spool->file->stream;
    size_t length;
    if (fread(&length, sizeof length, 1, stream) != 1 || length >= spool->frame_bytes) return false;
    if (length == 0) return fread(frame->memory, spool->frame_bytes, 1, stream) == 1;

    struct inflate_state *inflater = &spool->inflater;
    isal_inflate_init(inflater);
    inflater->crc_flag = ISAL_ZLIB;
    inflater->next_in = spool->packed;
    inflater->avail_in = length;
    inflater->next_out = frame->memory;
    inflater->avail_out = spool->frame_bytes;
    return fread(spool->packed, length, 1, stream) == 1 && isal_inflate_stateless(inflater) == ISAL_DECOMP_OK;
}

bool spool_replay(Spool *spool, bool (*take)(void *context, const Frame *frame), void *context) {
    if (fseeko(spool->file->stream, 0, SEEK_SET) != 0) return fail_to_write(spool->file->path, errno);
    g_autoptr(Frame) frame = frame_new(spool->size, PIXELS_8);
    bool ok = frame != NULL;
    for (int64_t i = 0; ok && i < spool->count; i++)
        ok = read_next(spool, frame) ? take(context, frame) : fail_to_write(spool->file->path, EIO);
    return ok;
}
