// A scene has controls and a duration, and draws any instant into a target. What it draws depends on the
// choices, the target's size and the Shot, and never on what it drew before.
#pragma once

#include "base/values.h"
#include "device/texture.h"

// One sample of one frame.
typedef struct {
    Rational time; // when the frame starts
    Rational rate;
    int sample;                // from 0
    double delay;              // seconds from `time` to this sample, while the shutter is open
    double offset_x, offset_y; // from each pixel's centre, in pixels to the right and up
    Values values;             // of the parameters, at `time` plus `delay`
} Shot;

static inline double shot_seconds(const Shot *shot) { return rational_value(shot->time) + shot->delay; }

// How the film turns a scene's linear light into a picture.
typedef struct {
    double exposure, bloom, fringe, vignette, grain, dither;
} Grade;

typedef struct Scene Scene;

typedef struct {
    // Compiles and allocates for targets of `size`. Called once, before the others that draw, unless the
    // device refuses the scene: it then holds nothing of that device's, and may be started on another.
    bool (*start)(Scene *scene, Device *device, Size size);
    // For scenes with buffers, else NULL: how many calls of `step` it takes to be ready for this frame. These two
    // read only the shot's time and rate.
    int64_t (*backlog)(const Scene *scene, const Shot *shot);
    bool (*step)(Scene *scene, const Shot *shot);
    // Writes every pixel, with alpha 1.
    bool (*draw)(Scene *scene, const Shot *shot, Texture *target);
    // The grade for these values. NULL for a scene that is never graded.
    Grade (*grade)(Values values);
    // Frees what the implementation added, started or not.
    void (*clear)(Scene *scene);
} SceneKind;

// The first member of each implementation's own struct.
struct Scene {
    const SceneKind *kind;
    Controls *controls;
    Choices *choices;
    GString *arguments;     // the words that name it and its textures, for a shell, with no folders in them
    GChecksum *sources;     // of its shaders and textures
    GPtrArray *inputs;      // the paths of the files it was read from
    bool graded;            // it draws linear light for the grade; otherwise finished sRGB values
    double bytes_per_pixel; // the memory it takes for each pixel of the target
    double texture_bytes_per_pixel; // the most of that in any one texture of OpenGL's
    const Device *second_device;    // that draws a part of it, once it is started; or NULL
    bool assertion_failed;          // an st_assert() failed, in any pixel of any pass drawn so far
};

typedef struct {
    const char *name;          // a built-in scene's, or else a file's path
    const GPtrArray *channels; // "N=FILE" strings; may be NULL
    ChoiceRequest choices;
    Size size; // as the user asked for it; a cap or a contact sheet draws it smaller
} SceneRequest;

// A started scene must be freed before its Device is closed.
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

// The same shot, with the values that the parameters have at its instant.
Shot scene_shot(const Scene *scene, Shot shot);

// For implementations: a zeroed struct of `bytes` with its Scene set up.
void *scene_new(const SceneKind *kind, size_t bytes);
