#include "output/png_file.h"

#include "base/failure.h"
#include "image/read.h"
#include "output/atomic_file.h"
#include "output/deflater.h"
#include "output/vectorised.h"

#include <errno.h>
#include <png.h>
#include <string.h>

enum { CHUNK_BYTES = 1 << 16, ROWS_PER_SAMPLE = 32 };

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

// Returns the filtered row's length.
static size_t filter_row(const Frame *frame, int y, uint8_t *filtered) {
    size_t width = frame->size.width;
    *filtered++ = PNG_FILTER_VALUE_SUB;
    if (frame->format == PIXELS_16)
        filter_row_16((const uint16_t *)frame_row(frame, y), width, filtered);
    else
        filter_row_8(frame_row(frame, y), width, filtered);
    return 1 + pixel_bytes(frame->format) / 4 * 3 * width;
}

typedef struct {
    Deflater deflater;
    uint8_t row[1 + LARGEST_SIDE * 6], chunk[CHUNK_BYTES];
} Workspace;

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

static void put_rows_quickly(png_structp png, const Frame *frame, Workspace *work) {
    for (int y = 0; y < frame->size.height; y += ROWS_PER_SAMPLE)
        deflater_sample(&work->deflater, work->row, filter_row(frame, y, work->row));
    struct isal_zstream *stream = deflater_start(&work->deflater);
    for (int y = 0; stream->internal_state.state != ZSTATE_END;) {
        stream->next_out = work->chunk;
        stream->avail_out = CHUNK_BYTES;
        while (stream->avail_out > 0 && stream->internal_state.state != ZSTATE_END) {
            if (stream->avail_in == 0 && !stream->end_of_stream) {
                stream->next_in = work->row;
                stream->avail_in = filter_row(frame, y, work->row);
                stream->end_of_stream = ++y == frame->size.height;
            }
            isal_deflate(stream);
        }
        png_write_chunk(png, (png_const_bytep) "IDAT", work->chunk, CHUNK_BYTES - stream->avail_out);
    }
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
}

static void put_rows_tightly(png_structp png, const Frame *frame) {
    png_set_compression_level(png, 9);
    png_set_filter(png, 0, PNG_ALL_FILTERS);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN) png_set_swap(png);
    for (int y = 0; y < frame->size.height; y++) png_write_row(png, frame_row(frame, y));
    png_write_end(png, NULL);
}

bool png_file_write(const char *path, const Frame *frame, const Facts *facts, PngEffort effort) {
    g_autoptr(AtomicFile) file = atomic_file_open(path);
    if (!file) return false;
    g_autofree Workspace *work = g_new0(Workspace, 1);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, file->path, on_error, NULL);
    png_infop info = png_create_info_struct(png);
    volatile bool encoded = false;
    if (setjmp(png_jmpbuf(png)) == 0) {
        png_init_io(png, file->stream);
        put_header(png, info, frame, facts);
        if (effort == PNG_QUICK)
            put_rows_quickly(png, frame, work);
        else
            put_rows_tightly(png, frame);
        encoded = true;
    }
    png_destroy_write_struct(&png, &info);
    return encoded && atomic_file_commit(file);
}

static bool write_png(const char *path, const Frame *frame, const Facts *facts, int quality G_GNUC_UNUSED) {
    return png_file_write(path, frame, facts, PNG_QUICK);
}

static bool inspect_png(const char *path, const char *bytes, size_t length, Facts *facts, bool *whole) {
    *whole = picture_file_ends_with(bytes, length, "IEND\xae\x42\x60\x82");
    return image_read_facts(path, facts);
}

const PictureCodec png_codec = {.write = write_png, .inspect = inspect_png};
