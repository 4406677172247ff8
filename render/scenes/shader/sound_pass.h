// Shadertoy's Sound pass, which draws a sample in each pixel.
#pragma once

#include "media/sound.h"
#include "scenes/shader/pass_program.h"

enum { LONGEST_SOUND_SECONDS = 180 };

// Appends its samples to `sound`, from time 0 until at least `seconds` or its end.
bool sound_pass_draw(PassProgram *program, const Scene *scene, double seconds, Sound *sound);
