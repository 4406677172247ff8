#include "output/png_file.h"

#include "base/failure.h"
#include "output/atomic_file.h"

#include <errno.h>
#include <png.h>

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

static void encode(png_structp png, png_infop info, const Frame *frame, const Facts *facts,
                   PngEffort effort) {
    png_set_IHDR(png, info, frame->size.width, frame->size.height, frame->format == PIXELS_16 ? 16 : 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    if (facts) add_facts(png, info, facts);
    png_set_compression_level(png, effort == PNG_SMALL ? 9 : 1);
    png_set_filter(png, 0, effort == PNG_SMALL ? PNG_ALL_FILTERS : PNG_FILTER_SUB);
    png_write_info(png, info);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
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
        encode(png, info, frame, facts, effort);
        encoded = true;
    }
    png_destroy_write_struct(&png, &info);
    return encoded && atomic_file_commit(file);
}
