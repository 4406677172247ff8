// Uncompressed 4:2:0 video for another program to read. It is BT.709, which Y4M has no way to say.
#pragma once

#include "image/frame.h"
#include "output/format.h"

typedef struct Y4mFile Y4mFile;

// "-" is standard output, where nothing is written before the first frame.
Y4mFile *y4m_file_open(const char *path, const Encoding *encoding);

// The frame is PIXELS_8.
bool y4m_file_write(Y4mFile *y4m, const Frame *frame);
bool y4m_file_finish(Y4mFile *y4m);
void y4m_file_free(Y4mFile *y4m);
