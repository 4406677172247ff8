#include "output/png_file.h"

#include "base/failure.h"
#include "output/atomic_file.h"
#include "output/vectorised.h"

#include <errno.h>
#include <libdeflate.h>
#include <png.h>
#include <string.h>

// libdeflate is several times faster than libpng's zlib, but takes a picture only whole. Larger ones than
// this go through libpng row by row.
enum { MOST_BYTES_AT_ONCE = 128 << 20 };

// All of a picture's rows, filtered and deflated.
typedef struct {
    uint8_t *bytes;
    size_t length;
} Deflated;

// The Sub filter: each byte less its like in the pixel to the left. Alpha is dropped on the way.
VECTORISED static void filter_row_8(const uint8_t *restrict row, size_t width, uint8_t *restrict filtered) {
    memcpy(filtered, row, 3);
    for (size_t x = 1; x < width; x++)
        for (size_t i = 0; i < 3; i++) filtered[3 * x + i] = row[4 * x + i] - row[4 * x + i - 4];
}

static void filter_row_16(const uint16_t *row, size_t width, uint8_t *filtered) {
    for (size_t x = 0; x < width; x++)
        for (size_t i = 0; i < 3; i++) {
            uint16_t value = row[4 * x + i], left = x > 0 ? row[4 * x + i - 4] : 0;
            *filtered++ = (value >> 8) - (left >> 8);
            *filtered++ = value - left;
        }
}

// Gives no bytes for a picture that is too large.
static Deflated deflate_at_once(const Frame *frame) {
    size_t width = frame->size.width, row_bytes = 1 + pixel_bytes(frame->format) / 4 * 3 * width;
    size_t length = row_bytes * frame->size.height, room = libdeflate_zlib_compress_bound(NULL, length);
    if (length > MOST_BYTES_AT_ONCE) return (Deflated){0};

    g_autofree uint8_t *rows = g_malloc(length);
    for (int y = 0; y < frame->size.height; y++) {
        uint8_t *filtered = rows + y * row_bytes;
        *filtered++ = PNG_FILTER_VALUE_SUB;
        if (frame->format == PIXELS_16)
            filter_row_16((const uint16_t *)frame_row(frame, y), width, filtered);
        else
            filter_row_8(frame_row(frame, y), width, filtered);
    }
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    Deflated deflated = {.bytes = g_malloc(room)};
    deflated.length = libdeflate_zlib_compress(compressor, rows, length, deflated.bytes, room);
    libdeflate_free_compressor(compressor);
    return deflated;
}

static void on_error(png_structp png, const char *message G_GNUC_UNUSED) {
    fail_to_write(png_get_error_ptr(png), errno);
    png_longjmp(png, 1);
}

static void add_facts(png_structp png, png_infop info, const Facts *facts) {
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        if (!facts->text[fact]) continue;
        png_text chunk = {
            .compression =
                g_str_is_ascii(facts->text[fact]) ? PNG_TEXT_COMPRESSION_NONE : PNG_ITXT_COMPRESSION_NONE,
            .key = (char *)fact_keys[fact],
            .text = facts->text[fact],
        };
        png_set_text(png, info, &chunk, 1);
    }
}

static void put_header(png_structp png, png_infop info, const Frame *frame, const Facts *facts) {
    png_set_IHDR(png, info, frame->size.width, frame->size.height, frame->format == PIXELS_16 ? 16 : 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    if (facts) add_facts(png, info, facts);
    png_write_info(png, info);
}

static void put_deflated(png_structp png, const Deflated *deflated) {
    const size_t longest_chunk = 1 << 20; // some readers refuse chunks of several megabytes
    for (size_t done = 0; done < deflated->length; done += longest_chunk)
        png_write_chunk(png, (png_const_bytep) "IDAT", deflated->bytes + done,
                        MIN(deflated->length - done, longest_chunk));
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
}

static void put_rows(png_structp png, const Frame *frame, PngEffort effort) {
    png_set_compression_level(png, effort == PNG_SMALL ? 9 : 1);
    png_set_filter(png, 0, effort == PNG_SMALL ? PNG_ALL_FILTERS : PNG_FILTER_SUB);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN) png_set_swap(png);
    for (int y = 0; y < frame->size.height; y++) png_write_row(png, frame_row(frame, y));
    png_write_end(png, NULL);
}

static bool save(const char *path, const Frame *frame, const Facts *facts, PngEffort effort,
                 const Deflated *deflated) {
    g_autoptr(AtomicFile) file = atomic_file_open(path);
    if (!file) return false;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, file->path, on_error, NULL);
    png_infop info = png_create_info_struct(png);
    volatile bool encoded = false;
    if (setjmp(png_jmpbuf(png)) == 0) {
        png_init_io(png, file->stream);
        put_header(png, info, frame, facts);
        if (deflated->bytes)
            put_deflated(png, deflated);
        else
            put_rows(png, frame, effort);
        encoded = true;
    }
    png_destroy_write_struct(&png, &info);
    return encoded && atomic_file_commit(file);
}

bool png_file_write(const char *path, const Frame *frame, const Facts *facts, PngEffort effort) {
    Deflated deflated = effort == PNG_QUICK ? deflate_at_once(frame) : (Deflated){0};
    bool ok = save(path, frame, facts, effort, &deflated);
    g_free(deflated.bytes);
    return ok;
}
