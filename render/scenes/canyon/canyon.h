// The canyon run: ray-marched rock and a rasterised fighter, which meet in a depth buffer.
#pragma once

#include "scenes/scene.h"

Scene *canyon_open(const SceneRequest *request);
