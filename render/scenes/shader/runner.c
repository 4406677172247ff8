#include "scenes/shader/runner.h"

bool runner_start(Runner *runner, Size size) {
    runner->frame = -1;
    runner->programs = g_ptr_array_new_with_free_func((GDestroyNotify)pass_program_free);
    for (guint i = 0; i < runner->graph->passes->len; i++) {
        PassProgram *program =
            pass_program_new(runner->graph->passes->pdata[i], runner->scene, runner->device);
        if (!program) {
            runner_clear(runner);
            return false;
        }
        g_ptr_array_add(runner->programs, program);
    }
    runner_program(runner, runner_buffer_count(runner))->shifts = true;
    return graph_start(runner->graph, runner->device, size, values_frozen(runner->scene->choices));
}

void runner_clear(Runner *runner) { g_clear_pointer(&runner->programs, g_ptr_array_unref); }

static bool draw_pass(Runner *runner, PassProgram *program, const Shot *shot, Texture *target) {
    PassDraw draw = {.shot = shot, .target = target, .pointer_scale = runner->pointer_scale};
    bool drawn = pass_program_draw(program, &draw);
    runner->scene->assertion_failed |= program->assertion_failed;
    return drawn;
}

static int settling_frames(const Runner *runner) { return runner->scene->choices->quality.settle; }

static int64_t wanted_frame(const Runner *runner, const Shot *shot) {
    return settling_frames(runner) > 0 ? settling_frames(runner) - 1
                                       : MAX(frame_at(shot->time, shot->rate), -1);
}

// Whether stepping on from the frame that the buffers hold would reach the shot's.
static bool can_continue(const Runner *runner, const Shot *shot) {
    if (runner->frame < 0) return true;
    if (settling_frames(runner) > 0 && !rational_equal(runner->held_time, shot->time)) return false;
    return rational_equal(runner->rate, shot->rate) && runner->frame <= wanted_frame(runner, shot);
}

int64_t runner_backlog(const Runner *runner, const Shot *shot) {
    if (runner_buffer_count(runner) == 0) return 0;
    int64_t frames = wanted_frame(runner, shot) - (can_continue(runner, shot) ? runner->frame : -1);
    return graph_has_feedback(runner->graph) ? frames : MIN(frames, 1);
}

void runner_rewind(Runner *runner) {
    graph_reset(runner->graph);
    runner->frame = -1;
}

// Buffers exist only at whole frames. Under --settle the frames go by while the time stands still.
static Shot at_frame(const Runner *runner, Shot shot, int64_t frame) {
    if (settling_frames(runner) > 0)
        shot.frames_ahead = frame - frame_at(shot.time, shot.rate);
    else
        shot.time = frame_time(frame, shot.rate);
    return scene_shot(runner->scene, shot);
}

// The settling frames are spread over the time that the shutter is open.
static double settling_delay(const Runner *runner, Rational rate) {
    if (settling_frames(runner) == 0) return 0;
    double open_seconds = runner->scene->choices->quality.shutter / 360 / rational_value(rate);
    return open_seconds * ((double)runner->frame + 0.5) / settling_frames(runner);
}

bool runner_redraw(Runner *runner, PassProgram *program, const Shot *shot) {
    const Target *target = program->pass->target;
    if (target->layout.is_cleared && program->pass->translation->discards)
        texture_clear(target->next, (float[4]){0});
    if (!draw_pass(runner, program, shot, target->next)) {
        runner_rewind(runner);
        return false;
    }
    target_swap(program->pass->target);
    return true;
}

bool runner_step(Runner *runner, const Shot *shot) {
    if (!can_continue(runner, shot)) runner_rewind(runner);
    runner->frame = graph_has_feedback(runner->graph) ? runner->frame + 1 : wanted_frame(runner, shot);
    runner->rate = shot->rate;
    runner->held_time = shot->time;
    Shot start = {.time = shot->time, .rate = shot->rate, .delay = settling_delay(runner, shot->rate)};
    Shot whole_frame = at_frame(runner, start, runner->frame);
    for (guint i = 0; i < runner_buffer_count(runner); i++)
        if (!runner_redraw(runner, runner_program(runner, i), &whole_frame)) return false;
    // A GPU would otherwise queue the whole replay, unseen by the progress bar and the timeout.
    if (runner_backlog(runner, shot) > 0) device_finish(runner->device);
    return true;
}

// A buffer that carries nothing from frame to frame is drawn again for each sample that could change it.
static bool resample_buffers(Runner *runner, const Shot *shot) {
    bool differs = shot->delay > 0;
    for (guint i = 0; i < runner_buffer_count(runner); i++) {
        PassProgram *program = runner_program(runner, i);
        differs |= program->shifts;
        if (differs && !program->pass->has_feedback && !runner_redraw(runner, program, shot)) return false;
    }
    return true;
}

bool runner_draw(Runner *runner, const Shot *shot, Texture *target) {
    if (!can_continue(runner, shot)) runner_rewind(runner);
    while (runner_backlog(runner, shot) > 0)
        if (!runner_step(runner, shot)) return false;

    Shot in_step = *shot;
    if (runner_buffer_count(runner) > 0) {
        in_step = at_frame(runner, *shot,
                           settling_frames(runner) > 0 ? runner->frame : frame_at(shot->time, shot->rate));
        if (runner->frame >= 0 && !resample_buffers(runner, &in_step)) return false;
    }
    if (runner->graph->image->translation->discards)
        texture_clear(target, (const float[]){0, 0, 0, !runner->scene->keeps_alpha});
    return draw_pass(runner, runner_program(runner, runner_buffer_count(runner)), &in_step, target);
}
