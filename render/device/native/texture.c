// Textures. Levels follow each other in one block of memory, layer by layer and row by row, as
// shaders/native/texels.glsl reads them.
#include "device/native/objects.h"

#include <string.h>

enum { CACHE_LINE = 64, LEAST_ROWS_TO_SHARE = 16 };
static const uint32_t OPAQUE = 0xff000000;

static int halved(int side, int level) { return MAX(side >> level, 1); }

static int64_t layer_texels(const Extent *extent) {
    return (int64_t)padded_side(extent->width) * padded_side(extent->height);
}

// A level's size, as that of a texture with no others.
static Extent level_extent(const TextureLayout *layout, int level) {
    Extent extent = {.width = halved(layout->size.width, level),
                     .height = halved(layout->size.height, level),
                     .layers = layout->shape == SHAPE_3D ? halved(layout->layers, level) : layout->layers,
                     .levels = 1};
    extent.last_texel = (int32_t)MIN(layer_texels(&extent) * extent.layers - 1, INT32_MAX);
    return extent;
}

static Surface level_surface(const Texture *texture, int level) {
    const Surface *whole = native_surface(texture);
    return (Surface){whole->words + (size_t)whole->extent.level_starts[level] * texel_words(whole->format),
                     level_extent(&texture->layout, level), whole->format};
}

static Surface layer_surface(Surface level, int layer) {
    level.words += layer * layer_texels(&level.extent) * texel_words(level.format);
    level.extent.layers = 1;
    level.extent.last_texel = (int32_t)layer_texels(&level.extent) - 1;
    return level;
}

Surface native_layer(const Texture *texture, int layer) {
    return layer_surface(level_surface(texture, 0), layer);
}

Texture *native_texture_new(Texture description) {
    Surface surface = {.extent = level_extent(&description.layout, 0), .format = description.layout.format};
    int64_t texels = 0;
    for (int level = 0; level < description.levels; level++) {
        surface.extent.level_starts[level] = (int32_t)texels;
        texels += (int64_t)level_extent(&description.layout, level).last_texel + 1;
    }
    surface.extent.levels = description.levels;
    surface.extent.last_texel = (int32_t)(texels - 1);
    int64_t words =
        texels * texel_words(surface.format) + CACHE_LINE; // the last texel may be read as one of a pair
    if (words < INT32_MAX) surface.words = aligned_alloc(CACHE_LINE, words * sizeof(Word));
    if (!surface.words) {
        fail(STATUS_SYSTEM, "the device is out of memory: choose a smaller --size");
        return NULL;
    }
    return g_memdup2(&(NativeTexture){description, surface}, sizeof(NativeTexture));
}

void native_texture_free(Texture *texture) {
    native_finish(texture->device);
    free(native_surface(texture)->words);
    g_free(texture);
}

// A copy between a layer and rows in memory.
typedef struct {
    Surface layer;
    Texels texels;
    bool reads;
} Transfer;

static void transfer_rows(void *context, int64_t first, int64_t end, int thread G_GNUC_UNUSED) {
    const Transfer *transfer = context;
    int width = transfer->layer.extent.width, words = texel_words(transfer->layer.format);
    for (int64_t y = first; y < end; y++) {
        Word *own = transfer->layer.words + y * padded_side(width) * words;
        uint8_t *theirs = (uint8_t *)transfer->texels.first_row + y * transfer->texels.stride;
        if (transfer->layer.format != TEXELS_R8)
            memcpy(transfer->reads ? (void *)theirs : own, transfer->reads ? (void *)own : theirs,
                   sizeof(Word) * words * width);
        else
            for (int x = 0; x < width; x++)
                if (transfer->reads)
                    theirs[x] = (uint8_t)own[x].bits;
                else
                    own[x].bits = theirs[x] | OPAQUE;
    }
}

static void run_transfer(const Texture *texture, int layer, Texels texels, bool reads) {
    native_finish(texture->device);
    Transfer transfer = {native_layer(texture, layer), texels, reads};
    pool_run(native_device(texture->device)->pool, texture->layout.size.height, LEAST_ROWS_TO_SHARE,
             transfer_rows, &transfer);
}

void native_texture_write(Texture *texture, int layer, Texels texels) {
    g_assert(texels.format == texture->layout.format);
    run_transfer(texture, layer, texels, false);
}

void native_texture_read(const Texture *texture, void *texels) {
    ptrdiff_t stride = (ptrdiff_t)(texture->layout.size.width * texel_bytes(texture->layout.format));
    run_transfer(texture, 0, (Texels){texture->layout.format, texels, stride}, true);
}

void native_texture_clear(Texture *texture, const float colour[4]) {
    const uint16_t half_one = 0x3c00;
    Word texel[4] = {0};
    TexelFormat format = texture->layout.format;
    for (int i = 0; i < 4; i++) {
        uint32_t is_set = format == TEXELS_R8 && i > 0 ? i == 3 : colour[i] != 0;
        if (format <= TEXELS_RGBA8)
            texel[0].bits |= is_set * UINT8_MAX << 8 * i;
        else if (format <= TEXELS_RGBA16F)
            texel[i / 2].bits |= is_set * (format == TEXELS_RGBA16 ? UINT16_MAX : half_one) << i % 2 * 16;
        else
            texel[i].number = colour[i];
    }
    commands_add_clear(native_device(texture->device), level_surface(texture, 0), texel);
}

static Program *halver_for(const Texture *texture) {
    NativeDevice *native = native_device(texture->device);
    bool is_3d = texture->layout.shape == SHAPE_3D;
    Builtin shader = {.name = "native/halve.frag",
                      .preamble = is_3d ? "#define SAMPLER sampler3D" : "#define SAMPLER sampler2DArray"};
    if (!native->halvers[is_3d]) native->halvers[is_3d] = program_builtin(texture->device, shader);
    if (!native->halvers[is_3d] && !native->failure.message) native->failure = failure_take();
    return native->halvers[is_3d];
}

void native_texture_update_mipmaps(Texture *texture) {
    Program *halver = halver_for(texture);
    for (int number = 1; halver && number < texture->levels; number++) {
        Surface larger = level_surface(texture, number - 1), level = level_surface(texture, number);
        program_bind(halver, "source", NULL, SAMPLER_LINEAR);
        program_set(halver, "size", level.extent.width, level.extent.height);
        for (int layer = 0; layer < level.extent.layers; layer++) {
            program_set(halver, "depth",
                        texture->layout.shape == SHAPE_3D ? (layer + 0.5) / level.extent.layers : layer);
            commands_add_draw((SurfaceDraw){.program = halver,
                                            .target = layer_surface(level, layer),
                                            .bindings = &larger,
                                            .bounds.size = {level.extent.width, level.extent.height}});
        }
    }
}
