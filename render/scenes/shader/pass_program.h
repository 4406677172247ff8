// From a pass's source to a program that draws it. All calls into the GLSL front end start here.
#pragma once

#include "scenes/shader/uniforms.h"

// Gives the pass its translation and its dialect, and each of its samplers a channel. Needs no device. `definitions`
// are those of -D.
bool pass_translate(Pass *pass, const GPtrArray *definitions);

// The translated pass as any engine would get it, to see what it reads.
Printout *pass_print(const Pass *pass, const Choices *choices);

// Marks the channels that the translated pass may sample, or ask the size or time of.
bool pass_find_reads(const Pass *pass, const Choices *choices, bool is_read[MOST_CHANNELS]);

typedef struct {
    Pass *pass;
    Device *device;
    Program *program;
    UniformTable *uniforms;
    Texture *events; // see wrapper.glsl; NULL if it reports none
    bool shifts;     // it takes each sample's offset
    bool checks_loops;
    bool assertion_failed;
} PassProgram;

// Also fails if the pass reads a channel that was given nothing.
PassProgram *pass_program_new(Pass *pass, const Scene *scene, Device *device);
void pass_program_free(PassProgram *compiled);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PassProgram, pass_program_free)

// Fails, rather than leave a wrong picture, if the driver cut a loop short.
bool pass_program_draw(PassProgram *compiled, const PassDraw *draw);
