// p5.js and Processing. Both store a picture with its top row first. A sketch's own vertex shader nearly always counts
// upwards, so its fragment shader turns the coordinates over. A filter's does not.
#include "scenes/shader/dialects/arranging.h"

// As in "uv.y = 1.0 - uv.y", "uv = 1.0 - uv" and "vec2(uv.x, 1.0 - uv.y)".
static bool turns_over(const Source *source) {
#define ONE_MINUS "\\s*1\\.?0*f?\\s*-\\s*"
    return g_regex_match_simple("//.*(*SKIP)(*F)|\\b(\\w++\\.[yt]|uv|st)\\s*=" ONE_MINUS "\\1\\s*;|"
                                "\\.[xs]\\s*," ONE_MINUS "\\w++\\.[yt]\\s*\\)",
                                source->text->str, G_REGEX_RAW, 0);
}

static bool is_of_p5(const Source *source) {
    return source_count(source, "vec2", "vTexCoord") || source_count(source, "vec2", "vVertTexCoord") ||
           source_count(source, "sampler2D", "tex0");
}

static bool is_sketch(const Source *source) { return is_of_p5(source) && turns_over(source); }

static bool is_filter(const Source *source) {
    return source_count(source, "vec2", "vTexCoord") && source_count(source, "sampler2D", "tex0") &&
           !source_count(source, NULL, "gl_FragCoord") && !turns_over(source);
}

static void cast_for_p5(const Pass *pass G_GNUC_UNUSED, ChannelRole *role) {
    role->sampler = &sampler_clamped;
    role->top_row_first = true;
}

static const FedName p5_names[] = {
    {.name = "canvasSize", .feed = FEED_SIZE, .needs_main = true, .settable = true},
    {.name = "texelSize", .feed = FEED_TEXEL, .needs_main = true, .settable = true},
    {0},
};

const Dialect dialect_p5 = {.recognises = is_sketch, .cast = cast_for_p5, .names = p5_names};

const Dialect dialect_p5_filter = {
    .recognises = is_filter,
    .cast = cast_for_p5,
    .names = (const FedName[]){{0}},
    .inputs =
        (const FedInput[]){
            {"vTexCoord", "vec4(samplePosition.xy / pictureSize * vec2(1, -1) + vec2(0, 1), 0, 1)"}, {0}},
};

static bool is_of_processing(const Source *source) {
    return source_count(source, "vec4", "vertTexCoord") || source_count(source, "vec4", "vertColor") ||
           source_count(source, "define", "PROCESSING_TEXTURE_SHADER") ||
           source_count(source, "define", "PROCESSING_COLOR_SHADER") ||
           source_reads_sampler(source, "ppixels") ||
           (source_count(source, "sampler2D", "texture") && source_count(source, "vec2", "texOffset"));
}

static bool arrange_for_processing(const Arrangement *file) {
    return arrange_last_frame(file, "ppixels", SAMPLER_LINEAR);
}

// Beside other pictures, `texture` is the screen that is being filtered, which is stored upright.
static void cast_for_processing(const Pass *pass, ChannelRole *role) {
    bool is_screen =
        strcmp(role->name, "texture") == 0 && source_count(pass->source, "uniform", "sampler2D") > 1;
    role->sampler = &sampler_clamped;
    role->top_row_first = !is_screen && turns_over(pass->source);
}

const Dialect dialect_processing = {
    .recognises = is_of_processing,
    .arrange = arrange_for_processing,
    .cast = cast_for_processing,
    .names = (const FedName[]){{.name = "texOffset",
                                .feed = FEED_CHANNEL_TEXEL,
                                .sampler = "texture",
                                .exclusive = true,
                                .settable = true},
                               {0}},
};
