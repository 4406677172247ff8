// A file of one frame, in whichever format.
#pragma once

#include "image/facts.h"
#include "image/frame.h"
#include "output/format.h"

// Fails now if a library that the format needs is missing.
bool picture_file_prepare(const Format *format);

// Any thread may call this.
bool picture_file_write(const char *path, const Encoding *encoding, const Frame *frame, const Facts *facts);

// Reads the facts that it was written with, and whether it still has its end. Clear them even if this fails.
bool picture_file_inspect(const char *path, const Format *format, Facts *facts, bool *whole);

// The rest is for each format's own file.

struct PictureCodec {
    bool (*load)(void); // NULL if it needs no library beyond those that are linked
    bool (*write)(const char *path, const Frame *frame, const Facts *facts, int quality);
    // `bytes` are all of the file's. Sets `whole` even if it fails.
    bool (*inspect)(const char *path, const char *bytes, size_t length, Facts *facts, bool *whole);
};

// The facts in the stamp that lies among `bytes`. `path` is only for the error.
bool picture_file_find_facts(const char *path, const char *bytes, size_t length, Facts *facts);

bool picture_file_ends_with(const char *bytes, size_t length, const char *end);
