// The OpenGL engine: a 4.5 core context on an EGL device, which needs no display.
#pragma once

#include "device/device.h"

enum { MOST_GL_DEVICES = 64 };

// As devices_configure(), device_count() and device_open().
void gl_configure(void);
bool gl_count(int *count);
Device *gl_open(int choice);

// Has Mesa's own device be llvmpipe from now on, whatever the environment said.
void gl_choose_llvmpipe(void);

// False if there is surely none. It loads no driver, and so is much quicker than trying to open one.
bool gl_may_have_gpu(void);
