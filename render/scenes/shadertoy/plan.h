// A scene's passes and what each of them reads, whether that came from an export or from directives.
#pragma once

#include "base/source.h"
#include "device/program.h"
#include "image/frame.h"
#include "scenes/shadertoy/glsl/translate.h"

// A pass draws into a slot: 0 to 3 are Buffers A to D.
enum { CHANNELS = 4, BUFFERS = 4, SLOT_IMAGE = BUFFERS, MOST_PASSES = BUFFERS + 1 };

typedef enum {
    INPUT_UNSAID, // reading it is an error
    INPUT_NONE,   // reads as black
    INPUT_BUFFER,
    INPUT_TEXTURE,
    INPUT_KEYBOARD,
    INPUT_UNAVAILABLE, // an error unless --channel replaces it
} InputKind;

typedef struct {
    InputKind kind;
    int buffer;
    char *text;     // a texture's path, or why the input is unavailable
    Frame *picture; // a texture's pixels, owned by the Plan
    Filter filter;
    bool repeats;
    bool flips; // a texture's bottom row is at v = 0, so it is upright in the picture
} Input;

typedef struct {
    int slot;
    Source *source;
    Translation *translation;
    Input inputs[CHANNELS];
} Pass;

typedef struct {
    Pass passes[MOST_PASSES]; // in drawing order, the Image last
    int count;
    GPtrArray *pictures;
} Plan;

// "Buffer A" to "Buffer D", or "Image".
const char *slot_name(int slot);

// Adds a pass with an empty source, after the other buffers but before the Image, which must be the first to
// be added. So the pointer to the Image changes. Fails if the slot is taken.
Pass *plan_add_pass(Plan *plan, int slot);
static inline Pass *plan_image(Plan *plan) { return &plan->passes[plan->count - 1]; }
void plan_clear(Plan *plan);

// Replaces an input by one with Shadertoy's sampler settings for its kind. Takes `text`.
void input_set(Input *input, InputKind kind, char *text);

// Applies "nearest", "linear", "mipmap", "clamp", "repeat", "flip" or "noflip"; false for any other word.
bool input_adjust(Input *input, const char *word);

// Whether a frame depends on the frames before it.
bool plan_has_feedback(const Plan *plan);
