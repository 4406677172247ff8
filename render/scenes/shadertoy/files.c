#include "scenes/shadertoy/files.h"

#include "base/directives.h"
#include "base/failure.h"
#include "base/text_file.h"

#include <string.h>

typedef struct {
    int slot;
    char *path;
    Origin origin;
} BufferFile;

typedef struct {
    Pass *pass;
    GArray *buffers; // the BufferFiles named so far
} Reader;

static void buffer_file_clear(void *item) { g_free(((BufferFile *)item)->path); }

static bool is_one_of(const char *word, const char *letters) {
    return *word && !word[1] && strchr(letters, *word);
}

// Prose seldom has a word with an extension.
static bool looks_like_file(const char *word) {
    const char *dot = strrchr(word, '.');
    return dot && dot > word && g_ascii_isalpha(dot[1]) && g_ascii_isalnum(dot[2]);
}

static bool read_buffer(Reader *reader, char **words, Origin origin) {
    if (strlen(words[0]) != 1 || !looks_like_file(words[1])) return true;
    if (!is_one_of(words[0], "ABCD") || words[2])
        return fail(STATUS_BAD_INPUT, "a buffer is written as a letter from A to D and one file");
    if (reader->pass->slot != SLOT_IMAGE)
        return fail(STATUS_BAD_INPUT, "buffers are named in the Image's file, not in a buffer's");
    BufferFile file = {*words[0] - 'A', path_beside(origin.file, words[1]), origin};
    g_array_append_val(reader->buffers, file);
    return true;
}

static bool read_channel(Reader *reader, char **words, Origin origin) {
    const char *source = words[1];
    InputKind kind = is_one_of(source, "ABCD")                     ? INPUT_BUFFER
                     : g_ascii_strcasecmp(source, "keyboard") == 0 ? INPUT_KEYBOARD
                     : g_ascii_strcasecmp(source, "none") == 0     ? INPUT_NONE
                     : looks_like_file(source)                     ? INPUT_TEXTURE
                                                                   : INPUT_UNSAID;
    if (!is_one_of(words[0], G_CSET_DIGITS) || kind == INPUT_UNSAID) return true;
    if (!is_one_of(words[0], "0123")) return fail(STATUS_BAD_INPUT, "the channels are 0 to 3");
    Input *input = &reader->pass->inputs[*words[0] - '0'];
    if (input->kind != INPUT_UNSAID) return fail(STATUS_BAD_INPUT, "channel %s is given twice", words[0]);
    input_set(input, kind, kind == INPUT_TEXTURE ? path_beside(origin.file, source) : NULL);
    if (kind == INPUT_BUFFER) input->buffer = *source - 'A';
    for (char **word = words + 2; *word; word++)
        if (!input_adjust(input, *word))
            return fail(STATUS_BAD_INPUT,
                        "'%s' is not nearest, linear, mipmap, clamp, repeat, flip or noflip", *word);
    return true;
}

static bool read_directive(const char *keyword, const char *rest, Origin origin, void *reader) {
    bool is_buffer = strcmp(keyword, "buffer") == 0;
    if (!is_buffer && strcmp(keyword, "channel") != 0) return true;
    g_auto(GStrv) words = NULL;
    int count;
    if (!g_shell_parse_argv(rest, &count, &words, NULL) || count < 2) return true;
    return (is_buffer ? read_buffer : read_channel)(reader, words, origin);
}

static bool add_code(Pass *pass, const char *path, bool builtin) {
    if (builtin) return source_add_builtin(pass->source, path + strlen("shaders/"));
    if (!source_add_file(pass->source, path)) return false;
    return pass->source->text->len > 0 || fail(STATUS_BAD_INPUT, "%s: the file is empty", path);
}

static bool check_buffers_exist(const Plan *plan, const char *path) {
    bool drawn[MOST_PASSES] = {0};
    for (int i = 0; i < plan->count; i++) drawn[plan->passes[i].slot] = true;
    for (int i = 0; i < plan->count * CHANNELS; i++) {
        const Input *input = &plan->passes[i / CHANNELS].inputs[i % CHANNELS];
        if (input->kind == INPUT_BUFFER && !drawn[input->buffer])
            return fail(STATUS_BAD_INPUT, "%s: %s is read, but nothing draws it; add '//! buffer %c FILE'",
                        path, slot_name(input->buffer), 'A' + input->buffer);
    }
    return true;
}

bool files_read(const char *path, bool builtin, Plan *plan, Controls *controls) {
    g_autoptr(GHashTable) seen = directives_seen_new();
    g_autoptr(GArray) buffers = g_array_new(false, false, sizeof(BufferFile));
    g_array_set_clear_func(buffers, buffer_file_clear);
    Reader reader = {plan_add_pass(plan, SLOT_IMAGE), buffers};
    if (!add_code(reader.pass, path, builtin) ||
        !directives_read_more(reader.pass->source, controls, seen, read_directive, &reader))
        return false;
    for (guint i = 0; i < buffers->len; i++) {
        const BufferFile *file = &g_array_index(buffers, BufferFile, i);
        if (!(reader.pass = plan_add_pass(plan, file->slot)) || !add_code(reader.pass, file->path, builtin))
            return failure_locate(file->origin.file, file->origin.line);
        if (!directives_read_more(reader.pass->source, controls, seen, read_directive, &reader)) return false;
    }
    return check_buffers_exist(plan, path);
}
