// Videos that we wrote, read back as parts of a longer one and joined without encoding again.
#pragma once

#include "output/format.h"
#include "output/stamp.h"

typedef struct {
    char *path;
    Stamp stamp;
    GBytes *set_up;  // what a decoder needs before the first frame
    int64_t reorder; // the most places by which a frame is stored later than it is shown
} VideoPart;

// Fails for a file that is not ours, or lacks any of its frames.
VideoPart *video_part_read(const char *path, const Format *format);
void video_part_free(VideoPart *part);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VideoPart, video_part_free)

// `parts` holds VideoParts of one job, in order and with no gaps.
bool video_parts_join(const GPtrArray *parts, const char *path, const Format *format, const Stamp *stamp);
