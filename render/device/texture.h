// Pictures on a device, to read from and to draw into.
#pragma once

#include "base/size.h"
#include "device/device.h"

#include <stddef.h>

typedef enum {
    TEXELS_R8, // these three hold fractions, from 0 to 1
    TEXELS_RGBA8,
    TEXELS_RGBA16,
    TEXELS_RGBA16F,
    TEXELS_RG32F,
    TEXELS_RGBA32F,
    TEXELS_RG32UI,
    TEXELS_RGBA32I,
    TEXELS_DEPTH, // one float
} TexelFormat;

typedef enum { SHAPE_2D, SHAPE_ARRAY, SHAPE_3D, SHAPE_CUBE } TextureShape;
enum { CUBE_FACES = 6 };

typedef struct {
    const char *label; // for debuggers
    TexelFormat format;
    Size size;
    TextureShape shape;
    int layers; // of an array or a 3D texture
    bool mipmapped;
} TextureLayout;

typedef struct {
    Device *device;
    TextureLayout layout; // with `layers` filled in for every shape
    int levels;
} Texture;

// Texels in memory, in a texture's format. On OpenGL, RGBA8 ones may also go into an RGBA16 texture.
typedef struct {
    TexelFormat format;
    const void *first_row; // the one at v = 0
    ptrdiff_t stride;      // bytes to the next row; may be negative
} Texels;

size_t texel_bytes(TexelFormat format);

// For linear light. Half floats are enough, and are quicker unless the device has to convert them in software.
TexelFormat texels_for_light(const Device *device);

// Its texels are not cleared. Fails if the device has no room for it.
Texture *texture_new(Device *device, TextureLayout layout);
void texture_free(Texture *texture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Texture, texture_free)

// Makes *texture anew unless it has the layout's size already.
bool texture_renew(Texture **texture, Device *device, TextureLayout layout);

// Fills one layer, or one face of a cube in the order +X, -X, +Y, -Y, +Z, -Z.
void texture_write(Texture *texture, int layer, Texels texels);

// For a texture that does not hold integers. Each number is 0 or 1, and a depth texture takes the first.
void texture_clear(Texture *texture, const float colour[4]);

// Makes the smaller levels again from the largest. Does nothing unless the texture is mipmapped.
void texture_update_mipmaps(Texture *texture);

// Waits for the draws into a 2D texture and copies it out, row 0 first and with no gaps. Fails as
// device_check() does.
bool texture_read(const Texture *texture, void *texels);
