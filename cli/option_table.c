#include "identity.h"

#include "base/failure.h"
#include "base/words.h"

#include <stddef.h>
#include <string.h>

enum {
    RENDER = 1 << COMMAND_RENDER,
    CHECK = 1 << COMMAND_CHECK,
    DIFF = 1 << COMMAND_DIFF,
    JOIN = 1 << COMMAND_JOIN,
    CASE = 1 << COMMAND_CASE,
    PICTURE = RENDER | CASE,
    SCENE = PICTURE | 1 << COMMAND_LIST,
    NOT_CASE = CASE - 1,
};

static bool store_flag(const char *text G_GNUC_UNUSED, void *field) { return *(bool *)field = true; }

static bool store_text(const char *text, void *field) {
    *(const char **)field = text;
    return *text || fail(STATUS_BAD_INPUT, "the value is empty");
}

static bool store_another(const char *text, void *field) {
    g_ptr_array_add(*(GPtrArray **)field, (char *)text);
    return true;
}

static bool store_definition(const char *text, void *field) {
    if (!g_regex_match_simple("^[A-Za-z_]\\w*(\\([\\w, ]*\\))?(=[^\\r\\n]*)?\\z", text, G_REGEX_RAW, 0)) {
        g_autofree char *shown = text_printable(text);
        return fail(STATUS_BAD_INPUT, "'%s' is not NAME or NAME=VALUE, on one line", shown);
    }
    return store_another(text, field);
}

static bool store_rate(const char *text, void *field) { return rate_parse(text, field); }
static bool store_size(const char *text, void *field) { return size_parse(text, field); }
static bool store_device(const char *text, void *field) { return device_parse(text, field); }
static bool store_samples(const char *text, void *field) { return quality_set(field, "--samples", text); }
static bool store_shutter(const char *text, void *field) { return quality_set(field, "--shutter", text); }
static bool store_max_pixels(const char *text, void *field) {
    return quality_set(field, "--max-pixels", text);
}
static bool store_settle(const char *text, void *field) { return quality_set(field, "--settle", text); }
static bool store_percent(const char *text, void *field) { return parse_integer(text, 0, 100, field); }
static bool store_timeout(const char *text, void *field) {
    return parse_number(text, 0.1, LATEST_SECOND, field);
}

static bool store_depth(const char *text, void *field) {
    *(int *)field = strcmp(text, "16") == 0 ? 16 : 8;
    return strcmp(text, "8") == 0 || strcmp(text, "16") == 0 ||
           fail(STATUS_BAD_INPUT, "'%s' is not 8 or 16", text);
}

#define STORE(how, where) .store = store_##how, .field = offsetof(Options, where)
#define IDENTIFY(how) .identify = identify_##how
#define STARTS(command) .starts = (command), .commands = 1 << (command)

bool option_repeats(const Option *option) {
    return option->store == store_another || option->store == store_definition;
}

// The rows that identify a job keep their order, which is that of the text in stored files.
// clang-format off
const Option option_table[] = {
    {"t", "TIME", "one instant: 11.5, 0:11.5, 345f (frames) or 24b (beats)",
     .heading = "Time and picture", .letter = 't', .commands = PICTURE, STORE(text, time), IDENTIFY(time)},
    {"from", "TIME", "where a video or a sequence starts (default 0)",
     .commands = RENDER, STORE(text, from)},
    {"to", "TIME", "the time it ends before (default: the scene's duration)",
     .commands = RENDER, STORE(text, to)},
    {"fps", "RATE", "frames a second: 30 (default), 29.97 or any fraction",
     .commands = PICTURE, STORE(rate, rate), IDENTIFY(rate)},

    {"size", "WxH", "1280x720 (default), or 720p, 1080p or 4k",
     .commands = PICTURE, STORE(size, size), IDENTIFY(size)},
    {"set", "NAME=VALUE", "set a parameter; NAME@TIME=VALUE is a keyframe",
     .commands = PICTURE, STORE(another, settings), IDENTIFY(choices)},
    {"preset", "NAME", "apply one of the scene's named groups of settings",
     .commands = PICTURE, STORE(another, presets), IDENTIFY(through_scene)},
    {"view", "NAME", "draw one of the scene's diagnostic pictures",
     .commands = PICTURE, STORE(text, view), IDENTIFY(through_scene)},
    {"samples", "N", "average N samples a pixel, in linear light (1 to 4096)",
     .commands = PICTURE, STORE(samples, quality), IDENTIFY(through_scene)},
    {"shutter", "DEGREES", "blur motion over this share of a frame (0 to 360)",
     .commands = PICTURE, STORE(shutter, quality), IDENTIFY(through_scene)},
    {"max-pixels", "N", "draw at most N pixels, and scale up to the size",
     .commands = PICTURE, STORE(max_pixels, quality), IDENTIFY(through_scene)},
    {"settle", "N", "hold the time, and run N frames from empty buffers",
     .commands = PICTURE, STORE(settle, quality), IDENTIFY(through_scene)},
    {"alpha", NULL, "keep a shader's transparency",
     .commands = PICTURE, STORE(flag, alpha), IDENTIFY(flag)},

    {"channel", "N=FILE", "a picture, video or sound for channel or sampler N",
     .heading = "Shaders", .commands = SCENE, STORE(another, channels), IDENTIFY(through_scene)},
    {"define", "MACRO", "define NAME or NAME=VALUE in the shader",
     .letter = 'D', .commands = SCENE, STORE(definition, definitions), IDENTIFY(each)},
    {"include", "DIR", "look there too for the files of an #include",
     .letter = 'I', .commands = SCENE, STORE(another, include_folders), .names_file = true, IDENTIFY(through_scene)},
    {"media", "DIR", "look there too for the files that a shader names",
     .commands = SCENE, STORE(text, media), .names_file = true},
    {"stand-ins", NULL, "make up whatever media are missing",
     .commands = PICTURE, STORE(flag, stand_ins), IDENTIFY(flag)},
    {"shader", "ID", "pick one from an export of many",
     .commands = SCENE, STORE(text, shader_id), IDENTIFY(text)},
    {"watch", NULL, "run again whenever one of the scene's files is saved",
     .commands = RENDER | CHECK, STORE(flag, watch)},
    {"probe", "X,Y", "print that pixel's raw numbers in every pass",
     .commands = RENDER, STORE(text, probe)},

    {"output", "FILE", ".png .jpg .exr .mp4 .mkv .mov .webm .gif .wav, - for Y4M",
     .heading = "Output and long jobs", .letter = 'o', .commands = RENDER | DIFF | JOIN, STORE(text, output)},
    {"audio", "FILE", "a video's sound, which a shader hears too; or none",
     .commands = PICTURE, STORE(text, audio), .names_file = true, IDENTIFY(through_scene)},
    {"quality", "N", "of a lossy format, from 0 (smallest) to 100 (best)",
     .commands = RENDER, STORE(percent, output_quality), IDENTIFY(integer)},
    {"codec", "NAME", "another of libavcodec's encoders, such as libx265",
     .commands = RENDER, STORE(text, codec), IDENTIFY(text)},
    {"depth", "BITS", "8 (default) or 16 bits a channel in a PNG",
     .commands = RENDER, STORE(depth, depth), IDENTIFY(depth)},
    {"sheet", NULL, "make one contact sheet of the time range",
     .commands = RENDER, STORE(flag, sheet)},
    {"grid", "CxR", "the sheet's columns and rows (default 4x4)",
     .commands = RENDER, STORE(text, grid)},

    {"resume", NULL, "keep finished work, and render only what is missing",
     .commands = RENDER, STORE(flag, resume)},
    {"shard", "I/N", "render the I-th of N parts of the range",
     .commands = RENDER, STORE(text, shard)},
    {"join", NULL, "join the named video parts without encoding again", STARTS(COMMAND_JOIN)},

    {"check", NULL, "check the cases in DIR (default: golden)", .heading = "Golden checks", STARTS(COMMAND_CHECK)},
    {"case", "PATTERN", "only the cases whose names match",
     .commands = CHECK, STORE(another, cases)},
    {"update", NULL, "rewrite the goldens that are missing or fail",
     .commands = CHECK, STORE(flag, update)},
    {"refresh", NULL, "record today's shaders in the goldens that pass",
     .commands = CHECK, STORE(flag, refresh)},
    {"add", "NAME", "add a case, with the arguments that follow --",
     .commands = CHECK, STORE(text, add)},
    {"report", "DIR", "write junit.xml and index.html there",
     .commands = CHECK, STORE(text, report)},
    {"diff", NULL, "compare two pictures; -o writes a heat map", STARTS(COMMAND_DIFF)},
    {"tolerance", "RULE", "how far pictures may differ, down to exact",
     .commands = CHECK | DIFF | CASE, STORE(text, tolerance)},

    {"device", "WHICH", "auto (default), native, software, gpu or a number",
     .heading = "General", .commands = RENDER | CHECK, STORE(device, device)},
    {"timeout", "SECONDS", "give up on a frame that takes longer",
     .commands = RENDER | CHECK, STORE(timeout, timeout)},
    {"list", NULL, "list the scenes, or one's parameters, presets and views", STARTS(COMMAND_LIST)},
    {"list-devices", NULL, "list the devices", STARTS(COMMAND_LIST_DEVICES)},
    {"quiet", NULL, "show no progress or remarks", .letter = 'q', .commands = NOT_CASE, STORE(flag, quiet)},
    {"help", NULL, "show this help", .letter = 'h', STARTS(COMMAND_HELP)},
    {"version", NULL, "show the version", STARTS(COMMAND_VERSION)},
    {"describe", "TOPIC", NULL, STARTS(COMMAND_DESCRIBE), STORE(text, topic)}, // for the man page and completions
    {0},
};
// clang-format on
