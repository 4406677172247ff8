#include "scenes/shader/channel_option.h"

#include "base/failure.h"
#include "base/words.h"
#include "scenes/shader/channels/files.h"
#include "scenes/shader/channels/kinds.h"

#include <string.h>

enum { MOST_WORDS = 8 };

typedef struct {
    const TargetLayout *pass; // NULL if it names none
    int number;
    const char *name;  // of a sampler, in the place of those two; interned, or NULL
    const char *value; // the file, and any words after commas
} ChannelChoice;

static bool is_cube_word(const char *word) { return g_ascii_strcasecmp(word, "cube") == 0; }

// Cuts the sampler's words off `file`, last first, unless they are part of a file's name. Returns how many.
static int cut_words(char *file, const char *words[MOST_WORDS]) {
    int count = 0;
    for (char *comma;
         count < MOST_WORDS && !g_file_test(file, G_FILE_TEST_EXISTS) && (comma = strrchr(file, ','));) {
        if (!is_cube_word(comma + 1) && !channel_adjust(&(Channel){0}, comma + 1)) break;
        *comma = '\0';
        words[count++] = comma + 1;
    }
    return count;
}

// A file that takes the place of other media keeps its sampler.
static bool replace(Channel *channel, const char *value) {
    if (strcmp(value, "none") == 0) {
        channel_blacken(channel);
        return true;
    }
    g_autofree char *file = g_strdup(value);
    const char *words[MOST_WORDS];
    int count = cut_words(file, words);
    g_autofree char *second_face = cube_face_path(file, 1);
    bool as_cube = channel->shape == SHAPE_CUBE && g_file_test(second_face, G_FILE_TEST_EXISTS);
    for (int i = 0; i < count; i++) as_cube |= is_cube_word(words[i]);

    const Channel before = *channel;
    if (!channel_set_file(channel, file, as_cube)) return false;
    if (channel_holds_media(&before)) {
        channel->sampler = before.sampler;
        channel->chosen = before.chosen;
        channel->flips = before.shape == channel->shape ? before.flips : channel->flips;
        if (!channel->stock) channel->stock = before.stock;
    }
    while (count > 0) channel_adjust(channel, words[--count]);
    return true;
}

static bool apply_to_named_pass(PassGraph *graph, const ChannelChoice *choice) {
    if (choice->pass->kind == TARGET_SOUND && graph->sound) graph = graph->sound;
    Pass *pass = graph_pass_drawing(graph, graph_target(graph, choice->pass));
    if (!pass) return fail(STATUS_BAD_INPUT, "--channel: the scene has no %s", choice->pass->name);
    return replace(&pass->channels[choice->number], choice->value);
}

// It is for every pass that has media or a cube on that channel. The Image takes it too if there is no such pass, or if
// its own channel was given nothing.
static bool apply_to_any_pass(PassGraph *graph, const ChannelChoice *choice) {
    bool applied = false;
    for (guint i = 0; i < graph->passes->len; i++) {
        Channel *channel = &((Pass *)graph->passes->pdata[i])->channels[choice->number];
        if (!channel_holds_media(channel) && channel->shape != SHAPE_CUBE && !graph->shares_inputs) continue;
        if (!replace(channel, choice->value)) return false;
        applied = true;
    }
    Channel *of_image = &graph->image->channels[choice->number];
    return (applied && of_image->kind) || replace(of_image, choice->value);
}

static bool apply_to_sampler(PassGraph *graph, const ChannelChoice *choice) {
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    bool applied = false;
    for (guint i = 0; i < graph->passes->len; i++) {
        Pass *pass = graph->passes->pdata[i];
        for (Channel *channel = pass->channels; channel < pass->channels + MOST_CHANNELS; channel++) {
            char *name = (char *)channel->role.name;
            if (name == choice->name && !replace(channel, choice->value)) return false;
            applied |= name == choice->name;
            if (name && !g_ptr_array_find(others, name, NULL)) g_ptr_array_add(others, name);
        }
    }
    if (applied) return true;
    ChannelChoice numbered = {.value = choice->value};
    if (g_str_has_prefix(choice->name, "iChannel") &&
        channel_parse_number(choice->name + strlen("iChannel"), &numbered.number))
        return apply_to_any_pass(graph, &numbered);
    fail_unknown("sampler", choice->name, others);
    return failure_prefix("--channel");
}

// What stands before the '=' is a number, with a pass's letter before it if any, or a sampler's name.
static bool parse_place(const char *place, ChannelChoice *choice) {
    const TargetLayout *pass = target_lettered(*place);
    if (channel_parse_number(pass ? place + 1 : place, &choice->number)) {
        choice->pass = pass;
        return true;
    }
    choice->name = g_intern_string(place);
    return g_regex_match_simple("^[A-Za-z_][\\w-]*$", place, G_REGEX_RAW, 0);
}

// Adds the choice unless it repeats an earlier one.
static bool parse(const char *text, GArray *choices) {
    const char *equals = strchrnul(text, '=');
    g_autofree char *place = g_strndup(text, equals - text);
    ChannelChoice choice = {.value = equals + 1};
    if (!*equals || !equals[1] || !parse_place(place, &choice))
        return fail(
            STATUS_BAD_INPUT,
            "--channel: '%s' is not N=FILE, with N a sampler's name or from 0 to %d (A0 for a buffer's)",
            text, NUMBERED_CHANNELS - 1);
    for (guint i = 0; i < choices->len; i++) {
        const ChannelChoice *earlier = &g_array_index(choices, ChannelChoice, i);
        if (earlier->pass != choice.pass || earlier->number != choice.number || earlier->name != choice.name)
            continue;
        return strcmp(earlier->value, choice.value) == 0 ||
               fail(STATUS_BAD_INPUT, "--channel: %s is both %s and %s", place, earlier->value, choice.value);
    }
    g_array_append_val(choices, choice);
    return true;
}

// Those that name no pass go first, so the order on the command line never matters. The rest of the order is
// part of a job's identity: the Image, then Buffers D to A, then samplers by name.
static int compare(const void *first, const void *second) {
    const ChannelChoice *a = first, *b = second;
    if (a->name || b->name) return g_strcmp0(a->name, b->name);
    if (a->pass == b->pass) return a->number - b->number;
    if (!a->pass || !b->pass) return a->pass ? 1 : -1;
    return b->pass->letter - a->pass->letter;
}

static void append_choice(GString *arguments, const ChannelChoice *choice) {
    g_autofree char *name = g_path_get_basename(choice->value);
    g_autofree char *word =
        choice->name
            ? g_strconcat(choice->name, "=", name, NULL)
            : g_strdup_printf("%.1s%d=%s", choice->pass ? &choice->pass->letter : "", choice->number, name);
    g_string_append(arguments, " --channel ");
    append_shell_word(arguments, word);
}

bool audio_option_apply(PassGraph *graph, const char *file, GString *arguments) {
    bool applied = false;
    for (guint i = 0; file && i < graph->passes->len; i++) {
        Pass *pass = graph->passes->pdata[i];
        for (Channel *channel = pass->channels; channel < pass->channels + MOST_CHANNELS; channel++) {
            if (channel->kind != &channel_audio) continue;
            channel_set(channel, &channel_audio, g_strdup(file));
            applied = true;
        }
    }
    if (!applied) return false;
    g_autofree char *name = g_path_get_basename(file);
    g_string_append(arguments, " --audio ");
    append_shell_word(arguments, name);
    return true;
}

bool channel_option_apply(PassGraph *graph, const GPtrArray *options, GString *arguments) {
    g_autoptr(GArray) choices = g_array_new(false, false, sizeof(ChannelChoice));
    for (guint i = 0; options && i < options->len; i++)
        if (!parse(options->pdata[i], choices)) return false;
    g_array_sort(choices, compare);
    for (guint i = 0; i < choices->len; i++) {
        const ChannelChoice *choice = &g_array_index(choices, ChannelChoice, i);
        if (!(choice->name   ? apply_to_sampler
              : choice->pass ? apply_to_named_pass
                             : apply_to_any_pass)(graph, choice))
            return false;
        append_choice(arguments, choice);
    }
    return true;
}
