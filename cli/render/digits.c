#include "digits.h"

#include <string.h>

static const char letters[] = "0123456789.-s";

static const char *const font[LETTER_HEIGHT] = {
    " ###    #    ###   ###     #  #####   ##  #####  ###   ###                    ",
    "#   #  ##   #   # #   #   ##  #      #        # #   # #   #                   ",
    "#   #   #       #     #  # #  ####  #        #  #   # #   #              #### ",
    "#   #   #      #    ##  #  #      # ####    #    ###   ####       ##### #     ",
    "#   #   #     #       # #####     # #   #  #    #   #     #              ###  ",
    "#   #   #    #    #   #    #  #   # #   #  #    #   #    #   ##             # ",
    " ###   ###  #####  ###     #   ###   ###   #     ###   ##    ##         ####  ",
};

void digits_draw(Frame *frame, int left, int top, int scale, const char *text) {
    for (; *text; text++, left += LETTER_WIDTH * scale) {
        ptrdiff_t column = LETTER_WIDTH * (strchr(letters, *text) - letters);
        for (int y = 0; y < LETTER_HEIGHT * scale; y++) {
            uint32_t *row = (uint32_t *)frame_row(frame, top + y) + left;
            for (int x = 0; x < LETTER_WIDTH * scale; x++)
                if (font[y / scale][column + x / scale] == '#') row[x] = UINT32_MAX;
        }
    }
}
