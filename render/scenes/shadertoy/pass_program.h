// One pass, compiled, with what it takes to draw it.
#pragma once

#include "scenes/shadertoy/textures.h"
#include "scenes/shadertoy/uniforms.h"

typedef struct {
    const Pass *pass;
    Program *program;
    Controls *values;              // the uniforms that it uses
    GPtrArray *samplers[CHANNELS]; // the names that it reads each channel by
    Texture *events;               // see wrapper.glsl; NULL if it reports none
    bool checks_loops;
    bool assertion_failed;
} PassProgram;

// Also fails if the pass reads a channel that was given nothing. Destroying a zeroed or half-built one is fine.
bool pass_program_create(PassProgram *compiled, const Pass *pass, const Controls *controls, Device *device);
void pass_program_destroy(PassProgram *compiled);

// Fails, rather than leave a wrong picture, if the driver cut a loop short.
bool pass_program_draw(PassProgram *compiled, const Textures *textures, Moment moment, Texture *target);
