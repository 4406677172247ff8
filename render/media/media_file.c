#include "media/media_file.h"

#include "base/failure.h"
#include "base/text_file.h"
#include "image/read.h"
#include "media/clip.h"
#include "media/demuxer.h"
#include "media/radiance.h"
#include "media/volume.h"

#include <string.h>

typedef enum { READER_IMAGE, READER_RADIANCE, READER_VOLUME, READER_FFMPEG } Reader;

// The commonest files are read without loading FFmpeg. image_read() also knows what to say of a Git LFS pointer.
static bool choose_reader(const char *path, Reader *reader) {
    g_autoptr(GMappedFile) file = file_map(path);
    if (!file) return false;
    char start[32] = "";
    memcpy(start, g_mapped_file_get_contents(file), MIN(g_mapped_file_get_length(file), sizeof start - 1));
    bool is_image = g_str_has_prefix(start, "\x89PNG") || g_str_has_prefix(start, "\xff\xd8") ||
                    g_str_has_prefix(start, LFS_POINTER_SIGNATURE);
    *reader = is_image                                      ? READER_IMAGE
              : g_str_has_prefix(start, RADIANCE_SIGNATURE) ? READER_RADIANCE
              : strcmp(start, VOLUME_SIGNATURE) == 0        ? READER_VOLUME
                                                            : READER_FFMPEG;
    return true;
}

bool media_identify(const char *path, MediaKind *kind) {
    Reader reader;
    if (!choose_reader(path, &reader)) return false;
    *kind = reader == READER_VOLUME ? MEDIA_VOLUME : MEDIA_PICTURE;
    if (reader != READER_FFMPEG) return true;
    g_autoptr(Demuxer) demuxer = demuxer_open(path, AVMEDIA_TYPE_UNKNOWN);
    if (!demuxer) return false;
    if (demuxer->stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO)
        *kind = MEDIA_SOUND;
    else if (!demuxer_holds_picture(demuxer) && demuxer->stream->nb_frames != 1)
        *kind = MEDIA_VIDEO;
    return true;
}

Frame *media_read_picture(const char *path) {
    Reader reader;
    if (!choose_reader(path, &reader)) return NULL;
    if (reader == READER_IMAGE) return image_read(path, NULL);
    if (reader == READER_RADIANCE) return radiance_read(path);
    g_autoptr(GChecksum) unwanted = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(Clip) clip = clip_open(path, unwanted);
    return clip && clip_seek(clip, rational(0, 1), &(int64_t){0}) ? clip_frame(clip) : NULL;
}
