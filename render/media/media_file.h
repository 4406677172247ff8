// Files of any kind of media, known by their content and not by their names.
#pragma once

#include "image/frame.h"

typedef enum { MEDIA_PICTURE, MEDIA_VOLUME, MEDIA_VIDEO, MEDIA_SOUND } MediaKind;

// Fails if it is none of them.
bool media_identify(const char *path, MediaKind *kind);

// Its stored values as RGBA, with no colour conversion, and upright. Of a video, the first frame.
Frame *media_read_picture(const char *path);
