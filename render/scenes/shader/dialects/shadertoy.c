// Shadertoy: a mainImage(), in a file of its own or in the site's JSON.
#include "scenes/shader/dialects/dialect.h"

#include "scenes/shader/dialects/shadertoy_export.h"

static const FedName names[] = {
    {.name = "iResolution", .feed = FEED_SIZE},
    {.name = "iTime", .feed = FEED_TIME},
    {.name = "iGlobalTime", .feed = FEED_TIME},
    {.name = "iTimeDelta", .feed = FEED_FRAME_SECONDS},
    {.name = "iFrameRate", .feed = FEED_RATE},
    {.name = "iFrame", .feed = FEED_FRAME},
    {.name = "iSampleRate", .feed = FEED_SAMPLE_RATE},
    {.name = "iChannel#", .feed = FEED_CHANNEL},
    {.name = "iChannelTime-#", .feed = FEED_CHANNEL_TIME},
    {.name = "iChannelResolution-#", .feed = FEED_CHANNEL_SIZE},
    {.name = "iMouse",
     .feed = FEED_POINTER,
     .help = "The pointer's x and y in pixels, then the click's",
     .prelude_type = "vec4"},
    {.name = "iDate", .feed = FEED_DATE, .help = DATE_HELP, FIRST_DAY, .prelude_type = "vec4"},
    {0},
};

const Dialect dialect_shadertoy = {
    .owns_file = shadertoy_is_export,
    .read_passes = shadertoy_export_read,
    .names = names,
};
