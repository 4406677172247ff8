// glslViewer, glslCanvas and The Book of Shaders: a plain fragment shader that declares its own uniforms.
#include "scenes/shader/dialects/dialect.h"

// On Shadertoy, a u_time is a uniform like any other.
static const FedName names[] = {
    {.name = "u_resolution", .feed = FEED_SIZE, .exclusive = true},
    {.name = "u_time", .feed = FEED_TIME, .exclusive = true},
    {.name = "u_delta", .feed = FEED_FRAME_SECONDS, .exclusive = true},
    {.name = "u_frame", .feed = FEED_FRAME, .exclusive = true},
    {.name = "u_tex#Resolution", .feed = FEED_CHANNEL_SIZE, .exclusive = true},
    {.name = "u_tex#", .feed = FEED_CHANNEL},
    {.name = "u_mouse", .feed = FEED_POINTER, .help = "The pointer's x and y in pixels"},
    {.name = "u_date", .feed = FEED_DATE, .help = DATE_HELP},
    {0},
};

const Dialect dialect_glsl_viewer = {
    .entry = ENTRY_MAIN,
    .prelude = "shadertoy/uniforms.glsl", // a main() may be wrapped around code from there
    .names = names,
};
