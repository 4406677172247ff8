// Videos that we wrote, read back as parts of a longer one and joined without encoding again.
#pragma once

#include "output/format.h"
#include "output/stamp.h"

typedef struct {
    char *path;
    Stamp stamp;
    GBytes *codec_header; // what a decoder needs before the first frame
    int64_t reorder;      // the most places by which a frame is stored later than it is shown
    char *damage;         // what is wrong with the file; NULL if nothing is
} VideoPart;

// Reads the whole file. Fails if it is not ours, but not if it is ours and damaged.
VideoPart *video_part_read(const char *path, const Format *format);
void video_part_free(VideoPart *part);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VideoPart, video_part_free)

// Reads only the header. Clear `stamp` even if this fails.
bool video_part_read_stamp(const char *path, const Format *format, Stamp *stamp);

// Fails, naming the damage, if there is any.
bool video_part_check_intact(const VideoPart *part);

// `parts` holds intact VideoParts of one job, in order and with no gaps. Once this succeeds the new file is on
// the disk, and they may be removed. It has `sound` or, if that is NULL, the parts' own.
bool video_parts_join(const GPtrArray *parts, const char *path, const Format *format, Sound *sound,
                      const Stamp *stamp);
