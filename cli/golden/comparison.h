// Comparing two pictures for --check and --diff: how far apart they are, and why.
#pragma once

#include "image/facts.h"
#include "image/tolerance.h"

typedef struct {
    Frame *frame; // owned
    Facts facts;
} Picture;

void picture_clear(Picture *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Picture, picture_clear)

bool picture_read(Picture *picture, const char *path);

// Whether both have a frame, of the same size.
bool pictures_same_size(const Picture *a, const Picture *b);

typedef struct {
    bool passed;
    Difference difference; // if the sizes are the same
    char *figures;         // one line, ending with the limits that were broken
    char *cause;           // a line for each fact that differs; NULL if it passed
} Comparison;

Comparison pictures_compare(const Picture *expected, const Picture *actual, const Tolerance *tolerance);
void comparison_clear(Comparison *comparison);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Comparison, comparison_clear)

bool heat_map_write(const char *path, const Picture *expected, const Picture *actual);
