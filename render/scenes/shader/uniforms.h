// What is sent to a pass's program: its parameters' values, and what its dialect feeds it.
#pragma once

#include "scenes/shader/graph.h"

// Makes a parameter of each uniform of the pass that is not fed, and of those that its prelude declares.
// A built-in scene gets the prelude's only if it uses them.
bool uniforms_declare_parameters(const Pass *pass, bool builtin, Controls *controls);

// Whether the shader's own uniform is left at zero: nothing feeds it, it has no default and it is not set.
bool uniform_lacks_value(const Pass *pass, const Uniform *uniform, const Choices *choices);

// Marks the channels that the pass may read through any of `uniforms`, which are from a Printout.
void uniforms_mark_reads(const Pass *pass, const GArray *uniforms, bool is_read[MOST_CHANNELS]);

// Where each uniform and sampler that a program reads gets its value.
typedef struct UniformTable UniformTable;

// `pass` and `program` must outlive the table.
UniformTable *uniform_table_new(Pass *pass, Program *program);
void uniform_table_free(UniformTable *table);

// Adds those of `uniforms` that the program reads. Fails if it reads a channel that was given nothing.
bool uniform_table_add(UniformTable *table, const GArray *uniforms, const Controls *controls);

// A parameter that the program reads and that has keys, or NULL.
const Parameter *uniform_table_find_animated(const UniformTable *table, const Choices *choices);

bool uniform_table_reads_time(const UniformTable *table);

// One draw of a pass.
typedef struct {
    const Shot *shot;
    Texture *target;
    double
        pointer_scale; // the pointer is given in pixels of the size that was asked for, which may be larger
} PassDraw;

// Brings the channels that the program reads to the shot's time, too.
bool uniform_table_send(const UniformTable *table, Device *device, const PassDraw *draw);
