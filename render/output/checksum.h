// A video's checksum, which is in its stamp: the CRC-32 of the whole file, taken with the checksum's own digits
// as zeros. It covers the container's bytes too, so it means the same to every release of FFmpeg.
#pragma once

#include <stdbool.h>

#define CHECKSUM_KEY "checksum"
#define CHECKSUM_BLANK "00000000" // its value while the file is being written

// Replaces the blank in a finished file. False, with errno set and no failure recorded, if the disk fails.
bool checksum_fill_in(int descriptor);

// Compares the file with the checksum in `stamp`, its comment. A stamp from 0.1.0 has none, and always matches.
// Fails only if the file cannot be read.
bool checksum_compare(const char *path, const char *stamp, bool *matches);
