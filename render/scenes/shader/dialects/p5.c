// p5.js, whose sketches fill their uniforms themselves, nearly always under the same names. Its shaders cannot
// be told from other plain ones.
#include "scenes/shader/dialects/dialect.h"

static const FedName names[] = {
    {.name = "resolution", .feed = FEED_SIZE, .settable = true},
    {.name = "time", .feed = FEED_TIME, .settable = true},
    {0},
};

const Dialect dialect_p5 = {.names = names};
