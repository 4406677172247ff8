// Numbered pictures, such as f_%04d.png or f_####.png.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Whether the name has a place for a number, and is no file's own.
bool numbered_is_pattern(const char *path);

// The paths of the pictures, from the lowest number up. Their bytes are added to `sum`. Fails if there are none, or
// if one between others is missing or empty.
GPtrArray *numbered_list(const char *pattern, GChecksum *sum);
