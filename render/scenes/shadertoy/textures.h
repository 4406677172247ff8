// What the channels read, on the device: buffers, pictures and the keyboard.
#pragma once

#include "scenes/shadertoy/plan.h"

typedef struct {
    Texture *latest, *next; // NULL if no pass writes or reads this buffer
} Buffer;

typedef struct {
    Buffer buffers[BUFFERS];
    Texture *channels[MOST_PASSES][CHANNELS]; // by the pass's slot; NULL for a buffer or for nothing
} Textures;

double buffers_bytes_per_pixel(const Plan *plan);

// Start with a zeroed struct. Destroying a zeroed or half-built one is fine.
bool textures_create(Textures *textures, Device *device, const Plan *plan, Size size);
void textures_destroy(Textures *textures);

// Sets every buffer to zero, as it is before frame 0.
void textures_reset(const Textures *textures);

// Makes what was just drawn into a buffer's `next` its `latest`.
void buffer_swap(Buffer *buffer);

// NULL for an empty channel.
const Texture *textures_channel(const Textures *textures, const Pass *pass, int channel);
