// A dialect is one tool's conventions for a shader: how its files are known, which passes they have, which
// names are fed, and where its code starts.
#pragma once

#include "scenes/shader/graph.h"

// What a uniform with a known name is given.
typedef enum {
    FEED_SIZE,
    FEED_TEXEL,   // one over that
    FEED_SURFACE, // the size in heights
    FEED_TIME,
    FEED_FRAME_SECONDS,
    FEED_ELAPSED, // the same, but 0 in the first frame
    FEED_RATE,
    FEED_FRAME,
    FEED_SAMPLE_RATE,
    FEED_DEFAULT, // a parameter, and no more
    FEED_POINTER, // a parameter, scaled with the picture
    FEED_DATE,    // a parameter, with the time added to its seconds

    FEED_CHANNEL, // to a sampler. Those that follow tell of a channel; its frames are counted at our rate.
    FEED_CHANNEL_TIME,
    FEED_CHANNEL_SECONDS,
    FEED_CHANNEL_RATE,
    FEED_CHANNEL_FRAME,
    FEED_CHANNEL_FRAMES,
    FEED_CHANNEL_SIZE, // and from here on, of its texture
    FEED_CHANNEL_TEXEL,
    FEED_CHANNEL_BOUNDS, // 0, 0 and the size
} Feed;

#define DATE_HELP "Year, month from 0, day, and the seconds at time 0"
#define POINTER_HELP "The pointer's x and y in pixels"
#define FIRST_DAY .initial = {2000, 0, 1}
#define IDENTITY_MAT4 .feed = FEED_DEFAULT, .initial = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}

// People mix conventions, so a name is known in every dialect unless it is `exclusive`.
typedef struct {
    const char *name; // a '#' stands for a channel's number, and a '*' for its sampler's name
    Feed feed;
    const char *sampler; // that it tells of, if its own name does not say; may be NULL
    bool exclusive;
    bool needs_main;          // it means nothing in a shader that starts at mainImage()
    bool settable;            // it is also a parameter, and is fed only until the user sets it
    const char *help;         // for a parameter
    const char *prelude_type; // of a parameter that the prelude declares, so that the shader need not
    double initial[MOST_COMPONENTS];
} FedName;

// A scene that is one file of GLSL, which has been read as the Image's.
typedef struct {
    const char *path;
    PassGraph *graph;
    Controls *controls;
} Arrangement;

// All but the names may be NULL.
typedef struct Dialect {
    // For a tool whose files are not GLSL.
    bool (*owns_file)(const char *path);
    bool (*read_passes)(const SceneRequest *request, PassGraph *graph, Controls *controls);

    bool (*recognises)(const Source *source);
    // Adds the passes, channels and parameters that the file asks for.
    bool (*arrange)(const Arrangement *file);
    // Says what is expected of a channel, once that has its sampler's name.
    void (*cast)(const Pass *pass, ChannelRole *role);

    const char *prelude;    // the built-in file of declarations and macros for its passes, if not Shadertoy's
    const char *directives; // its own, which the preprocessor passes over; as for word_among()
    const FedName *names;   // ended by an empty row
    const FedInput *inputs; // likewise
    Workarounds workarounds; // that its shaders need on every engine
    bool lies_over_black;    // its picture's alpha is applied, and not dropped
} Dialect;

extern const Dialect dialect_shadertoy, dialect_isf, dialect_vs_code, dialect_glsl_viewer, dialect_bonzomatic,
    dialect_processing, dialect_p5_filter, dialect_p5, dialect_sandbox, dialect_plain;
