// From a scene to a frame: draw its samples, average them in linear light, bloom and grade, read back.
#pragma once

#include "image/frame.h"
#include "scenes/scene.h"

typedef struct Film Film;

// The size at which the scene is drawn, for a frame of `size`.
Size film_drawn_size(const Scene *scene, Size size);

// Fails, naming a size that would do, if the scene at `size` is more than this machine's memory can hold.
// It needs no device.
bool film_check_fit(const Scene *scene, Size size, PixelFormat format);

// Starts the scene, which the film borrows.
Film *film_new(Device *device, Scene *scene, Size size, PixelFormat format);
void film_free(Film *film);

// The frame that starts at `time`. The scene has no backlog for it.
Frame *film_expose(Film *film, Rational time, Rational rate);
