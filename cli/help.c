#include "commands.h"

#include <stdio.h>

static const char USAGE[] = "Usage: canyon-render [SCENE] [OPTION]... -o FILE\n"
                            "       canyon-render --check [DIR] [--update] [--report DIR]\n"
                            "       canyon-render --diff A.png B.png [-o HEATMAP.png]\n"
                            "       canyon-render --join PART... -o FILE\n"
                            "Renders any instant of a ray-marched scene, with no display or GPU needed.\n"
                            "SCENE is canyon (default), cathedral, primer, a shader or a Shadertoy export.\n";

static const char EXAMPLES[] =
    "\nExamples:\n"
    "  canyon-render --t 11.5 -o f.png                 one frame\n"
    "  canyon-render my.glsl --to 2 -o my.mp4          your shader, as a video\n"
    "  canyon-render --check golden --report report    compare with golden frames\n"
    "\nExit codes: 0 success, 1 pictures differ, 2 bad usage or input, 3 the device or\n"
    "the disk failed. See canyon-render(1) for the rest.\n";

bool command_help(const Options *options G_GNUC_UNUSED) {
    fputs(USAGE, stdout);
    for (const Option *option = option_table; option->name; option++) {
        if (option->heading) printf("\n%s:\n", option->heading);
        if (!option->help) continue;
        g_autoptr(GString) form = g_string_new(NULL);
        if (option->letter) g_string_printf(form, "-%c, ", option->letter);
        g_string_append_printf(form, "--%s %s", option->name, option->argument ? option->argument : "");
        printf("  %-19s %s\n", form->str, option->help);
    }
    fputs(EXAMPLES, stdout);
    return true;
}

bool command_version(const Options *options G_GNUC_UNUSED) {
    puts("canyon-render " VERSION);
    return true;
}
