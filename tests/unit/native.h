// What the tests of the native engine share: drawing GLSL on a device, with a cache that starts empty.
#pragma once

#include "unit.h"

#include "device/draw.h"

#include <ftw.h>
#include <stdio.h>

static const char *const INSTRUCTION_SETS[] = {"avx512", "avx2", "sse4", "sse2"};

// A failure's own message says more than a failed assertion.
static inline void assert_done(bool is_done) {
    if (!is_done) assert_string_equal(failure_take().message, "");
}

// The native device, with the best instruction set up to that one.
static inline Device *open_capped(const char *instruction_set) {
    g_setenv("CANYON_RENDER_CPU", instruction_set, true);
    Device *device = device_open(DEVICE_NATIVE);
    assert_done(device);
    return device;
}

static inline Program *program_of(Device *device, const char *glsl) {
    g_autoptr(Source) source = source_new();
    g_autofree char *text = g_strconcat("#version 450\n", glsl, NULL);
    source_add_text(source, "test.frag", text);
    Program *program = program_new(device, (Stages){.fragment = source});
    assert_done(program);
    return program;
}

static inline Texture *texture_of(Device *device, TextureLayout layout, const void *texels) {
    Texture *texture = texture_new(device, layout);
    assert_done(texture);
    ptrdiff_t stride = (ptrdiff_t)(layout.size.width * texel_bytes(layout.format));
    for (int layer = 0; layer < texture->layout.layers; layer++)
        texture_write(
            texture, layer,
            (Texels){layout.format, (const char *)texels + layer * stride * layout.size.height, stride});
    texture_update_mipmaps(texture);
    return texture;
}

// Four floats for each pixel, which are zero where it was discarded. The caller frees them.
static inline float *picture_of(Device *device, Program *program, Size size) {
    g_autoptr(Texture) target = texture_new(device, (TextureLayout){.format = TEXELS_RGBA32F, .size = size});
    texture_clear(target, (float[4]){0});
    float *picture = g_new0(float, 4 * size_pixels(size));
    assert_done(draw_run((Draw){.program = program, .target = target}) && texture_read(target, picture));
    return picture;
}

static inline int use_empty_cache(void **folder) {
    *folder = g_dir_make_tmp("canyon-cache-XXXXXX", NULL);
    if (!*folder) return -1;
    g_setenv("XDG_CACHE_HOME", *folder, true);
    g_setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
    devices_configure();
    return 0;
}

static inline int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                               int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED) {
    return remove(path);
}

static inline int remove_cache(void **folder) {
    g_autofree char *path = *folder;
    return nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}
