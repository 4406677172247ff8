// A dialect is one tool's conventions for a shader: how its files are known, which passes they have, which
// names are fed, and where its code starts.
#pragma once

#include "scenes/shader/graph.h"

// The function that is run for each pixel.
typedef enum { ENTRY_MAIN_IMAGE = 1, ENTRY_MAIN } Entry;

// What a uniform with a known name is given.
typedef enum {
    FEED_SIZE,
    FEED_TIME,
    FEED_FRAME_SECONDS,
    FEED_RATE,
    FEED_FRAME,
    FEED_SAMPLE_RATE,
    FEED_CHANNEL, // to a sampler
    FEED_CHANNEL_SIZE,
    FEED_CHANNEL_TIME,
    FEED_POINTER, // a parameter, scaled with the picture
    FEED_DATE,    // a parameter, with the time added to its seconds
} Feed;

#define DATE_HELP "Year, month from 0, day, and the seconds at time 0"

// People mix conventions, so a name is known in every dialect unless it is `exclusive`.
typedef struct {
    const char *name; // a '#' stands for a channel's number
    Feed feed;
    bool exclusive;
    bool settable;            // it is also a parameter, and is fed only until the user sets it
    const char *help;         // for a parameter
    const char *prelude_type; // of a parameter that the prelude declares, so that the shader need not
} FedName;

typedef struct Dialect {
    // For a tool whose files list their own passes; else both NULL, and directives list them.
    bool (*owns_file)(const char *path);
    bool (*read_passes)(const SceneRequest *request, PassGraph *graph, Controls *controls);

    Entry entry;          // a pass that starts there is in this dialect; 0 for one that only lends its names
    const char *prelude;  // the built-in file of declarations that go before such a pass
    const FedName *names; // ended by an empty row
} Dialect;

extern const Dialect dialect_shadertoy, dialect_glsl_viewer, dialect_p5;
