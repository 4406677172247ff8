#include "scenes/shader/channel_option.h"

#include "base/failure.h"
#include "base/words.h"
#include "scenes/shader/channels/kinds.h"

#include <string.h>

typedef struct {
    const TargetLayout *pass; // NULL if it names none
    int number;
    const char *file;
} ChannelChoice;

static bool holds_media(const Channel *channel) { return channel->kind && channel->kind->is_media; }

// A picture that takes the place of other media keeps its sampler.
static void replace(Channel *channel, const char *file) {
    if (strcmp(file, "none") == 0) {
        channel_set(channel, &channel_black, NULL);
    } else if (holds_media(channel)) {
        g_free(channel->text);
        channel->text = g_strdup(file);
        channel->kind = &channel_picture;
    } else {
        channel_set(channel, &channel_picture, g_strdup(file));
    }
}

static bool apply_to_named_pass(PassGraph *graph, const ChannelChoice *choice) {
    Pass *pass = graph_pass_drawing(graph, graph_target(graph, choice->pass));
    if (!pass) return fail(STATUS_BAD_INPUT, "--channel: the scene has no %s", choice->pass->name);
    replace(&pass->channels[choice->number], choice->file);
    return true;
}

// It is for every pass that has media on that channel. The Image takes it too if there is no such pass, or if
// its own channel was given nothing.
static void apply_to_any_pass(PassGraph *graph, const ChannelChoice *choice) {
    bool applied = false;
    for (guint i = 0; i < graph->passes->len; i++) {
        Channel *channel = &((Pass *)graph->passes->pdata[i])->channels[choice->number];
        if (!holds_media(channel)) continue;
        replace(channel, choice->file);
        applied = true;
    }
    Channel *of_image = &graph->image->channels[choice->number];
    if (!applied || !of_image->kind) replace(of_image, choice->file);
}

// Adds the choice unless it repeats an earlier one.
static bool parse(const char *text, GArray *choices) {
    const TargetLayout *pass = target_lettered(*text);
    const char *digit = pass ? text + 1 : text;
    if (*digit < '0' || *digit >= '0' + MOST_CHANNELS || digit[1] != '=' || !digit[2])
        return fail(STATUS_BAD_INPUT,
                    "--channel: '%s' is not N=FILE, with N from 0 to 3 (A0 to D3 for a buffer)", text);
    ChannelChoice choice = {.pass = pass, .number = *digit - '0', .file = digit + 2};
    for (guint i = 0; i < choices->len; i++) {
        const ChannelChoice *earlier = &g_array_index(choices, ChannelChoice, i);
        if (earlier->pass != pass || earlier->number != choice.number) continue;
        return strcmp(earlier->file, choice.file) == 0 ||
               fail(STATUS_BAD_INPUT, "--channel: %.*s is both %s and %s", (int)(digit + 1 - text), text,
                    earlier->file, choice.file);
    }
    g_array_append_val(choices, choice);
    return true;
}

// Those that name no pass go first, so the order on the command line never matters. The rest of the order is
// part of a job's identity: the Image, then Buffers D to A.
static int compare(const void *first, const void *second) {
    const ChannelChoice *a = first, *b = second;
    if (a->pass == b->pass) return a->number - b->number;
    if (!a->pass || !b->pass) return a->pass ? 1 : -1;
    return b->pass->letter - a->pass->letter;
}

static void append_choice(GString *arguments, const ChannelChoice *choice) {
    g_autofree char *name = g_path_get_basename(choice->file);
    g_autofree char *word =
        g_strdup_printf("%.1s%d=%s", choice->pass ? &choice->pass->letter : "", choice->number, name);
    g_string_append(arguments, " --channel ");
    append_shell_word(arguments, word);
}

bool channel_option_apply(PassGraph *graph, const GPtrArray *options, GString *arguments) {
    g_autoptr(GArray) choices = g_array_new(false, false, sizeof(ChannelChoice));
    for (guint i = 0; options && i < options->len; i++)
        if (!parse(options->pdata[i], choices)) return false;
    g_array_sort(choices, compare);
    for (guint i = 0; i < choices->len; i++) {
        const ChannelChoice *choice = &g_array_index(choices, ChannelChoice, i);
        if (!choice->pass)
            apply_to_any_pass(graph, choice);
        else if (!apply_to_named_pass(graph, choice))
            return false;
        append_choice(arguments, choice);
    }
    return true;
}
