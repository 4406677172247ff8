// The values of a shader's uniforms: those that follow the frame, and those that the user may set.
#pragma once

#include "scenes/scene.h"
#include "scenes/shadertoy/plan.h"

// What a pass is drawn for.
typedef struct {
    double time, rate;
    int64_t frame;
    double offset_x, offset_y;
    Size size;
    int asked_height;             // the pointer is given in pixels of the asked size, which may be larger
    Size channel_sizes[CHANNELS]; // zero where empty
} Moment;

// Makes a parameter of each uniform that the passes declare and we do not fill, and of iMouse and iDate.
// A built-in scene gets those two only if it uses them.
bool uniforms_offer(const Plan *plan, bool builtin, Controls *controls);

// Adds to `values` those of `uniforms` that `program` uses, each as chosen in `chosen` or else zero.
bool uniforms_collect(Controls *values, const Program *program, const GArray *uniforms,
                      const Controls *chosen);

// Brings those of `values` that were not chosen up to the moment.
void uniforms_advance(Controls *values, const Moment *moment);

// The channel that a sampler's name stands for, such as iChannel2 or u_tex2; -1 for any other name.
int channel_named(const char *name);

bool uniform_is_sampler(const Uniform *uniform);
