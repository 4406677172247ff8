// --describe TOPIC prints what the option table and the scenes know, for the man page and for the shells'
// completions, so that neither says it a second time. It is not for users, and may change.
#include "commands.h"

#include "base/failure.h"

#include <stdio.h>
#include <string.h>

static void print_manual_options(void) {
    for (const Option *option = option_table; option->name; option++) {
        if (option->heading) printf("## %s\n\n", option->heading);
        if (!option->help) continue;
        if (option->letter) printf("*-%c*, ", option->letter);
        printf("*--%s*", option->name);
        if (option->argument) printf(" _%s_", option->argument);
        printf("\n\t%s\n\n", option->help);
    }
}

// Completions are lines of a word, a tab and its help.
static void print_options(void) {
    for (const Option *option = option_table; option->name; option++)
        if (option->help) printf("--%s\t%s\n", option->name, option->help);
}

static void print_scenes(void) {
    g_autoptr(GPtrArray) names = scene_builtin_names();
    for (guint i = 0; i < names->len; i++) printf("%s\tbuilt-in scene\n", (char *)names->pdata[i]);
}

static void print_values(const char *option, const Controls *controls) {
    for (guint i = 0; strcmp(option, "--set") == 0 && i < controls->parameters->len; i++) {
        const Parameter *parameter = controls->parameters->pdata[i];
        printf("%s=\t%s\n", parameter->name, parameter->help ? parameter->help : parameter->type);
    }
    for (guint i = 0; strcmp(option, "--preset") == 0 && i < controls->presets->len; i++) {
        const Preset *preset = controls->presets->pdata[i];
        printf("%s\t%s\n", preset->name, preset->help);
    }
    for (guint i = 0; strcmp(option, "--view") == 0 && i < controls->views->len; i++) {
        const View *view = controls->views->pdata[i];
        printf("%s\t%s\n", view->name, view->help);
    }
    if (strcmp(option, "--device") == 0)
        puts(
            "auto\ta GPU if there is one, or else native\nnative\tthe CPU, with the same bytes on every machine\n"
            "software\tthe CPU, through OpenGL\ngpu\tthe first GPU");
}

static bool takes_argument(const char *word) {
    for (const Option *option = option_table; option->name && word[0] == '-'; option++)
        if (word[1] == '-' ? strcmp(word + 2, option->name) == 0
                           : word[1] && word[1] == option->letter && !word[2])
            return option->argument != NULL;
    return false;
}

// `words` are those typed so far, the last being the one to complete. The shell adds file names.
static bool print_completions(const GPtrArray *words) {
    const char *scene_name = "canyon", *open_option = NULL;
    for (guint i = 0; i + 1 < words->len; i++) {
        const char *word = words->pdata[i];
        if (strcmp(word, "=") == 0) { // bash splits NAME=VALUE in three
            i++;
            open_option = i + 1 < words->len ? NULL : word;
            continue;
        }
        if (!open_option && word[0] != '-') scene_name = word;
        open_option = !open_option && takes_argument(word) ? word : NULL;
    }
    if (!open_option) {
        bool dashed = words->len > 0 && *(char *)words->pdata[words->len - 1] == '-';
        (dashed ? print_options : print_scenes)();
        return true;
    }
    g_autoptr(Scene) scene = scene_open(
        &(SceneRequest){.name = scene_name, .choices.quality = QUALITY_UNCHOSEN, .only_describes = true});
    if (scene) print_values(open_option, scene->controls);
    return scene != NULL;
}

bool command_describe(const Options *options) {
    if (strcmp(options->topic, "completions") == 0) return print_completions(options->operands);
    if (strcmp(options->topic, "manual") != 0)
        return fail(STATUS_BAD_INPUT, "--describe: '%s' is not manual or completions", options->topic);
    print_manual_options();
    return true;
}
