#include "output/jpeg_file.h"

#include "base/failure.h"
#include "image/jpeg_errors.h"
#include "output/atomic_file.h"
#include "output/stamp.h"

#include <errno.h>
#include <string.h>

enum { DEFAULT_QUALITY = 92, LONGEST_SEGMENT = UINT16_MAX - 2 };

// clang-format off
static const uint8_t srgb_exif[] = {
    'E', 'x', 'i', 'f', 0, 0,  'M', 'M', 0, 42,  0, 0, 0, 8,            // a big-endian TIFF, whose
    0, 1,  0x87, 0x69,  0, 4,  0, 0, 0, 1,  0, 0, 0, 26,  0, 0, 0, 0,   // one entry points to Exif's,
    0, 1,  0xa0, 0x01,  0, 3,  0, 0, 0, 1,  0, 1, 0, 0,   0, 0, 0, 0,   // which is ColorSpace = 1
};
// clang-format on

static void encode(struct jpeg_compress_struct *jpeg, const Frame *frame, const char *comment, int quality) {
    jpeg->image_width = frame->size.width;
    jpeg->image_height = frame->size.height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, quality < 0 ? DEFAULT_QUALITY : quality, true);
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1; // 4:4:4

    jpeg_start_compress(jpeg, true);
    jpeg_write_marker(jpeg, JPEG_APP0 + 1, srgb_exif, sizeof srgb_exif);
    jpeg_write_marker(jpeg, JPEG_COM, (const JOCTET *)comment, MIN(strlen(comment) + 1, LONGEST_SEGMENT));
    for (int y = 0; y < frame->size.height; y++)
        jpeg_write_scanlines(jpeg, (JSAMPROW[]){frame_row(frame, y)}, 1);
    jpeg_finish_compress(jpeg);
}

static bool write_jpeg(const char *path, const Frame *frame, const Facts *facts, int quality) {
    g_autoptr(AtomicFile) file = atomic_file_open(path);
    if (!file) return false;
    g_autofree char *comment = stamp_text(&(Stamp){.facts = *facts});
    JpegErrors errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_errors_init(&errors)};
    volatile bool encoded = false;
    if (setjmp(errors.escape) == 0) {
        jpeg_create_compress(&jpeg);
        jpeg_stdio_dest(&jpeg, file->stream);
        encode(&jpeg, frame, comment, quality);
        encoded = true;
    } else if (ferror(file->stream)) {
        fail_to_write(file->path, errno);
    } else {
        fail(STATUS_SYSTEM, "cannot encode %s: %s", path, errors.message);
    }
    jpeg_destroy_compress(&jpeg);
    return encoded && atomic_file_commit(file);
}

static bool inspect_jpeg(const char *path, const char *bytes, size_t length, Facts *facts, bool *whole) {
    *whole = picture_file_ends_with(bytes, length, "\xff\xd9");
    return picture_file_find_facts(path, bytes, length, facts);
}

const PictureCodec jpeg_codec = {.write = write_jpeg, .inspect = inspect_jpeg};
