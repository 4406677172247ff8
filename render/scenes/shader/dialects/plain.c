// Any other shader with a main(), and the names that people usually choose when their own program feeds them.
#include "scenes/shader/dialects/dialect.h"

#define USUAL(text, what)                                                                                    \
    { .name = (text), .feed = FEED_##what, .settable = true }
#define POINTER(text)                                                                                        \
    { .name = (text), .feed = FEED_POINTER, .settable = true, .help = POINTER_HELP }

// clang-format off
static const FedName names[] = {
    USUAL("time", TIME), USUAL("Time", TIME), USUAL("uTime", TIME), USUAL("u_Time", TIME), USUAL("utime", TIME),
    USUAL("_Time", TIME), USUAL("fTime", TIME), USUAL("globalTime", TIME), USUAL("elapsedTime", TIME),
    USUAL("resolution", SIZE), USUAL("Resolution", SIZE), USUAL("uResolution", SIZE), USUAL("u_Resolution", SIZE),
    USUAL("uRes", SIZE), USUAL("u_res", SIZE), USUAL("screenSize", SIZE), USUAL("uScreenSize", SIZE),
    USUAL("frame", FRAME), USUAL("Frame", FRAME), USUAL("uFrame", FRAME), USUAL("u_Frame", FRAME),
    USUAL("frameCount", FRAME), USUAL("uFrameCount", FRAME), USUAL("u_frameCount", FRAME),
    USUAL("deltaTime", FRAME_SECONDS), USUAL("uDeltaTime", FRAME_SECONDS), USUAL("u_deltaTime", FRAME_SECONDS),
    USUAL("uDelta", FRAME_SECONDS), USUAL("uTimeDelta", FRAME_SECONDS),
    POINTER("uMouse"), POINTER("u_Mouse"), POINTER("Mouse"),
    {0},
};
// clang-format on

// A shader for glslViewer that has one pass may show no other sign of it.
static void cast(const Pass *pass G_GNUC_UNUSED, ChannelRole *role) {
    if (g_str_has_prefix(role->name, "u_tex")) role->sound_form = SOUND_COLOURS;
}

const Dialect dialect_plain = {.cast = cast, .names = names};
