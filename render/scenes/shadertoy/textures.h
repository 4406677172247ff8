// What the channels read, on the device: buffers, pictures, the keyboard, and each reader's sampler.
#pragma once

#include "device/target.h"
#include "scenes/shadertoy/plan.h"

typedef struct {
    Target latest, next; // zeroed if no pass writes or reads this buffer
    bool mipmapped;      // some pass reads it so
} Buffer;

typedef struct {
    GLuint texture; // 0 for a buffer or for nothing
    GLuint sampler;
    Size size;
} Channel;

typedef struct {
    Buffer buffers[BUFFERS];
    Channel channels[MOST_PASSES][CHANNELS]; // by the pass's slot
} Textures;

double buffers_bytes_per_pixel(const Plan *plan);

// Start with a zeroed struct. Destroying a zeroed or half-built one is fine.
bool textures_create(Textures *textures, const Plan *plan, Size size);
void textures_destroy(Textures *textures);

// Sets every buffer to zero, as it is before frame 0.
void textures_reset(const Textures *textures);

// Makes what was just drawn into a buffer's `next` its `latest`.
void buffer_swap(Buffer *buffer);

// Channel N goes to texture unit N. Unbind, or the samplers would change how others read those units.
void textures_bind(const Textures *textures, const Pass *pass);
void textures_unbind(void);
