#include "image/orientation.h"

#include <libexif/exif-data.h>
#include <string.h>

Orientation orientation_from_exif(const uint8_t *exif, size_t length) {
    g_autoptr(GByteArray) signed_exif = g_byte_array_new();
    g_byte_array_append(signed_exif, (const uint8_t *)EXIF_SIGNATURE, sizeof EXIF_SIGNATURE);
    g_byte_array_append(signed_exif, exif, length);
    ExifData *data = exif_data_new_from_data(signed_exif->data, signed_exif->len);
    if (!data) return ORIENTATION_TOP_LEFT;

    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    bool usable = entry && entry->format == EXIF_FORMAT_SHORT && entry->components == 1;
    int value = usable ? exif_get_short(entry->data, exif_data_get_byte_order(data)) : 0;
    exif_data_unref(data);
    return value >= ORIENTATION_TOP_LEFT && value <= ORIENTATION_LEFT_BOTTOM ? value : ORIENTATION_TOP_LEFT;
}

// How to stand a picture upright: first swap its rows with its columns, then mirror it.
static const struct {
    bool transpose, mirror_x, mirror_y;
} moves[] = {
    [ORIENTATION_TOP_RIGHT] = {.mirror_x = true},
    [ORIENTATION_BOTTOM_RIGHT] = {.mirror_x = true, .mirror_y = true},
    [ORIENTATION_BOTTOM_LEFT] = {.mirror_y = true},
    [ORIENTATION_LEFT_TOP] = {.transpose = true},
    [ORIENTATION_RIGHT_TOP] = {.transpose = true, .mirror_x = true},
    [ORIENTATION_RIGHT_BOTTOM] = {.transpose = true, .mirror_x = true, .mirror_y = true},
    [ORIENTATION_LEFT_BOTTOM] = {.transpose = true, .mirror_y = true},
};

bool orientation_undo(Orientation orientation, Frame **frame) {
    if (orientation == ORIENTATION_TOP_LEFT) return true;
    const Frame *stored = *frame;
    bool transpose = moves[orientation].transpose;
    Size size = transpose ? (Size){.width = stored->size.height, .height = stored->size.width} : stored->size;
    Frame *upright = frame_new(size, stored->format);
    if (!upright) return false;

    upright->has_alpha = stored->has_alpha;
    size_t bytes = pixel_bytes(stored->format);
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++) {
            int across = moves[orientation].mirror_x ? size.width - 1 - x : x;
            int down = moves[orientation].mirror_y ? size.height - 1 - y : y;
            memcpy(frame_row(upright, y) + bytes * x,
                   frame_row(stored, transpose ? across : down) + bytes * (transpose ? down : across), bytes);
        }
    frame_free(*frame);
    *frame = upright;
    return true;
}
