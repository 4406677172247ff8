#include "glossary.h"

#include "template.h"

static const struct {
    const char *name, *meaning;
} limits[] = {
    {"psnr", "Overall likeness, in decibels. Higher is closer, and equal pictures score infinity."},
    {"max", "The largest difference in any pixel, in levels from 0 to 255."},
    {"off", "The share of pixels that differ by more than 2 levels of 255, which is more than rounding."},
    {"blot", "A solid patch changed. It counts the pixels that are off in the worst 5×5 square."},
    {"streak", "A line or an edge changed. It counts the pixels that differ by more than 32 levels in the "
               "worst 16×16 square."},
    {"speck",
     "A dot, such as a star, came or went on a calm background. It counts such pixels, less the few that a noisy picture has by chance."},
    {"noise", "Many pixels changed faintly, like grain. It is the average difference, with none counted as "
              "more than 2 levels."},
    {"drift", "An area became lighter, darker or tinted. It is the average shift in the worst 16×16 square, "
              "with none counted as more than 2 levels."},
};

void glossary_append(GString *html, const char *figures) {
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        g_autofree char *broken = g_strdup_printf("\\b%s \\S+ [<>] ", limits[i].name); // "blot 25 > 12"
        if (figures && !g_regex_match_simple(broken, figures, G_REGEX_RAW, 0)) continue;
        const Slot slots[] = {
            {.name = "name", .text = limits[i].name}, {.name = "meaning", .text = limits[i].meaning}, {0}};
        template_fill(html, "<dt>{{name}}</dt><dd>{{meaning}}</dd>", slots);
    }
}
