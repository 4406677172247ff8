#include "image/read.h"

#include "base/failure.h"

#include <errno.h>
#include <png.h>
#include <string.h>
#include <turbojpeg.h>

static bool check_size(Size size) {
    return MAX(size.width, size.height) <= LARGEST_SIDE ||
           fail(STATUS_BAD_INPUT, "%dx%d is over the limit of %d pixels a side", size.width, size.height,
                LARGEST_SIDE);
}

static void on_png_error(png_structp png, const char *message) {
    fail(STATUS_BAD_INPUT, "damaged PNG (%s)", message);
    png_longjmp(png, 1);
}

// Warnings concern chunks that do not change the stored values.
static void on_png_warning(png_structp png G_GNUC_UNUSED, const char *message G_GNUC_UNUSED) {}

static void take_facts(png_structp png, png_infop info, Facts *facts) {
    png_textp chunks;
    for (int i = 0, count = png_get_text(png, info, &chunks, NULL); i < count; i++)
        for (Fact fact = 0; fact < FACT_COUNT; fact++)
            if (!facts->text[fact] && strcmp(chunks[i].key, fact_keys[fact]) == 0)
                facts->text[fact] = g_utf8_make_valid(chunks[i].text, -1);
}

static bool decode_png_pixels(png_structp png, png_infop info, Frame **frame) {
    Size size = {(int)png_get_image_width(png, info), (int)png_get_image_height(png, info)};
    PixelFormat format = png_get_bit_depth(png, info) == 16 ? PIXELS_16 : PIXELS_8;
    if (!check_size(size) || !(*frame = frame_new(size, format))) return false;

    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN) png_set_swap(png);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
        for (int y = 0; y < size.height; y++) png_read_row(png, frame_row(*frame, y), NULL);
    png_read_end(png, info);
    return true;
}

// `frame` and `facts` may each be NULL.
static bool read_png(FILE *file, Frame **frame, Facts *facts) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_png_error, on_png_warning);
    png_infop info = png_create_info_struct(png);
    volatile bool ok = false;
    if (setjmp(png_jmpbuf(png)) == 0) {
        png_init_io(png, file);
        png_read_info(png, info);
        ok = !frame || decode_png_pixels(png, info, frame);
        if (facts) take_facts(png, info, facts);
    }
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

// libjpeg-turbo is what browsers decode with, so textures come out as they do there.
static bool read_jpeg(FILE *file, Frame **frame) {
    g_autoptr(GMappedFile) mapped = g_mapped_file_new_from_fd(fileno(file), false, NULL);
    if (!mapped) return fail(STATUS_BAD_INPUT, "a JPEG must be a regular file");
    const uint8_t *bytes = (const uint8_t *)g_mapped_file_get_contents(mapped);
    size_t length = g_mapped_file_get_length(mapped);

    tjhandle decoder = tjInitDecompress();
    Size size = {0};
    int subsampling, colour_space;
    bool ok = tjDecompressHeader3(decoder, bytes, length, &size.width, &size.height, &subsampling,
                                  &colour_space) == 0 &&
              (colour_space < TJCS_CMYK || fail(STATUS_BAD_INPUT, "a CMYK JPEG; save it as RGB")) &&
              check_size(size) && (*frame = frame_new(size, PIXELS_8)) &&
              tjDecompress2(decoder, bytes, length, (*frame)->memory, size.width, 0, size.height, TJPF_RGBA,
                            TJFLAG_BOTTOMUP | TJFLAG_ACCURATEDCT) == 0;
    if (!ok) fail(STATUS_BAD_INPUT, "damaged JPEG (%s)", tjGetErrorStr2(decoder));
    tjDestroy(decoder);
    return ok;
}

static bool read_image(const char *path, Frame **frame, Facts *facts) {
    const int png_first_byte = 0x89, jpeg_first_byte = 0xff;
    FILE *file = fopen(path, "rbe");
    if (!file) return fail(STATUS_BAD_INPUT, "%s: %s", path, g_strerror(errno));
    int first = ungetc(getc(file), file);
    bool ok = first == png_first_byte    ? read_png(file, frame, facts)
              : first == jpeg_first_byte ? !frame || read_jpeg(file, frame)
              : ferror(file)             ? fail(STATUS_BAD_INPUT, "%s", g_strerror(errno))
                                         : fail(STATUS_BAD_INPUT, "not a PNG or JPEG file");
    fclose(file);
    return ok || failure_prefix("%s", path);
}

Frame *image_read(const char *path, Facts *facts) {
    g_autoptr(Frame) frame = NULL;
    return read_image(path, &frame, facts) ? g_steal_pointer(&frame) : NULL;
}

bool image_read_facts(const char *path, Facts *facts) { return read_image(path, NULL, facts); }
