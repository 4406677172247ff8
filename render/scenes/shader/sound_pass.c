#include "scenes/shader/sound_pass.h"

#include "base/failure.h"

#include <math.h>

// Times are rounded as on Shadertoy only if the blocks are the same.
enum { BLOCK_SIDE = 512, BLOCK_SAMPLES = BLOCK_SIDE * BLOCK_SIDE };

bool sound_pass_draw(PassProgram *program, const Scene *scene, double seconds, Sound *sound) {
    const Parameter *animated = uniform_table_find_animated(program->uniforms, scene->choices);
    if (animated)
        return fail(STATUS_BAD_INPUT,
                    "--set: %s cannot have keys: the Sound pass reads it, and is drawn all at once",
                    animated->name);
    g_autoptr(Texture) block = texture_new(
        program->device,
        (TextureLayout){.label = "sound", .format = TEXELS_RG32F, .size = {BLOCK_SIDE, BLOCK_SIDE}});
    if (!block) return false;
    g_autofree Sample *samples = g_new(Sample, BLOCK_SAMPLES);
    Shot shot = scene_shot(scene, (Shot){.time = rational(0, 1), .rate = rational(SHADER_SAMPLE_RATE, 1)});
    int count = (int)ceil(SHADER_SAMPLE_RATE * CLAMP(seconds, 0, LONGEST_SOUND_SECONDS));
    for (int first = 0; first < count; first += BLOCK_SAMPLES) {
        program_set(program->program, "firstSample", first);
        program_set(program->program, "firstSeconds", (double)first / SHADER_SAMPLE_RATE);
        texture_clear(block, (float[4]){0});
        if (!pass_program_draw(program, &(PassDraw){.shot = &shot, .target = block, .pointer_scale = 1}) ||
            !texture_read(block, samples))
            return false;
        sound_append(sound, samples, MIN(BLOCK_SAMPLES, count - first));
    }
    return true;
}
