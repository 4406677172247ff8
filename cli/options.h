// The command line. One table feeds the parser, --help, the man page, the shells' completions and a job's
// identity.
#pragma once

#include "base/size.h"
#include "scenes/catalogue.h"

typedef enum {
    COMMAND_RENDER,
    COMMAND_CHECK,
    COMMAND_DIFF,
    COMMAND_JOIN,
    COMMAND_LIST,
    COMMAND_LIST_DEVICES,
    COMMAND_HELP,
    COMMAND_VERSION,
    COMMAND_DESCRIBE,
    COMMAND_CASE, // not on the command line: the arguments of a golden case
} Command;

// Strings point into the arguments that were parsed, and are NULL unless given. Arrays hold such strings.
typedef struct {
    Command command;
    GPtrArray *operands;

    const char *time, *from, *to; // parsed later, since a time in frames needs --fps
    Rational rate;
    Size size;
    bool size_given;
    GPtrArray *settings, *presets, *channels, *definitions, *include_folders;
    const char *view;
    Quality quality;
    bool alpha, stand_ins, watch;
    const char *media, *shader_id, *audio, *probe;

    const char *output, *codec;
    int output_quality; // 0 to 100; negative unless given
    int depth;          // bits a channel; 0 unless given
    bool sheet, resume;
    const char *grid, *shard;

    bool update, refresh;
    GPtrArray *cases;
    const char *add, *report, *tolerance;

    int device; // see device.h
    bool device_given;
    double timeout; // seconds a frame; 0 unless given
    bool quiet;
    const char *topic; // of --describe
} Options;

typedef struct Option Option;
typedef struct Identity Identity; // see identity.h
typedef void Identify(const Identity *identity, const Option *option);

struct Option {
    const char *name;     // without its dashes
    const char *argument; // as the help shows it; NULL for a flag
    const char *help;     // NULL keeps it out of the help
    const char *heading;  // of the group that starts with this option
    char letter;
    bool names_file;   // or a folder, which in a manifest is relative to that
    unsigned commands; // a bit for each Command that it belongs with
    Command starts;    // the command that it chooses, if not COMMAND_RENDER
    bool (*store)(const char *text, void *field);
    size_t field;       // its offset in Options
    Identify *identify; // adds it to a job's identity; NULL if it is no part of that
};

// Ended by a NULL name.
extern const Option option_table[];

// Whether it may be given many times, each adding to a list.
bool option_repeats(const Option *option);

// Parses `arguments`, which are NULL-ended, start with the program's name and outlive the options. `command`
// is the one in force unless an option chooses another. Clear the options even if this fails.
bool options_parse(Options *options, Command command, char **arguments);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

// Reads a time given with `option`, such as "--from", at the options' rate. *seconds stays if `text` is NULL.
bool options_time(const Options *options, const char *option, const char *text, Rational *seconds);

// The file that --audio names; NULL for "none" too.
const char *options_audio_file(const Options *options);

// The scene that the options name, with their choices applied.
Scene *options_scene(const Options *options);
