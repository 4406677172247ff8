// Stereo sound that gives its samples for any time, the same whatever was asked before. Going forward is quick.
#pragma once

#include "base/timing.h"

enum { SHADER_SAMPLE_RATE = 44100 }; // of all that a shader hears or makes

typedef struct {
    float left, right;
} Sample;

typedef struct Sound Sound;

// A file, which loops. It is checked as far as can be without decoding it, and added to `sum`.
Sound *sound_open(const char *path, GChecksum *sum);

// Silence, until sound_append() gives it samples at SHADER_SAMPLE_RATE. It must have them all before it is read.
Sound *sound_new(void);
void sound_append(Sound *sound, const Sample *samples, int count);

void sound_free(Sound *sound);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sound, sound_free)

// Of a file: the period at which it loops.
Rational sound_duration(const Sound *sound);

// The rate that it was recorded or made at.
int sound_own_rate(const Sound *sound);

// Fails if what plays before `seconds` cannot be decoded.
bool sound_check(Sound *sound, double seconds);

// Sample n is at n / rate seconds. Those before the start are zero.
bool sound_read(Sound *sound, int rate, int64_t first, int count, Sample *samples);
