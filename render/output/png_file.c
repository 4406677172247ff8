#include "output/png_file.h"

#include "base/failure.h"
#include "image/read.h"
#include "output/atomic_file.h"

#include <errno.h>
#include <png.h>
#include <zlib.h>

typedef struct {
    int filters, level, strategy, memory_level;
} Compression;

// Looking only for runs is zlib's quickest way to compress. Up is the quickest filter; Paeth would make files a
// tenth smaller, and take a quarter longer.
static const Compression compressions[] = {
    [PNG_QUICK] = {.filters = PNG_FILTER_UP, .level = 1, .strategy = Z_RLE, .memory_level = 7},
    [PNG_SMALL] = {.filters = PNG_ALL_FILTERS, .level = 9, .strategy = Z_FILTERED, .memory_level = 8},
};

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

static void write_header(png_structp png, png_infop info, const Frame *frame, const Facts *facts) {
    png_set_IHDR(png, info, frame->size.width, frame->size.height, frame->format == PIXELS_16 ? 16 : 8,
                 frame->has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    if (facts) add_facts(png, info, facts);
    png_write_info(png, info);
}

static void set_compression(png_structp png, Compression compression) {
    png_set_filter(png, 0, compression.filters);
    png_set_compression_level(png, compression.level);
    png_set_compression_strategy(png, compression.strategy);
    png_set_compression_mem_level(png, compression.memory_level);
}

static void write_rows(png_structp png, const Frame *frame) {
    if (!frame->has_alpha) png_set_filler(png, 0, PNG_FILLER_AFTER); // drops alpha
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN) png_set_swap(png);
    for (int y = 0; y < frame->size.height; y++) png_write_row(png, frame_row(frame, y));
    png_write_end(png, NULL);
}

bool png_file_write(const char *path, const Frame *frame, const Facts *facts, PngEffort effort) {
    g_autoptr(AtomicFile) file = atomic_file_open(path);
    if (!file) return false;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, file->path, on_error, NULL);
    png_infop info = png_create_info_struct(png);
    volatile bool encoded = false;
    if (setjmp(png_jmpbuf(png)) == 0) {
        png_init_io(png, file->stream);
        write_header(png, info, frame, facts);
        set_compression(png, compressions[effort]);
        write_rows(png, frame);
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
