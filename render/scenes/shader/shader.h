// Scenes that are shader files: a user's own, and the built-in ones other than the canyon.
#pragma once

#include "scenes/scene.h"

// A built-in one is shaders/NAME/NAME.glsl.
Scene *shader_open(const SceneRequest *request, bool builtin);
