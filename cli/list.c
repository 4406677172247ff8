#include "commands.h"

#include "base/failure.h"
#include "base/words.h"

#include <stdio.h>
#include <string.h>

static void print_summary(const char *name, const Controls *controls) {
    printf("%-10s %5g s  %s\n", name, rational_value(controls->duration),
           controls->summary ? controls->summary : "");
}

static void print_parameter(const Parameter *parameter) {
    g_autoptr(GString) setting = g_string_new(parameter->name), range = g_string_new(parameter->type);
    g_string_append_c(setting, '=');
    parameter_append_value(setting, parameter, parameter->initial);
    if (parameter->max < INT32_MAX && parameter->scalar != SCALAR_BOOL)
        g_string_printf(range, "%g to %g", parameter->min, parameter->max);
    printf("  %-22s %-14s %s\n", setting->str, range->str, parameter->help ? parameter->help : "");
}

static void print_settings(char **settings) {
    const int indent = 12, width = 100;
    for (int column = printf("%*s", indent, ""); *settings; settings++) {
        if (column + (int)strlen(*settings) >= width) column = printf("\n%*s", indent, "") - 1;
        column += printf(" %s", *settings);
    }
    putchar('\n');
}

static void print_controls(const Controls *controls) {
    for (guint i = 0; i < controls->parameters->len; i++) {
        if (i == 0) puts("\nParameters (--set):");
        print_parameter(controls->parameters->pdata[i]);
    }
    for (guint i = 0; i < controls->presets->len; i++) {
        const Preset *preset = controls->presets->pdata[i];
        if (i == 0) puts("\nPresets (--preset):");
        printf("  %-10s %s\n", preset->name, preset->help);
        print_settings(preset->settings);
    }
    for (guint i = 0; i < controls->views->len; i++) {
        const View *view = controls->views->pdata[i];
        if (i == 0) puts("\nViews (--view):");
        printf("  %-10s %s\n", view->name, view->help);
    }
}

static bool list_scenes(void) {
    g_autoptr(GPtrArray) names = scene_builtin_names();
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(Scene) scene = scene_open(&(SceneRequest){
            .name = names->pdata[i], .choices.quality = QUALITY_UNCHOSEN, .only_describes = true});
        if (!scene) return false;
        print_summary(names->pdata[i], scene->controls);
    }
    puts("\n--list SCENE shows a scene's parameters, presets and views.");
    return true;
}

bool command_list(const Options *options) {
    if (options->operands->len == 0) return list_scenes();
    g_autoptr(Scene) scene = options_scene(options);
    if (!scene) return false;
    print_summary(options->operands->pdata[0], scene->controls);
    if (scene->description->len > 0)
        printf("\nPasses and their inputs (--channel):\n%s", scene->description->str);
    print_controls(scene->controls);
    return true;
}

static bool list_opengl_devices(void) {
    int count;
    if (!device_count(&count)) return false;
    for (int device = 0; device < count; device++) {
        g_autoptr(Device) gpu = device_open(device);
        if (gpu) {
            printf("%d  %-8s  %s, OpenGL %s\n", device, gpu->kind == DEVICE_SOFTWARE ? "software" : "gpu",
                   gpu->renderer, gpu->version);
        } else {
            printf("%d  unusable  it offers no OpenGL 4.5 context\n", device);
            g_free(failure_take().message);
        }
    }
    return true;
}

// Each line starts with what --device takes.
bool command_list_devices(const Options *options G_GNUC_UNUSED) {
    bool has_opengl = list_opengl_devices();
    if (!device_has_native()) return has_opengl;
    g_autofree char *absence = failure_take().message;
    if (absence) notice("%s", absence);
    g_autoptr(Device) native = device_open(DEVICE_NATIVE);
    if (native) printf("native  cpu  %s, revision %s\n", native->renderer, native->version);
    return native != NULL;
}
