// GLSL Sandbox. Its `time` and `resolution` are among the usual names.
#include "scenes/shader/dialects/arranging.h"

// The site gives its last frame to any sampler. NULL if there is none with one of the names that are common for it.
static const char *last_frame(const Source *source) {
    static const char *const spellings[] = {"backbuffer", "backBuffer", "bb", "u_backbuffer", NULL};
    const char *const *name = spellings;
    while (*name && !source_reads_sampler(source, *name)) name++;
    return *name;
}

static bool recognises(const Source *source) {
    return source_count(source, "void", "main") &&
           (last_frame(source) || source_count(source, "vec2", "surfacePosition"));
}

static bool arrange(const Arrangement *file) {
    const char *name = last_frame(file->graph->image->source);
    return !name || arrange_last_frame(file, name, SAMPLER_NEAREST);
}

static const FedName names[] = {
    {.name = "mouse",
     .feed = FEED_DEFAULT,
     .needs_main = true,
     .initial = {0.5, 0.5},
     .help = "The pointer, from 0 to 1 across and up"},
    {.name = "surfaceSize", .feed = FEED_SURFACE, .needs_main = true, .settable = true},
    {0},
};

static const FedInput inputs[] = {
    {"surfacePosition", "vec4((samplePosition.xy - 0.5 * pictureSize) / pictureSize.y, 0, 1)"},
    {0},
};

const Dialect dialect_sandbox = {
    .recognises = recognises, .arrange = arrange, .names = names, .inputs = inputs};
