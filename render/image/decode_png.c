#include "image/decoders.h"

#include "base/failure.h"
#include "image/orientation.h"

#include <png.h>
#include <string.h>

static void on_error(png_structp png, const char *message) {
    fail(STATUS_BAD_INPUT, "damaged PNG (%s)", message);
    png_longjmp(png, 1);
}

// Warnings concern chunks that do not change the stored values.
static void on_warning(png_structp png G_GNUC_UNUSED, const char *message G_GNUC_UNUSED) {}

static void take_facts(png_structp png, png_infop info, Facts *facts) {
    png_textp chunks;
    for (int i = 0, count = png_get_text(png, info, &chunks, NULL); i < count; i++)
        for (Fact fact = 0; fact < FACT_COUNT; fact++)
            if (!facts->text[fact] && strcmp(chunks[i].key, fact_keys[fact]) == 0)
                facts->text[fact] = g_utf8_make_valid(chunks[i].text, -1);
}

// Browsers heed an Exif chunk only if it comes before the pixels, so call this before reading them.
static Orientation orientation_of(png_structp png, png_infop info) {
    png_bytep exif;
    png_uint_32 length;
    return png_get_eXIf_1(png, info, &length, &exif) ? orientation_from_exif(exif, length)
                                                     : ORIENTATION_TOP_LEFT;
}

static bool decode_pixels(png_structp png, png_infop info, Frame **frame) {
    Size size = {(int)png_get_image_width(png, info), (int)png_get_image_height(png, info)};
    PixelFormat format = png_get_bit_depth(png, info) == 16 ? PIXELS_16 : PIXELS_8;
    if (!(*frame = decoded_frame_new(size, format))) return false;
    (*frame)->has_alpha = png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA;
    Orientation orientation = orientation_of(png, info);

    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN) png_set_swap(png);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
        for (int y = 0; y < size.height; y++) png_read_row(png, frame_row(*frame, y), NULL);
    png_read_end(png, info);
    return orientation_undo(orientation, frame);
}

bool decode_png(FILE *file, Frame **frame, Facts *facts) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    volatile bool ok = false;
    if (setjmp(png_jmpbuf(png)) == 0) {
        png_init_io(png, file);
        png_read_info(png, info);
        ok = !frame || decode_pixels(png, info, frame);
        if (facts) take_facts(png, info, facts);
    }
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}
