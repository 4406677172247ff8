// A scene has controls and a duration, and draws any instant into a target. What it draws depends on the
// choices, the target's size and the Shot, and never on what it drew before.
#pragma once

#include "base/values.h"
#include "device/texture.h"
#include "image/frame.h"
#include "media/sound.h"

// One sample of one frame.
typedef struct {
    Rational time; // when the frame starts
    Rational rate;
    int sample;                // from 0
    double delay;              // seconds from `time` to this sample, while the shutter is open
    double offset_x, offset_y; // from each pixel's centre, in pixels to the right and up
    int64_t frames_ahead;      // of the frame at `time`, while --settle holds that
    bool is_raw;               // the picture is neither clamped nor made opaque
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
    // Writes every pixel. Alpha is 1 unless the scene keeps it, and the colour is not multiplied by it.
    bool (*draw)(Scene *scene, const Shot *shot, Texture *target);
    // Adds the 2D Textures of the passes before the last, as `draw` left them. May be NULL.
    void (*list_passes)(const Scene *scene, GPtrArray *textures);
    // The grade for these values. NULL for a scene that is never graded.
    Grade (*grade)(Values values);
    // For a scene that has a Sound pass. The first readies it, before `start`, and adds its sources to `sum`. The
    // second appends its samples from time 0 until at least `seconds`.
    bool (*open_sound)(Scene *scene, GChecksum *sum);
    bool (*draw_sound)(Scene *scene, double seconds, Sound *sound);
    // Frees what the implementation added, started or not.
    void (*clear)(Scene *scene);
} SceneKind;

// The first member of each implementation's own struct.
struct Scene {
    const SceneKind *kind;
    Controls *controls;
    Choices *choices;
    GString *arguments;   // the words that name it and its textures, for a shell, with no folders in them
    GChecksum *sources;   // of its shaders and textures
    GPtrArray *inputs;    // the paths of the files it was read from
    GString *description; // its passes and their inputs, as lines for --list
    const char *song;     // the file of an audio channel, or NULL
    bool has_feedback, has_sound_pass;
    bool hears_audio; // the request's audio file is in a channel
    bool keeps_alpha;
    bool graded;                    // it draws linear light for the grade; otherwise finished sRGB values
    double bytes_per_pixel;         // the memory it takes for each pixel of the target
    double texture_bytes_per_pixel; // the most of that in any one texture of OpenGL's
    const Device *second_device;    // that draws a part of it, once it is started; or NULL
    bool assertion_failed;          // an st_assert() failed, in any pixel of any pass drawn so far
};

typedef struct {
    const char *name;                               // a built-in scene's, or else a file's path
    const GPtrArray *channels;                      // "N=FILE" strings; may be NULL
    const GPtrArray *definitions, *include_folders; // of -D and -I; likewise
    ChoiceRequest choices;
    Size size; // as the user asked for it; a cap or a contact sheet draws it smaller
    Rational rate;
    const char *shader_id, *media_folder, *audio; // each may be NULL
    bool stand_ins, keeps_alpha;
    bool only_describes; // it will not be started, so its media are not loaded, and may be missing
} SceneRequest;

// A started scene must be freed before its Device is closed.
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

// The same shot, with the values that the parameters have at its instant.
Shot scene_shot(const Scene *scene, Shot shot);

// Makes a scene that states no duration last as long as the longest file that it plays.
void scene_note_length(Scene *scene, Rational length);

TexelFormat texels_of_pixels(PixelFormat format);

// For implementations: a zeroed struct of `bytes` with its Scene set up.
void *scene_new(const SceneKind *kind, size_t bytes);
