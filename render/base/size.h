// A picture's size in pixels.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Past this, OpenGL drivers draw nothing and say nothing.
enum { LARGEST_SIDE = 16384 };

typedef struct {
    int width, height;
} Size;

typedef struct {
    int x, y; // of its bottom left corner
    Size size;
} Rectangle;

static inline int64_t size_pixels(Size size) { return (int64_t)size.width * size.height; }
static inline bool size_equal(Size a, Size b) { return a.width == b.width && a.height == b.height; }

// "1280x720", or a name such as "1080p" or "4k".
bool size_parse(const char *text, Size *size);

// Each side times `factor`, rounded down but at least 1.
Size size_scaled(Size size, double factor);

// The largest size of the same shape with at most `pixels`.
Size size_capped(Size size, int64_t pixels);
