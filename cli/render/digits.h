// A small bitmap font, enough to write a time.
#pragma once

#include "image/frame.h"

// A letter's box, in dots, with the space that follows it.
enum { LETTER_WIDTH = 6, LETTER_HEIGHT = 7 };

// Writes `text`, of "0123456789.-s", in white on a PIXELS_8 frame from its top left at (left, top), each dot
// `scale` pixels a side. The text must fit.
void digits_draw(Frame *frame, int left, int top, int scale, const char *text);
