// Textures to draw into.
#pragma once

#include "base/size.h"
#include "device/device.h"

typedef struct {
    Size size;
    GLuint framebuffer;
    GLuint colour; // filtered linearly, clamped at its edges
    GLuint depth;  // 0 unless added
} Target;

// A texture with one level, filtered linearly and clamped at its edges. Its texels are not cleared.
GLuint texture_create(GLenum format, Size size);

// Fails if the device has no room for it. Destroying a zeroed or half-built target is fine.
bool target_create(Target *target, GLenum format, Size size);
bool target_add_depth(Target *target);
void target_destroy(Target *target);

// Makes `target` the one that draws go to.
void target_bind(const Target *target);

// Runs a fragment program on every pixel. A large target is drawn tile by tile, so that its size alone
// does not trip a GPU's watchdog; the pixels are the same.
void target_fill(const Target *target, GLuint program);

// The same for a long shader, which llvmpipe is kept from compiling twice, at a small cost for each pixel.
// It cannot blend.
void target_fill_heavy(const Target *target, GLuint program);
