// For the command-line tests: prints what a PNG or JPEG holds.
//
//     pixel FILE          its size, as WxH
//     pixel FILE X Y      "R G B" of that pixel, from the top left
//     pixel FILE all      every distinct "R G B", once
//     pixel FILE OTHER    "PSNR LARGEST SHARE": decibels, the largest difference, and the percentage of
//                         pixels off by more than 8. It shares no code with the product's own comparison.
#include "base/failure.h"
#include "image/read.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int channel(const Frame *frame, int x, int y, int index) {
    const void *row = frame_row(frame, y);
    return frame->format == PIXELS_16 ? ((const uint16_t *)row)[4 * x + index]
                                      : ((const uint8_t *)row)[4 * x + index];
}

static char *pixel_text(const Frame *frame, int x, int y) {
    return g_strdup_printf("%d %d %d", channel(frame, x, y, 0), channel(frame, x, y, 1),
                           channel(frame, x, y, 2));
}

static void print_distinct(const Frame *frame) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int y = 0; y < frame->size.height; y++)
        for (int x = 0; x < frame->size.width; x++) {
            char *text = pixel_text(frame, x, y);
            if (g_hash_table_add(seen, text)) puts(text);
        }
}

static bool print_difference(const Frame *a, const Frame *b) {
    if (!size_equal(a->size, b->size)) return fail(STATUS_DIFFERENT, "the sizes differ");
    double squares = 0, off = 0, pixels = (double)size_pixels(a->size);
    int largest = 0;
    for (int y = 0; y < a->size.height; y++)
        for (int x = 0; x < a->size.width; x++) {
            int worst = 0;
            for (int i = 0; i < 3; i++) {
                int difference = abs(channel(a, x, y, i) - channel(b, x, y, i));
                squares += (double)difference * difference;
                worst = MAX(worst, difference);
            }
            largest = MAX(largest, worst);
            off += worst > 8;
        }
    printf("%.2f %d %.4f\n", MIN(10 * log10(255 * 255 * 3 * pixels / squares), 999), largest,
           100 * off / pixels);
    return true;
}

static bool run(int argc, char **argv) {
    g_autoptr(Frame) frame = argc > 1 ? image_read(argv[1], NULL) : NULL;
    if (!frame) return fail(STATUS_BAD_INPUT, "usage: pixel FILE [X Y | all | OTHER]");
    if (argc == 2) {
        printf("%dx%d\n", frame->size.width, frame->size.height);
    } else if (argc == 4) {
        g_autofree char *text =
            pixel_text(frame, (int)strtol(argv[2], NULL, 10), (int)strtol(argv[3], NULL, 10));
        puts(text);
    } else if (strcmp(argv[2], "all") == 0) {
        print_distinct(frame);
    } else {
        g_autoptr(Frame) other = image_read(argv[2], NULL);
        return other && print_difference(frame, other);
    }
    return true;
}

int main(int argc, char **argv) { return run(argc, argv) ? STATUS_OK : failure_report(); }
