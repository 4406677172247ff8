// Writing frames as a video or a GIF, through FFmpeg. One thread at a time may use it.
#pragma once

#include "image/frame.h"
#include "output/format.h"
#include "output/stamp.h"

typedef struct VideoFile VideoFile;

// Whatever is wrong with the encoding or the path is found here, before any frame.
VideoFile *video_file_open(const char *path, const Encoding *encoding, const Stamp *stamp);

// Starts the file again with another stamp, keeping the encoder. No frame may have been written.
bool video_file_restamp(VideoFile *video, const Stamp *stamp);

// The pixel format that video_file_write() takes.
PixelFormat video_file_pixels(const VideoFile *video);

bool video_file_write(VideoFile *video, const Frame *frame);
bool video_file_finish(VideoFile *video);

// Leaves no file unless it was finished.
void video_file_free(VideoFile *video);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VideoFile, video_file_free)
