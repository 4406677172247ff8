// A file of one frame, in whichever format.
#pragma once

#include "image/facts.h"
#include "image/frame.h"
#include "output/format.h"

// Any thread may call this.
bool picture_file_write(const char *path, const Encoding *encoding, const Frame *frame, const Facts *facts);

// Reads the facts that it was written with, and whether it still has its end. Clear them even if this fails.
bool picture_file_inspect(const char *path, const Format *format, Facts *facts, bool *whole);
