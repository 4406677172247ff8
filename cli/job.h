// A scene at a size and a rate, ready to give any of its frames: what rendering and checking share.
#pragma once

#include "device_choice.h"
#include "open_devices.h"

#include "film/film.h"
#include "film/probe.h"
#include "image/facts.h"

typedef struct {
    const Options *options; // borrowed
    Scene *scene;
    Size size;            // may be changed until the job is started
    DeviceThread *device; // borrowed, once started
    Sound *sound;         // NULL unless job_open_sound() found any
    char *sound_hash;
    bool sound_is_drawn; // so the job must be started for it

    // What the device's thread works with. It is here, not on a stack, because that thread may outlast a call.
    PixelFormat format;
    Film *film;
    bool was_refused; // by the device that it was last started on
    Shot shot;
    Frame *frame;
    double sound_seconds, probed[2];
    GArray *readings;
} Job;

// Needs no device.
Job *job_open(const Options *options);

// For an output that holds sound: that of --audio, or else the Sound pass's, or else an audio channel's.
bool job_open_sound(Job *job);

// Starts it on the chosen device or, if that refuses it, on the fallback. Free a started job before the devices
// are closed. After a timeout, neither is of any more use.
bool job_start(Job *job, OpenDevices *devices, DeviceChoice choice, PixelFormat format);
void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

// Draws the job's sound from time 0 until `seconds`, or decodes it, so that no fault in it can end a long render.
bool job_prepare_sound(Job *job, double seconds);

// The frame that starts at `time`. A scene with feedback is first replayed up to it, with progress shown.
Frame *job_render(Job *job, Rational time);

// A Reading of each pass, at these shares of the picture. They last as long as the job, which is probed only once.
const GArray *job_probe(Job *job, Rational time, double across, double up);

// The facts of the frame at `time`, or of the whole job if that is NULL. Before the job is started, they
// lack the renderer and the driver.
Facts job_facts(const Job *job, const Rational *time);
