// The names of a sequence's files: f_%04d.png or f_####.png.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The placeholder for the number is in `path` from `start` to `end`. Without one, every frame has one name.
typedef struct {
    const char *path; // borrowed
    int start, end;
    int digits; // 0 if the path has no number
} Numbering;

// Only the last part of a path can be numbered, and only once. Any other % or # is part of the name.
bool numbering_parse(const char *path, Numbering *numbering);

// The caller frees it.
char *numbering_path(const Numbering *numbering, int64_t number);

// Whether a file called `name`, in the path's folder, is a frame of the sequence. If so, sets `number`.
bool numbering_match(const Numbering *numbering, const char *name, int64_t *number);
