// What dialects share, most of it for making several passes of one file.
#pragma once

#include "scenes/shader/dialects/dialect.h"

enum { MOST_OWN_BUFFERS = 32 };

// Both are linear.
extern const Sampler sampler_clamped, sampler_repeating;

// Whether the source has a sampler2D of that name, and names it again.
bool source_reads_sampler(const Source *source, const char *name);

// A buffer of the picture's size, with no pass yet.
TargetLayout arrange_layout(const Arrangement *file, const char *name, TexelFormat format);

// Adds a pass that runs the Image's code, with its channels and its prelude, and draws that buffer.
Pass *arrange_buffer(const Arrangement *file, const TargetLayout *layout);

// Makes the Image a plain copy of a buffer, in the place of its own code.
bool arrange_showing(const Arrangement *file, Target *buffer);

// Lets a pass read a buffer through the sampler of that name.
bool arrange_reading(Pass *pass, const char *name, Target *buffer, Sampler sampler);

// If the Image reads the sampler of that name, gives it its own last frame there, in 8 bits as a screen has it.
bool arrange_last_frame(const Arrangement *file, const char *name, Sampler sampler);

// Gives the Image a channel for sound, which is missing until --audio or --channel names a file.
bool arrange_sound(const Arrangement *file, ChannelRole role);
