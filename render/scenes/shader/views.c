#include "scenes/shader/views.h"

#include "device/draw.h"

#include <string.h>

// As in shaders/shadertoy/view.frag.
typedef enum { SHOW_BUFFER, SHOW_CUBE, SHOW_DIMMED, SHOW_MARKS } Showing;

static char *view_name(const Pass *pass) {
    return g_strcanon(g_ascii_strdown(pass_name(pass), -1), G_CSET_a_2_z G_CSET_DIGITS "_", '-');
}

void views_declare(const PassGraph *graph, Controls *controls) {
    for (guint i = 0; i + 1 < graph->passes->len; i++) {
        const Pass *pass = graph->passes->pdata[i];
        g_autofree char *name = view_name(pass);
        g_autofree char *help = g_strdup_printf("The red, green and blue of %s", pass_name(pass));
        View *view = controls_add_view(controls, name, help);
        if (view) view->is_supplied = true;
    }
    View *view = controls_add_view(controls, "nan", "NaN in magenta and infinity in yellow, from any pass");
    if (view) view->is_supplied = true;
}

static bool show(const Viewer *viewer, Showing showing, const Texture *source, const Texture *under,
                 Texture *target) {
    Program *program = viewer->program;
    bool is_cube = source->layout.shape == SHAPE_CUBE;
    program_bind(program, "source", is_cube ? NULL : source, SAMPLER_NEAREST);
    program_bind(program, "cube", is_cube ? source : NULL, SAMPLER_NEAREST);
    program_bind(program, "under", under, SAMPLER_NEAREST);
    program_set(program, "showing", is_cube ? SHOW_CUBE : showing);
    program_set(program, "size", target->layout.size.width, target->layout.size.height);
    return draw_run((Draw){.program = program, .target = target});
}

// Each pass's marks go over those of the later ones, so a fault shows as it was where it began.
static bool mark_faults(Viewer *viewer, const Runner *runner, Texture *target) {
    TextureLayout layout = {.label = "marks", .format = TEXELS_RGBA8, .size = target->layout.size};
    Texture **marks = viewer->marks;
    if (!texture_renew(&marks[0], runner->device, layout) ||
        !texture_renew(&marks[1], runner->device, layout) ||
        !show(viewer, SHOW_DIMMED, viewer->raw, NULL, marks[0]))
        return false;
    int latest = 0;
    for (guint i = runner_buffer_count(runner); i-- > 0;) {
        const Texture *buffer = runner_program(runner, i)->pass->target->latest;
        if (buffer->layout.shape == SHAPE_CUBE) continue;
        if (!show(viewer, SHOW_MARKS, buffer, marks[latest], marks[!latest])) return false;
        latest = !latest;
    }
    return show(viewer, SHOW_BUFFER, marks[latest], NULL, target);
}

bool viewer_draw(Viewer *viewer, Runner *runner, const Shot *shot, Texture *target) {
    if (!viewer->program)
        viewer->program = program_builtin(runner->device, (Builtin){.name = "shadertoy/view.frag"});
    TextureLayout layout = {.label = "raw", .format = TEXELS_RGBA32F, .size = target->layout.size};
    Shot raw = *shot;
    raw.is_raw = true;
    if (!viewer->program || !texture_renew(&viewer->raw, runner->device, layout) ||
        !runner_draw(runner, &raw, viewer->raw))
        return false;
    for (guint i = 0; i < runner_buffer_count(runner); i++) {
        const Pass *pass = runner_program(runner, i)->pass;
        g_autofree char *name = view_name(pass);
        if (strcmp(name, runner->scene->choices->view->name) == 0)
            return show(viewer, SHOW_BUFFER, pass->target->latest, NULL, target);
    }
    return mark_faults(viewer, runner, target);
}

void viewer_clear(Viewer *viewer) {
    program_free(viewer->program);
    texture_free(viewer->raw);
    texture_free(viewer->marks[0]);
    texture_free(viewer->marks[1]);
}
