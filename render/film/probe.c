#include "film/probe.h"

#include "device/draw.h"

bool probe_read(Scene *scene, Device *device, Size size, Shot shot, double across, double up,
                GArray *readings) {
    TextureLayout layout = {
        .label = scene->graded ? "Light" : "Image", .format = TEXELS_RGBA32F, .size = size};
    g_autoptr(Texture) picture = texture_new(device, layout);
    g_autoptr(Texture) texel =
        texture_new(device, (TextureLayout){.label = "probe", .format = TEXELS_RGBA32F, .size = {1, 1}});
    g_autoptr(Program) program = program_builtin(device, (Builtin){.name = "film/probe.frag"});
    shot.is_raw = true;
    shot = scene_shot(scene, shot);
    if (!picture || !texel || !program || !scene->kind->draw(scene, &shot, picture)) return false;

    g_autoptr(GPtrArray) passes = g_ptr_array_new();
    if (scene->kind->list_passes) scene->kind->list_passes(scene, passes);
    g_ptr_array_add(passes, picture);
    for (guint i = 0; i < passes->len; i++) {
        const Texture *pass = passes->pdata[i];
        Reading reading = {.pass = pass->layout.label,
                           .x = (int)(across * pass->layout.size.width),
                           .y = (int)(up * pass->layout.size.height)};
        program_bind(program, "source", pass, SAMPLER_NEAREST);
        program_set(program, "texel", reading.x, reading.y);
        if (!draw_run((Draw){.program = program, .target = texel}) || !texture_read(texel, reading.value))
            return false;
        g_array_append_val(readings, reading);
    }
    return true;
}
