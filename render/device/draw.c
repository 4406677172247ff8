#include "device/draw.h"

#include "device/engine.h"

bool draw_run(Draw draw) { return draw.program->device->engine->draw(&draw); }

void draw_compute(Program *program, int x, int y, int z) {
    program->device->engine->compute(program, (int[]){x, y, z});
}
