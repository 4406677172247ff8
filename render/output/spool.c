#include "output/spool.h"

#include "output/atomic_file.h"

#include <errno.h>
#include <libdeflate.h>
#include <unistd.h>

struct Spool {
    AtomicFile *file; // never committed
    Size size;
    size_t frame_bytes, room;
    uint8_t *packed;
    int64_t count;
    struct libdeflate_compressor *compressor;
    struct libdeflate_decompressor *decompressor;
};

Spool *spool_new(const char *output, Size size) {
    AtomicFile *file = atomic_file_open(output);
    if (!file) return NULL;
    unlink(file->temporary);
    Spool *spool = g_new(Spool, 1);
    *spool = (Spool){
        .file = file,
        .size = size,
        .frame_bytes = pixel_bytes(PIXELS_8) * size_pixels(size),
        .compressor = libdeflate_alloc_compressor(1),
        .decompressor = libdeflate_alloc_decompressor(),
    };
    spool->room = libdeflate_deflate_compress_bound(spool->compressor, spool->frame_bytes);
    spool->packed = g_malloc(spool->room);
    return spool;
}

void spool_free(Spool *spool) {
    if (!spool) return;
    atomic_file_free(spool->file);
    libdeflate_free_compressor(spool->compressor);
    libdeflate_free_decompressor(spool->decompressor);
    g_free(spool->packed);
    g_free(spool);
}

bool spool_put(Spool *spool, const Frame *frame) {
    FILE *stream = spool->file->stream;
    size_t length = libdeflate_deflate_compress(spool->compressor, frame->memory, spool->frame_bytes,
                                                spool->packed, spool->room);
    spool->count++;
    return (fwrite(&length, sizeof length, 1, stream) == 1 &&
            fwrite(spool->packed, length, 1, stream) == 1) ||
           fail_to_write(spool->file->path, errno);
}

static bool read_next(Spool *spool, Frame *frame) {
    FILE *stream = spool->file->stream;
    size_t length;
    return (fread(&length, sizeof length, 1, stream) == 1 && length <= spool->room &&
            fread(spool->packed, length, 1, stream) == 1 &&
            libdeflate_deflate_decompress(spool->decompressor, spool->packed, length, frame->memory,
                                          spool->frame_bytes, NULL) == LIBDEFLATE_SUCCESS) ||
           fail_to_write(spool->file->path, EIO);
}

bool spool_replay(Spool *spool, bool (*take)(void *context, const Frame *frame), void *context) {
    if (fseeko(spool->file->stream, 0, SEEK_SET) != 0) return fail_to_write(spool->file->path, errno);
    g_autoptr(Frame) frame = frame_new(spool->size, PIXELS_8);
    bool ok = frame != NULL;
    for (int64_t i = 0; ok && i < spool->count; i++) ok = read_next(spool, frame) && take(context, frame);
    return ok;
}
