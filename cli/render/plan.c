#include "plan.h"

#include "shard.h"

#include "base/failure.h"

#include <inttypes.h>

static bool check_options_fit(const Options *options, const Scene *scene, const Format *format,
                              bool sequence) {
    bool splits = sequence || format_can(format, FORMAT_JOINS);
    bool holds_sheet = format_is_picture(format) && format->pixels == PIXELS_8;
    const struct {
        bool broken;
        const char *message;
    } rules[] = {
        {options->time && (options->from || options->to),
         "--t: is one instant, so it does not go with --from or --to"},
        {options->depth && !format_can(format, FORMAT_DEEP), "--depth: is for .png files"},
        {options->codec && !format_can(format, FORMAT_ANY_CODEC),
         "--codec: is for .mp4, .mkv, .mov and .webm files"},
        {options->output_quality >= 0 && !format_can(format, FORMAT_LOSSY),
         "--quality: is for .jpg, .mp4, .mov and .webm files"},
        {options->alpha && !format_can(format, FORMAT_ALPHA),
         "--alpha: is for .png, .exr, .mov, .webm and .mkv files"},
        {options_audio_file(options) && !format->sound_encoder && !scene->hears_audio,
         "--audio: is for .mp4, .mkv, .mov, .webm and .wav files, or a shader with an audio channel"},
        {options->grid && !options->sheet, "--grid: goes only with --sheet"},
        {options->sheet && (sequence || options->depth == 16 || !holds_sheet),
         "--sheet: makes one 8-bit .png or .jpg file"},
        {options->sheet && (options->time || options->resume),
         "--sheet: shows a range, chosen by --from and --to, and takes no --t or --resume"},
        {options->shard && !splits && !format_can(format, FORMAT_STREAMS),
         "--shard: is for sequences, and .mp4, .mkv, .mov and .webm files"},
        {options->resume && !splits && !format_is_picture(format),
         "--resume: is for sequences, and .mp4, .mkv, .mov and .webm files"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        if (rules[i].broken) return fail(STATUS_BAD_INPUT, "%s", rules[i].message);
    return format_check_rate(format, options->rate);
}

static bool choose_instant(RenderPlan *plan, bool one_picture) {
    const Options *options = plan->options;
    plan->instant = rational(0, 1);
    if (!options_time(options, "--t", options->time, &plan->instant)) return false;
    plan->still = one_picture;
    plan->whole = (FrameRange){frame_at(plan->instant, options->rate), 1};
    return true;
}

static bool choose_range(RenderPlan *plan, bool one_picture) {
    const Options *options = plan->options;
    Rational from = rational(0, 1), to = plan->job->scene->controls->duration;
    if (!options_time(options, "--from", options->from, &from) ||
        !options_time(options, "--to", options->to, &to))
        return false;
    plan->whole = frames_between(from, to, options->rate);
    if (plan->whole.count <= 0)
        return fail(STATUS_BAD_INPUT,
                    "no frame starts from %.9g s to before %.9g s%s: --to must be later than --from",
                    rational_value(from), rational_value(to), options->to ? "" : ", where the scene ends");
    return !one_picture || plan->whole.count == 1 ||
           fail(STATUS_BAD_INPUT,
                "%s: %" PRId64
                " frames cannot go into one picture; number them, as in f_%%04d%s, or use --t or --sheet",
                options->output, plan->whole.count, plan->encoding.format->extension);
}

bool render_plan_make(RenderPlan *plan, const Options *options, Job *job) {
    if (!options->output) return fail(STATUS_BAD_INPUT, "no output: add -o FILE, or see --help");
    const Format *format = format_of(options->output);
    if (!format) return false;
    *plan = (RenderPlan){
        .options = options,
        .job = job,
        .encoding = {.format = format,
                     .codec = options->codec,
                     .quality = options->output_quality,
                     .size = options->size,
                     .rate = options->rate,
                     .has_alpha = options->alpha},
    };
    if (format_is_picture(format) && !numbering_parse(options->output, &plan->numbering)) return false;
    bool sequence = plan->numbering.digits > 0;
    if (!check_options_fit(options, job->scene, format, sequence)) return false;
    if (format->sound_encoder && !job_open_sound(job)) return false;
    plan->encoding.sound = job->sound;
    if (format->sound_encoder && !format->encoder && !job->sound)
        return fail(STATUS_BAD_INPUT, "%s: the scene has no Sound pass and no audio channel",
                    options->output);

    bool one_picture = format_is_picture(format) && !sequence && !options->sheet;
    bool one_instant = options->time || (one_picture && !options->from && !options->to);
    if (!(one_instant ? choose_instant : choose_range)(plan, one_picture)) return false;
    plan->frames = plan->whole;
    return !options->shard || shard_parse(options->shard, plan->whole, &plan->frames);
}

Rational render_plan_time(const RenderPlan *plan, int64_t number) {
    return plan->still ? plan->instant : frame_time(number, plan->encoding.rate);
}

Stamp render_plan_stamp(const RenderPlan *plan) {
    return (Stamp){.facts = job_facts(plan->job, NULL),
                   .rate = plan->encoding.rate,
                   .frames = plan->frames,
                   .whole = plan->whole};
}
