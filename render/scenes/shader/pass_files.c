#include "scenes/shader/pass_files.h"

#include "base/directives.h"
#include "base/failure.h"
#include "base/text_file.h"
#include "scenes/shader/channels/files.h"
#include "scenes/shader/channels/kinds.h"

#include <string.h>

typedef struct {
    const TargetLayout *target;
    char *path;
    Origin origin;
} PassFile;

typedef struct {
    PassGraph *graph;
    Pass *pass;
    GArray *files; // the PassFiles named so far
} Reader;

static void pass_file_clear(void *item) { g_free(((PassFile *)item)->path); }

// A word with an extension, which prose seldom has, or a name in quotes.
#define FILE_NAME "([^ ]+\\.[a-z][a-z\\d]|[\"'].*\\.[a-z][a-z\\d])"
#define SHADER_NAME "[^ ]+\\.(glsl|frag|fs)[\"']?;?$"
#define CHANNEL_SOURCE "(((?-i)[A-D]|cubemap|keyboard|none)( |;?$)|[a-d];?$|" FILE_NAME ")"

static bool is_one_of(const char *word, const char *letters) {
    return *word && !word[1] && strchr(letters, g_ascii_toupper(*word));
}

// Splits "A = 'my file.glsl';" into A and my file.glsl. NULL unless there are two words or more.
static char **split_words(const char *text) {
    size_t first_length = strcspn(text, " =:");
    const char *rest = text + first_length + strspn(text + first_length, " =:");
    int rest_length = (int)strlen(rest) - g_str_has_suffix(rest, ";");
    g_autofree char *plain = g_strdup_printf("%.*s %.*s", (int)first_length, text, rest_length, rest);
    g_auto(GStrv) words = NULL;
    return g_shell_parse_argv(plain, NULL, &words, NULL) && words[1] ? g_steal_pointer(&words) : NULL;
}

static bool add_pass_file(Reader *reader, char letter, const char *name, Origin origin) {
    // The Image's file is read again if it is the Sound pass's too.
    for (guint i = 0; reader->pass != reader->graph->image && i < reader->files->len; i++) {
        Origin earlier = g_array_index(reader->files, PassFile, i).origin;
        if (reader->pass->target->layout.kind == TARGET_SOUND && earlier.file == origin.file &&
            earlier.line == origin.line)
            return true;
    }
    if (reader->pass != reader->graph->image)
        return fail(STATUS_BAD_INPUT, "buffers are named in the Image's file, not in a buffer's");
    PassFile file = {
        .target = target_lettered(letter), .path = path_beside(origin.file, name), .origin = origin};
    g_array_append_val(reader->files, file);
    return true;
}

static bool read_buffer(const char *text, Origin origin, void *reader) {
    g_auto(GStrv) words = split_words(text);
    if (!words || !is_one_of(words[0], "ABCD") || words[2])
        return fail(STATUS_BAD_INPUT,
                    "a buffer is written as a letter from A to D and one file, in quotes if it has spaces");
    return add_pass_file(reader, *words[0], words[1], origin);
}

static bool read_lone_pass(char letter, const char *text, Origin origin, Reader *reader) {
    g_autofree char *lettered = g_strdup_printf("%c %s", letter, text);
    g_auto(GStrv) words = split_words(lettered);
    if (!words || words[2]) return fail(STATUS_BAD_INPUT, "name one file, in quotes if it has spaces");
    return add_pass_file(reader, letter, words[1], origin);
}

static bool read_cubemap(const char *text, Origin origin, void *reader) {
    return read_lone_pass('X', text, origin, reader);
}
static bool read_sound(const char *text, Origin origin, void *reader) {
    return read_lone_pass('S', text, origin, reader);
}

static bool is(const char *word, const char *expected) { return g_ascii_strcasecmp(word, expected) == 0; }

// `words` are the source and then the sampler's.
static bool connect_source(const Reader *reader, Channel *channel, char **words, Origin origin) {
    PassGraph *graph =
        reader->pass->target->layout.kind == TARGET_SOUND ? reader->graph->sound : reader->graph;
    if (is_one_of(words[0], "ABCD") || is(words[0], "cubemap")) {
        channel_set_buffer(channel, graph_target(graph, target_lettered(words[0][1] ? 'X' : words[0][0])));
        return true;
    }
    if (!strchr(words[0], '.')) {
        channel_set(channel, is(words[0], "none") ? &channel_black : &channel_keyboard, NULL);
        return true;
    }
    bool as_cube = false;
    for (char **word = words + 1; *word; word++) as_cube |= is(*word, "cube");
    g_autofree char *path = path_beside(origin.file, words[0]);
    return channel_find_file(channel, &graph->media, path, path, as_cube ? &channel_cube : NULL);
}

static bool read_channel(const char *text, Origin origin, void *context) {
    Reader *reader = context;
    g_auto(GStrv) words = split_words(text);
    if (!words || !directive_text_matches(words[1], "([A-D]|cubemap|keyboard|none)$|.*\\."))
        return fail(STATUS_BAD_INPUT,
                    "a channel is written as its number, then A to D, cubemap, keyboard, none "
                    "or a file, in quotes if it has spaces");
    int number;
    if (!channel_parse_number(words[0], &number))
        return fail(STATUS_BAD_INPUT, "the channels are 0 to %d", NUMBERED_CHANNELS - 1);
    Channel *channel = &reader->pass->channels[number];
    if (channel->kind) return fail(STATUS_BAD_INPUT, "channel %s is given twice", words[0]);
    if (!connect_source(reader, channel, words + 1, origin)) return false;
    for (char **word = words + 2; *word; word++)
        if (!(is(*word, "cube") && channel->shape == SHAPE_CUBE) && !channel_adjust(channel, *word))
            return fail(STATUS_BAD_INPUT,
                        "'%s' is not nearest, linear, mipmap, clamp, repeat, flip, noflip or cube", *word);
    return true;
}

static const Directive pass_directives[] = {
    {.keyword = "buffer",
     .attempt = "\\w[ =:]++" FILE_NAME "|(\\w+ +)?" SHADER_NAME,
     .certain = "([A-D] +)?" SHADER_NAME,
     .read = read_buffer},
    {.keyword = "cubemap", .attempt = "(\\w+ +)?" SHADER_NAME, .read = read_cubemap},
    {.keyword = "sound", .attempt = "(\\w+ +)?" SHADER_NAME, .read = read_sound},
    {.keyword = "channel",
     .attempt = "(iChannel)?\\d+[ =:]++(" CHANNEL_SOURCE "|[a-z]( +(nearest|linear|mipmap|clamp|repeat))*$)|"
                "\\d +buffer *[A-D]$|" FILE_NAME "[a-z]*$",
     .certain = "\\d +" CHANNEL_SOURCE,
     .read = read_channel},
    {0},
};

static bool add_code(Pass *pass, const char *path, bool builtin) {
    if (builtin) return source_add_builtin(pass->source, path + strlen("shaders/"));
    if (!source_add_file(pass->source, path)) return false;
    return source_has_text(pass->source) || fail(STATUS_BAD_INPUT, "%s: the file is empty", path);
}

static bool check_buffers_are_drawn(const PassGraph *graph, const char *path) {
    for (guint i = 0; i < graph->passes->len; i++) {
        const Pass *pass = graph->passes->pdata[i];
        for (int number = 0; number < MOST_CHANNELS; number++) {
            const Target *buffer = pass->channels[number].buffer;
            if (!buffer || graph_pass_drawing(graph, buffer)) continue;
            g_autofree char *keyword = buffer->layout.kind == TARGET_CUBE
                                           ? g_strdup("cubemap")
                                           : g_strdup_printf("buffer %c", buffer->layout.letter);
            return fail(STATUS_BAD_INPUT, "%s: %s is read, but nothing draws it; add '//! %s FILE'", path,
                        buffer->layout.name, keyword);
        }
    }
    return true;
}

bool pass_files_read(const char *path, bool builtin, PassGraph *graph, Controls *controls) {
    g_autoptr(GHashTable) seen = directives_seen_new();
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(PassFile));
    g_array_set_clear_func(files, pass_file_clear);
    Reader reader = {.graph = graph, .pass = graph_add_pass(graph, target_lettered('I')), .files = files};
    if (!add_code(reader.pass, path, builtin) ||
        !directives_read_more(reader.pass->source, controls, seen, pass_directives, &reader))
        return false;
    for (guint i = 0; i < files->len; i++) {
        const PassFile *file = &g_array_index(files, PassFile, i);
        reader.pass =
            file->target->kind == TARGET_SOUND ? graph_add_sound(graph) : graph_add_pass(graph, file->target);
        if (!reader.pass || !add_code(reader.pass, file->path, builtin))
            return failure_locate(file->origin.file, file->origin.line);
        if (!directives_read_more(reader.pass->source, controls, seen, pass_directives, &reader))
            return false;
    }
    return check_buffers_are_drawn(graph, path);
}
