#include "image/read.h"

#include "base/failure.h"
#include "image/decoders.h"

#include <errno.h>

Frame *decoded_frame_new(Size size, PixelFormat format) {
    if (MAX(size.width, size.height) <= LARGEST_SIDE) return frame_new(size, format);
    fail(STATUS_BAD_INPUT, "%dx%d is over the limit of %d pixels a side", size.width, size.height,
         LARGEST_SIDE);
    return NULL;
}

static bool fail_as_no_picture(FILE *file) {
    char start[32] = "";
    if (fread(start, 1, sizeof start - 1, file) == 0 && ferror(file))
        return fail(STATUS_BAD_INPUT, "%s", g_strerror(errno));
    if (g_str_has_prefix(start, LFS_POINTER_SIGNATURE))
        return fail(STATUS_BAD_INPUT, "a Git LFS pointer, not the picture itself; run 'git lfs pull'");
    return fail(STATUS_BAD_INPUT, "not a PNG or JPEG file");
}

static bool read_image(const char *path, Frame **frame, Facts *facts) {
    const int png_first_byte = 0x89, jpeg_first_byte = 0xff;
    FILE *file = fopen(path, "rbe");
    if (!file) return fail(STATUS_BAD_INPUT, "%s: %s", path, g_strerror(errno));
    int first = ungetc(getc(file), file);
    bool ok = first == png_first_byte    ? decode_png(file, frame, facts)
              : first == jpeg_first_byte ? !frame || decode_jpeg(file, frame)
                                         : fail_as_no_picture(file);
    fclose(file);
    return ok || failure_prefix("%s", path);
}

Frame *image_read(const char *path, Facts *facts) {
    g_autoptr(Frame) frame = NULL;
    return read_image(path, &frame, facts) ? g_steal_pointer(&frame) : NULL;
}

bool image_read_facts(const char *path, Facts *facts) { return read_image(path, NULL, facts); }
