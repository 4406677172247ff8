#include "scenes/shadertoy/channels.h"

#include "base/failure.h"
#include "base/text_file.h"
#include "base/words.h"
#include "image/read.h"

#include <string.h>

// What stands before the channel's number in --channel, for each slot.
static const char SLOT_LETTERS[] = "ABCDI";
enum { ANY_SLOT = MOST_PASSES };

static bool is_media(const Input *input) {
    return input->kind == INPUT_TEXTURE || input->kind == INPUT_UNAVAILABLE;
}

bool fail_for_channel(const Pass *pass, int channel, const char *why) {
    g_autofree char *name =
        g_strdup_printf("%.*s%d", pass->slot != SLOT_IMAGE, &SLOT_LETTERS[pass->slot], channel);
    return fail(STATUS_BAD_INPUT, "%s, iChannel%d: %s, or give --channel %s=FILE (or %s=none for black)",
                slot_name(pass->slot), channel, why, name, name);
}

// A picture that takes the place of other media keeps its sampler.
static void replace(Input *input, const char *file) {
    if (strcmp(file, "none") == 0) {
        input_set(input, INPUT_NONE, NULL);
    } else if (is_media(input)) {
        g_free(input->text);
        input->text = g_strdup(file);
        input->kind = INPUT_TEXTURE;
    } else {
        input_set(input, INPUT_TEXTURE, g_strdup(file));
    }
}

// With no letter, it is for every pass that has media on that channel, or else for the Image.
static bool apply(Plan *plan, int slot, int channel, const char *file) {
    bool applied = false;
    for (Pass *pass = plan->passes; pass < plan->passes + plan->count; pass++) {
        Input *input = &pass->inputs[channel];
        bool last_resort = pass->slot == SLOT_IMAGE && (!applied || input->kind == INPUT_UNSAID);
        if (slot == ANY_SLOT ? !is_media(input) && !last_resort : slot != pass->slot) continue;
        replace(input, file);
        applied = true;
    }
    return applied || fail(STATUS_BAD_INPUT, "--channel: the scene has no %s", slot_name(slot));
}

static bool parse_choice(const char *choice, const char *files[][CHANNELS]) {
    const char *letter = *choice ? strchr(SLOT_LETTERS, g_ascii_toupper(*choice)) : NULL;
    const char *number = letter ? choice + 1 : choice;
    if (*number < '0' || *number >= '0' + CHANNELS || number[1] != '=' || !number[2])
        return fail(STATUS_BAD_INPUT,
                    "--channel: '%s' is not N=FILE, with N from 0 to 3 (A0 to D3 for a buffer)", choice);
    const char **file = &files[letter ? letter - SLOT_LETTERS : ANY_SLOT][*number - '0'];
    if (*file && strcmp(*file, number + 2) != 0)
        return fail(STATUS_BAD_INPUT, "--channel: %.*s is both %s and %s", (int)(number + 1 - choice), choice,
                    *file, number + 2);
    *file = number + 2;
    return true;
}

// The general ones go first, so the order on the command line never matters.
static bool apply_choices(Plan *plan, const GPtrArray *choices, GString *arguments) {
    const char *files[ANY_SLOT + 1][CHANNELS] = {{0}};
    for (guint i = 0; choices && i < choices->len; i++)
        if (!parse_choice(choices->pdata[i], files)) return false;
    for (int slot = ANY_SLOT; slot >= 0; slot--)
        for (int channel = 0; channel < CHANNELS; channel++) {
            const char *file = files[slot][channel];
            if (!file) continue;
            if (!apply(plan, slot, channel, file)) return false;
            g_autofree char *name = g_path_get_basename(file);
            g_autofree char *choice = g_strdup_printf("%.1s%d=%s", &SLOT_LETTERS[slot], channel, name);
            g_string_append(arguments, " --channel ");
            append_shell_word(arguments, choice);
        }
    return true;
}

static void hash_picture(GChecksum *sum, const Frame *picture) {
    g_autofree char *shape = g_strdup_printf("%dx%d %zu\n", picture->size.width, picture->size.height,
                                             pixel_bytes(picture->format));
    g_checksum_update(sum, (const guchar *)shape, -1);
    g_checksum_update(sum, picture->memory,
                      (gssize)(size_pixels(picture->size) * pixel_bytes(picture->format)));
}

// `loaded` maps resolved paths to pictures, so that each file is decoded and hashed once.
static bool load_texture(Plan *plan, Pass *pass, int channel, GHashTable *loaded, Scene *scene) {
    Input *input = &pass->inputs[channel];
    if (!g_file_test(input->text, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *why = g_strdup_printf("there is no file %s; put a PNG or JPEG there", input->text);
        return fail_for_channel(pass, channel, why);
    }
    g_autofree char *resolved = path_real(input->text);
    if (resolved && (input->picture = g_hash_table_lookup(loaded, resolved))) return true;
    if (!(input->picture = image_read(input->text, NULL)))
        return failure_prefix("%s, iChannel%d", slot_name(pass->slot), channel);
    g_ptr_array_add(plan->pictures, input->picture);
    hash_picture(scene->sources, input->picture);
    if (!resolved) return true;
    g_hash_table_insert(loaded, resolved, input->picture);
    g_ptr_array_add(scene->inputs, g_steal_pointer(&resolved));
    return true;
}

bool channels_resolve(Plan *plan, const GPtrArray *choices, Scene *scene) {
    if (!apply_choices(plan, choices, scene->arguments)) return false;
    plan->pictures = g_ptr_array_new_with_free_func((GDestroyNotify)frame_free);
    g_autoptr(GHashTable) loaded = g_hash_table_new(g_str_hash, g_str_equal);
    for (Pass *pass = plan->passes; pass < plan->passes + plan->count; pass++)
        for (int channel = 0; channel < CHANNELS; channel++) {
            const Input *input = &pass->inputs[channel];
            if (input->kind == INPUT_UNAVAILABLE) return fail_for_channel(pass, channel, input->text);
            if (input->kind == INPUT_TEXTURE && !load_texture(plan, pass, channel, loaded, scene))
                return false;
            if (input->kind <= INPUT_NONE) continue;

            guint picture = 0;
            g_ptr_array_find(plan->pictures, input->picture, &picture);
            g_autofree char *wiring =
                g_strdup_printf("%d %d: %d %d %u %d %d %d\n", pass->slot, channel, input->kind, input->buffer,
                                picture, input->filter, input->repeats, input->flips);
            g_checksum_update(scene->sources, (const guchar *)wiring, -1);
        }
    return true;
}
