#include "scenes/shader/pass_files.h"

#include "base/directives.h"
#include "base/failure.h"
#include "base/text_file.h"
#include "scenes/shader/channels/kinds.h"

#include <string.h>

typedef struct {
    const TargetLayout *target;
    char *path;
    Origin origin;
} BufferFile;

typedef struct {
    PassGraph *graph;
    Pass *pass;
    GArray *buffers; // the BufferFiles named so far
} Reader;

static void buffer_file_clear(void *item) { g_free(((BufferFile *)item)->path); }

// A word with an extension, which prose seldom has, or a name in quotes.
#define FILE_NAME "([^ ]+\\.[a-z][a-z\\d]|[\"'].*\\.[a-z][a-z\\d])"
#define SHADER_NAME "[^ ]+\\.(glsl|frag|fs)[\"']?;?$"
#define CHANNEL_SOURCE "(((?-i)[A-D]|keyboard|none)( |;?$)|[a-d];?$|" FILE_NAME ")"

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

static bool read_buffer(const char *text, Origin origin, void *context) {
    Reader *reader = context;
    g_auto(GStrv) words = split_words(text);
    if (!words || !is_one_of(words[0], "ABCD") || words[2])
        return fail(STATUS_BAD_INPUT,
                    "a buffer is written as a letter from A to D and one file, in quotes if it has spaces");
    if (reader->pass != reader->graph->image)
        return fail(STATUS_BAD_INPUT, "buffers are named in the Image's file, not in a buffer's");
    BufferFile file = {
        .target = target_lettered(*words[0]), .path = path_beside(origin.file, words[1]), .origin = origin};
    g_array_append_val(reader->buffers, file);
    return true;
}

// NULL if the word is no source.
static const ChannelKind *kind_of_source(const char *source) {
    if (is_one_of(source, "ABCD")) return &channel_buffer;
    if (g_ascii_strcasecmp(source, "keyboard") == 0) return &channel_keyboard;
    if (g_ascii_strcasecmp(source, "none") == 0) return &channel_black;
    return strchr(source, '.') ? &channel_picture : NULL;
}

static bool read_channel(const char *text, Origin origin, void *context) {
    Reader *reader = context;
    g_auto(GStrv) words = split_words(text);
    const ChannelKind *kind = words ? kind_of_source(words[1]) : NULL;
    if (!kind)
        return fail(STATUS_BAD_INPUT, "a channel is written as its number, then A to D, keyboard, none or a "
                                      "file, in quotes if it has spaces");
    if (!is_one_of(words[0], "0123")) return fail(STATUS_BAD_INPUT, "the channels are 0 to 3");
    Channel *channel = &reader->pass->channels[*words[0] - '0'];
    if (channel->kind) return fail(STATUS_BAD_INPUT, "channel %s is given twice", words[0]);
    channel_set(channel, kind, kind == &channel_picture ? path_beside(origin.file, words[1]) : NULL);
    if (kind == &channel_buffer) channel->buffer = graph_target(reader->graph, target_lettered(*words[1]));
    for (char **word = words + 2; *word; word++)
        if (!channel_adjust(channel, *word))
            return fail(STATUS_BAD_INPUT,
                        "'%s' is not nearest, linear, mipmap, clamp, repeat, flip or noflip", *word);
    return true;
}

static const Directive pass_directives[] = {
    {.keyword = "buffer",
     .attempt = "\\w[ =:]++" FILE_NAME "|(\\w+ +)?" SHADER_NAME,
     .certain = "([A-D] +)?" SHADER_NAME,
     .read = read_buffer},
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
            if (buffer && !graph_pass_drawing(graph, buffer))
                return fail(STATUS_BAD_INPUT,
                            "%s: %s is read, but nothing draws it; add '//! buffer %c FILE'", path,
                            buffer->layout.name, buffer->layout.letter);
        }
    }
    return true;
}

bool pass_files_read(const char *path, bool builtin, PassGraph *graph, Controls *controls) {
    g_autoptr(GHashTable) seen = directives_seen_new();
    g_autoptr(GArray) buffers = g_array_new(false, false, sizeof(BufferFile));
    g_array_set_clear_func(buffers, buffer_file_clear);
    Reader reader = {.graph = graph, .pass = graph_add_pass(graph, target_lettered('I')), .buffers = buffers};
    if (!add_code(reader.pass, path, builtin) ||
        !directives_read_more(reader.pass->source, controls, seen, pass_directives, &reader))
        return false;
    for (guint i = 0; i < buffers->len; i++) {
        const BufferFile *file = &g_array_index(buffers, BufferFile, i);
        reader.pass = graph_add_pass(graph, file->target);
        if (!reader.pass || !add_code(reader.pass, file->path, builtin))
            return failure_locate(file->origin.file, file->origin.line);
        if (!directives_read_more(reader.pass->source, controls, seen, pass_directives, &reader))
            return false;
    }
    return check_buffers_are_drawn(graph, path);
}
