// What a pass draws into: a buffer that passes can read, or the picture itself.
#pragma once

#include "base/values.h"
#include "device/texture.h"

// In the order in which they are drawn.
typedef enum { TARGET_BUFFER, TARGET_CUBE, TARGET_IMAGE, TARGET_SOUND } TargetKind;

typedef struct {
    double scale; // each side is the picture's times this,
    Size fixed;   // unless `scale` is 0
    // Interned formulas that come before those, or NULL. They may name $WIDTH, $HEIGHT and $PARAMETER.
    const char *width, *height;
} SizeRule;

typedef struct {
    const char *name; // static or interned; messages call the pass that draws it the same
    char letter;      // what --channel and the directives call it; 0 for a dialect's own buffer
    int hash_number;  // stands for it in the source hash, so it never changes
    TargetKind kind;
    SizeRule size;      // of a buffer. The film gives the Image its texture.
    TexelFormat format; // likewise
    TextureShape shape;
    bool is_cleared; // before each draw, so a pixel that is discarded does not keep what it held
} TargetLayout;

typedef struct {
    TargetLayout layout;
    bool in_use, mipmapped; // a buffer that is not in use gets no textures
    Texture *latest, *next; // passes read the first while one draws the second
} Target;

// Buffers A to D for those letters, Cube A for X, the Image for I and Sound for S, in either case. NULL for any other.
const TargetLayout *target_lettered(char letter);

// For a picture of that size. Fails if a formula gives no size, or too large a one.
bool target_size(const Target *target, Size picture, Values values, Size *size);

// The memory that it takes at `size`.
double target_bytes(const Target *target, Size size);

// Makes a buffer's textures, as zeros, for a picture of that size.
bool target_start(Target *target, Device *device, Size picture, Values values);
void target_free(Target *target);

// Sets a buffer to zero, as it is before frame 0.
void target_reset(const Target *target);

// Makes what was just drawn into `next` the `latest`.
void target_swap(Target *target);
