#include "output/exr_zip.h"

#include "base/vectorised.h"
#include "output/deflater.h"

struct ExrZip {
    Deflater deflater;
    uint8_t *differences, *deflated;
};

ExrZip *exr_zip_new(void) { return g_new0(ExrZip, 1); }

void exr_zip_free(ExrZip *zip) {
    g_free(zip->differences);
    g_free(zip->deflated);
    g_free(zip);
}

// What is deflated: the even bytes and then the odd ones, each less the one before.
VECTORISED static void predict(const uint8_t *restrict chunk, size_t bytes, uint8_t *restrict differences) {
    size_t half = bytes / 2;
    differences[0] = chunk[0];
    differences[half] = chunk[1] - chunk[bytes - 2] + 128;
    for (size_t i = 1; i < half; i++) {
        differences[i] = chunk[2 * i] - chunk[2 * i - 2] + 128;
        differences[half + i] = chunk[2 * i + 1] - chunk[2 * i - 1] + 128;
    }
}

static exr_result_t compress_chunk(exr_encode_pipeline_t *pipeline) {
    ExrZip *zip = pipeline->encoding_user_data;
    size_t bytes = pipeline->packed_bytes;
    zip->differences = g_realloc(zip->differences, bytes);
    zip->deflated = g_realloc(zip->deflated, bytes);
    predict(pipeline->packed_buffer, bytes, zip->differences);

    // A chunk that does not shrink is stored as it is, which readers tell by its length.
    size_t shrunk = deflater_pack(&zip->deflater, zip->differences, bytes, zip->deflated);
    pipeline->compressed_buffer = shrunk ? zip->deflated : pipeline->packed_buffer;
    pipeline->compressed_bytes = shrunk ? shrunk : bytes;
    pipeline->compressed_alloc_size = 0; // the buffer is not the library's to free
    return EXR_ERR_SUCCESS;
}

void exr_zip_attach(ExrZip *zip, exr_encode_pipeline_t *pipeline) {
    pipeline->encoding_user_data = zip;
    pipeline->compress_fn = compress_chunk;
}
