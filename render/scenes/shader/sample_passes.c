#include "scenes/shader/sample_passes.h"

#include "base/failure.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_REPLAY = 30, LATER_SECOND = 8, MOST_DOUBLINGS = 4 };
// Shares of the mismatch that must be left, after one more pass is moved, and after all that help are.
static const double HELPS = 0.9, EXPLAINS = 0.5;

typedef struct {
    Runner *runner;
    Texture *target;
    Shot shot;       // with the offset
    Frame *unmoved;  // the picture without it
    double contrast; // its mismatch, which is what a pass that moves nothing leaves
} Trial;

static void trial_clear(Trial *trial) { frame_free(trial->unmoved); }
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

static Frame *draw(const Trial *trial, const Shot *shot) {
    g_autoptr(Frame) picture = frame_new(trial->target->layout.size, PIXELS_16);
    bool drawn = picture && runner_draw(trial->runner, shot, trial->target) &&
                 texture_read(trial->target, picture->memory);
    return drawn ? g_steal_pointer(&picture) : NULL;
}

// How far a picture is from the unmoved one, moved by the whole offset.
static double mismatch(const Trial *trial, const Frame *picture) {
    int offset = (int)trial->shot.offset_x;
    double sum = 0;
    for (int y = offset; y < picture->size.height; y++) {
        const uint16_t *got = (const uint16_t *)frame_row(picture, y);
        const uint16_t *wanted = (const uint16_t *)frame_row(trial->unmoved, y - offset) + 4L * offset;
        for (int i = 0; i < 4 * (picture->size.width - offset); i++) sum += abs(got[i] - wanted[i]);
    }
    return sum;
}

// NaN after a failure.
static double try_offset(const Trial *trial) {
    g_autoptr(Frame) picture = draw(trial, &trial->shot);
    return picture ? mismatch(trial, picture) : NAN;
}

// Keeps the time at which the picture has more to tell, since many start black.
static bool consider_frame(Trial *trial, int64_t frame, Rational rate) {
    const Scene *scene = trial->runner->scene;
    Shot shot = scene_shot(scene, (Shot){.time = frame_time(frame, rate), .rate = rate});
    g_auto(Trial) other = {.runner = trial->runner, .target = trial->target, .shot = shot};
    if (!(other.unmoved = draw(trial, &shot))) return false;
    Size size = other.unmoved->size;
    other.shot.offset_x = other.shot.offset_y = MAX(2, MIN(size.width, size.height) / 64);
    other.contrast = mismatch(&other, other.unmoved);
    if (trial->unmoved && other.contrast <= trial->contrast) return true;
    Trial better = other;
    other = *trial;
    *trial = better;
    return true;
}

// Moves each buffer in turn, and leaves it moved if that helps. Feedback is drawn once more for that, and put back.
static double move_buffers(const Trial *trial, bool with_feedback) {
    Runner *runner = trial->runner;
    double left = trial->contrast;
    for (guint i = 0; i < runner_buffer_count(runner) && left > 0; i++) {
        PassProgram *program = runner_program(runner, i);
        Target *target = program->pass->target;
        if (program->pass->has_feedback != with_feedback || target->layout.kind != TARGET_BUFFER) continue;
        program->shifts = true;
        if (with_feedback && !runner_redraw(runner, program, &trial->shot)) return NAN;
        double now = try_offset(trial);
        if (isnan(now)) return NAN;
        bool helps = now < HELPS * left;
        if (helps) left = now;
        if (with_feedback) target_swap(target);
        // A pass that is no longer moved is drawn no more, so it must be left as it was.
        program->shifts = helps && !with_feedback;
        if (!helps && !with_feedback && !runner_redraw(runner, program, &trial->shot)) return NAN;
    }
    return left;
}

static bool refuse(const char *why) {
    return fail(
        STATUS_BAD_INPUT,
        "--samples and --shutter would change nothing, since %s; leave them out, and use --settle N to let a "
        "path tracer converge, or render at a larger --size and scale that down",
        why);
}

static bool any_sample_reads_time(const Runner *runner) {
    for (guint i = 0; i < runner->programs->len; i++) {
        const PassProgram *program = runner_program(runner, i);
        bool moves = uniform_table_reads_time(program->uniforms) ||
                     uniform_table_find_animated(program->uniforms, runner->scene->choices);
        if (moves && !program->pass->has_feedback) return true;
    }
    return false;
}

static bool run_trial(Trial *trial, Rational rate) {
    Runner *runner = trial->runner;
    PassProgram *image = runner_program(runner, runner_buffer_count(runner));
    bool has_feedback = graph_has_feedback(runner->graph);
    image->shifts = false;
    int64_t frame = CLAMP(frame_at(rational(1, 1), rate), 1, LONGEST_REPLAY);
    if (!consider_frame(trial, frame, rate)) return false;
    if (!has_feedback) frame = frame_at(rational(LATER_SECOND, 1), rate);
    if (!has_feedback && !consider_frame(trial, frame, rate)) return false;
    for (int i = 1; i <= MOST_DOUBLINGS && trial->contrast == 0; i++)
        if (!consider_frame(trial, frame << i, rate)) return false;

    double left = move_buffers(trial, false);
    if (isnan(left) || left < EXPLAINS * trial->contrast) return !isnan(left);
    for (guint i = 0; i < runner_buffer_count(runner); i++) runner_program(runner, i)->shifts = false;
    left = move_buffers(trial, true);
    image->shifts = true;
    return !isnan(left) &&
           (left >= EXPLAINS * trial->contrast || refuse("the picture comes from a buffer with feedback"));
}

bool sample_passes_choose(Runner *runner, Size size, Rational rate) {
    const Quality *quality = &runner->scene->choices->quality;
    if (quality->samples == 1 || runner_buffer_count(runner) == 0) return true;
    g_autoptr(Texture) target =
        texture_new(runner->device, (TextureLayout){.label = "trial", .format = TEXELS_RGBA16, .size = size});
    g_auto(Trial) trial = {.runner = runner, .target = target};
    if (!target || !run_trial(&trial, rate)) return false;

    runner_rewind(runner);
    runner->scene->assertion_failed = false;
    for (guint i = 0; i < runner->programs->len; i++) runner_program(runner, i)->assertion_failed = false;
    return quality->shutter == 0 || quality->settle > 0 || !graph_has_feedback(runner->graph) ||
           any_sample_reads_time(runner) ||
           fail(
               STATUS_BAD_INPUT,
               "--shutter would blur nothing, since all that moves is in buffers with feedback; use --samples alone, "
               "or render at a higher --fps and blend the frames");
}
