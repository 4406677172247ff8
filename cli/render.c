#include "commands.h"
#include "job.h"

#include "base/failure.h"
#include "output/png_file.h"

bool command_render(const Options *options) {
    Rational time = rational(0, 1);
    if (!options->output) return fail(STATUS_BAD_INPUT, "no output: add -o FILE, or see --help");
    if (!options_time(options, "--t", options->time, &time)) return false;

    g_autoptr(Gpu) gpu = NULL;
    g_autoptr(Job) job = job_open(options);
    if (!job || !(gpu = gpu_open(options->device)) ||
        !job_start(job, gpu, options->depth == 16 ? PIXELS_16 : PIXELS_8))
        return false;
    g_autoptr(Frame) frame = job_render(job, time);
    g_auto(Facts) facts = job_facts(job, &time);
    return frame && png_file_write(options->output, frame, &facts, PNG_QUICK);
}
