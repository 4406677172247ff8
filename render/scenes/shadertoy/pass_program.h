// One pass, compiled, with what it takes to draw it.
#pragma once

#include "scenes/shadertoy/uniforms.h"

typedef struct {
    const Pass *pass;
    GLuint program;
    Controls *values;   // the uniforms that it uses
    GLuint loop_report; // a buffer that it writes to if its loops were cut short; 0 if they cannot be
} PassProgram;

// Also fails if the pass reads a channel that was given nothing. Destroying a zeroed or half-built one is fine.
bool pass_program_create(PassProgram *compiled, const Pass *pass, const Controls *controls, Device *gpu);
void pass_program_destroy(PassProgram *compiled);

// Its channels must be bound. Fails, rather than leave a wrong picture, if the driver cut a loop short.
bool pass_program_draw(const PassProgram *compiled, const Moment *moment, const Target *target);
