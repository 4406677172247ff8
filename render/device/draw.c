#include "device/draw.h"

#include "device/engine.h"

bool draw_run(Draw draw) {
    if (draw.viewport.size.width == 0) draw.viewport.size = draw.target->layout.size;
    if (draw.bounds.size.width == 0) draw.bounds.size = draw.target->layout.size;
    return draw.program->device->engine->draw(&draw);
}
