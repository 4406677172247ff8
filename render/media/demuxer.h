// The packets of one stream of a local file, in order. Nothing in the file can make it open another.
#pragma once

#include "media/ffmpeg.h"

typedef struct {
    char *path;
    AVIOContext *file;
    AVFormatContext *context;
    AVStream *stream;
    AVPacket *packet;  // the last that was read
    bool is_unbounded; // its header gives no length, so it may end anywhere
    int64_t count;     // of those read so far
} Demuxer;

// Opens the first stream of that type, or for AVMEDIA_TYPE_UNKNOWN the first of video or else of audio.
Demuxer *demuxer_open(const char *path, enum AVMediaType type);
void demuxer_free(Demuxer *demuxer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Demuxer, demuxer_free)

// NULL if the file has none. An album's cover is not video.
AVStream *demuxer_find_stream(const Demuxer *demuxer, enum AVMediaType type);

bool demuxer_holds_picture(const Demuxer *demuxer);

// Starts again by opening the file anew, which is exact in every container. Seeking is not.
bool demuxer_rewind(Demuxer **demuxer);

// False at the end.
bool demuxer_next(Demuxer *demuxer);

// Reads the whole file without decoding it, adds the stream's bytes to `sum`, and rewinds. `visit` is called with
// each packet of the stream. Fails if the file is damaged or cut short.
typedef void PacketVisitor(void *context, const Demuxer *demuxer);
bool demuxer_survey(Demuxer **demuxer, GChecksum *sum, PacketVisitor *visit, void *context);

// A decoder for the stream. Free it with avcodec_free_context().
AVCodecContext *demuxer_open_decoder(const Demuxer *demuxer);

// Fails for a file whose content is wrong, with FFmpeg's reason for `error`.
bool demuxer_fail(const Demuxer *demuxer, int error);
