// For the command-line tests: saves an 8-bit picture again in another of PNG's forms, with no text chunks.
//
//     png_form IN OUT FORM     palette, grey, deep (16 bits), alpha, translucent, interlaced, gamma or plain
//
// A palette and grey keep the values only of a picture that is grey.
#include "base/failure.h"
#include "image/read.h"

#include <png.h>

static void write_header(png_structp png, png_infop info, Size size, const char *form) {
    int type = g_str_equal(form, "palette")                                     ? PNG_COLOR_TYPE_PALETTE
               : g_str_equal(form, "grey")                                      ? PNG_COLOR_TYPE_GRAY
               : g_str_equal(form, "alpha") || g_str_equal(form, "translucent") ? PNG_COLOR_TYPE_RGBA
                                                                                : PNG_COLOR_TYPE_RGB;
    png_set_IHDR(png, info, size.width, size.height, g_str_equal(form, "deep") ? 16 : 8, type,
                 g_str_equal(form, "interlaced"), PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_color backwards[256];
    for (int i = 0; i < 256; i++) backwards[i] = (png_color){255 - i, 255 - i, 255 - i};
    if (type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, backwards, 256);
    if (g_str_equal(form, "gamma")) png_set_gAMA(png, info, 1.0);
    png_write_info(png, info);
}

static void write_rows(png_structp png, png_infop info, const Frame *frame, const char *form) {
    int channels = png_get_channels(png, info), bytes = png_get_bit_depth(png, info) / 8;
    g_autofree uint8_t *row = g_malloc(png_get_rowbytes(png, info));
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
        for (int y = 0; y < frame->size.height; y++) {
            for (int i = 0; i < frame->size.width * channels * bytes; i++) {
                int x = i / bytes / channels, channel = i / bytes % channels;
                row[i] = frame_row(frame, y)[4 * x + channel];
                if (g_str_equal(form, "palette")) row[i] = 255 - row[i];
                if (g_str_equal(form, "translucent") && channel == 3) row[i] = 128;
            }
            png_write_row(png, row);
        }
    png_write_end(png, NULL);
}

int main(int argc, char **argv) {
    g_autoptr(Frame) frame = argc == 4 ? image_read(argv[1], NULL) : NULL;
    FILE *file = frame ? fopen(argv[2], "wbe") : NULL;
    if (!file) {
        fail(STATUS_BAD_INPUT, "usage: png_form IN OUT FORM");
        return failure_report();
    }
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    write_header(png, info, frame->size, argv[3]);
    write_rows(png, info, frame, argv[3]);
    png_destroy_write_struct(&png, &info);
    return fclose(file);
}
