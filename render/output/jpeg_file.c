#include "output/jpeg_file.h"

#include "base/failure.h"
#include "output/atomic_file.h"
#include "output/stamp.h"

#include <string.h>
#include <turbojpeg.h>

enum { DEFAULT_QUALITY = 92 };
enum { MARKER_EXIF = 0xe1, MARKER_COMMENT = 0xfe, LONGEST_SEGMENT = 0xffff - 2 };
enum { JFIF_HEADER_BYTES = 20 }; // the start marker and the JFIF segment, which must come first

// clang-format off
static const uint8_t exif_saying_srgb[] = {
    'E', 'x', 'i', 'f', 0, 0,  'M', 'M', 0, 42,  0, 0, 0, 8,            // a big-endian TIFF, whose
    0, 1,  0x87, 0x69,  0, 4,  0, 0, 0, 1,  0, 0, 0, 26,  0, 0, 0, 0,   // one entry points to Exif's,
    0, 1,  0xa0, 0x01,  0, 3,  0, 0, 0, 1,  0, 1, 0, 0,   0, 0, 0, 0,   // which is ColorSpace = 1
};
// clang-format on

static void put_segment(FILE *stream, uint8_t marker, const void *bytes, size_t length) {
    length = MIN(length, LONGEST_SEGMENT);
    const uint8_t header[] = {0xff, marker, (length + 2) >> 8, (length + 2) & 0xff};
    fwrite(header, 1, sizeof header, stream);
    fwrite(bytes, 1, length, stream);
}

static bool save(const char *path, const uint8_t *jpeg, size_t length, const Facts *facts) {
    g_autoptr(AtomicFile) file = atomic_file_open(path);
    if (!file) return false;
    g_autofree char *comment = stamp_text(&(Stamp){.facts = *facts});
    fwrite(jpeg, 1, JFIF_HEADER_BYTES, file->stream);
    put_segment(file->stream, MARKER_EXIF, exif_saying_srgb, sizeof exif_saying_srgb);
    put_segment(file->stream, MARKER_COMMENT, comment, strlen(comment) + 1);
    fwrite(jpeg + JFIF_HEADER_BYTES, 1, length - JFIF_HEADER_BYTES, file->stream);
    return atomic_file_commit(file);
}

bool jpeg_file_write(const char *path, const Frame *frame, const Facts *facts, int quality) {
    tjhandle encoder = tjInitCompress();
    uint8_t *jpeg = NULL;
    unsigned long length = 0;
    bool ok = tjCompress2(encoder, frame->memory, frame->size.width, 0, frame->size.height, TJPF_RGBX, &jpeg,
                          &length, TJSAMP_444, quality < 0 ? DEFAULT_QUALITY : MAX(quality, 1),
                          TJFLAG_BOTTOMUP | TJFLAG_ACCURATEDCT) == 0
                  ? save(path, jpeg, length, facts)
                  : fail(STATUS_SYSTEM, "cannot encode %s: %s", path, tjGetErrorStr2(encoder));
    tjFree(jpeg);
    tjDestroy(encoder);
    return ok;
}
