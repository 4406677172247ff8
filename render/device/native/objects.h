// What the files of the native engine share. Each function named after a member of Engine is that member.
#pragma once

#include "device/native/compiler/compiler.h"
#include "device/native/pool.h"

#include "base/failure.h"

typedef struct {
    Device device;
    const Cpu *cpu;
    Pool *pool;
    GQueue commands;     // not yet carried out
    Failure failure;     // the first of theirs
    Program *halvers[2]; // for mipmaps: of a 3D texture, and of any other
} NativeDevice;

// Texels, as a kernel sees them: all levels of a texture, or a part of it.
typedef struct {
    Word *words;
    Extent extent;
    TexelFormat format;
} Surface;

typedef struct {
    Texture texture;
    Surface surface;
} NativeTexture;

static inline NativeDevice *native_device(Device *device) { return (NativeDevice *)device; }
static inline const Surface *native_surface(const Texture *texture) {
    return &((const NativeTexture *)texture)->surface;
}

// An odd number of tiles, so that the rows of a tile do not compete for the same few places in the CPU's cache.
static inline int padded_side(int side) {
    return ((side + LARGEST_TILE_SIDE - 1) & -LARGEST_TILE_SIDE) | LARGEST_TILE_SIDE;
}

// In texture.c.
Surface native_layer(const Texture *texture, int layer); // of the largest level
Texture *native_texture_new(Texture description);
void native_texture_free(Texture *texture);
void native_texture_write(Texture *texture, int layer, Texels texels);
void native_texture_clear(Texture *texture, const float colour[4]);
void native_texture_update_mipmaps(Texture *texture);
void native_texture_read(const Texture *texture, void *texels);

// In program.c. A kernel is compiled in the background, from when it is first asked for until it is awaited.
typedef struct KernelOrder KernelOrder;
bool native_program_compile(Program *program, Stages stages);
void native_program_release(Program *program);
KernelOrder *kernel_order(Program *program, const Variant *variant);
const Kernel *kernel_await(KernelOrder *order);

// In commands.c. Draws and clears wait in a queue until their result is wanted, so that the kernels of a frame's
// passes compile side by side.
bool native_draw(const Draw *draw);
typedef struct {
    Program *program;
    Surface target, depth; // the depth has no words if there is none
    const Surface *bindings;
    Rectangle bounds;
    bool adds;
} SurfaceDraw;
void commands_add_draw(SurfaceDraw draw);
void commands_add_clear(NativeDevice *native, Surface target, const Word texel[4]);
void native_finish(Device *device);
