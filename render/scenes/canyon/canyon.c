#include "scenes/canyon/canyon.h"

#include "base/failure.h"

Scene *canyon_open(const SceneRequest *request) {
    fail(STATUS_BAD_INPUT, "%s: not built yet", request->name);
    return NULL;
}
