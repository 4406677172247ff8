// Finding a scene by its name. Only this knows all of the implementations of scene.h.
#pragma once

#include "scenes/scene.h"

// Reads the scene and applies the choices. This needs no device, so bad input is found before any is opened.
Scene *scene_open(const SceneRequest *request);

// The canyon, and each NAME with a shaders/NAME/NAME.glsl. The caller unrefs the array.
GPtrArray *scene_builtin_names(void);
