#include "scenes/shader/channels/stock.h"

#include "scenes/shader/channels/kinds.h"

#include <string.h>

// clang-format off
static const StockItem items[] = {
    {"0c7bf5fe9462", "Gray Noise Medium", &channel_picture, {256, 256}, .look = LOOK_NOISE, .has_one_channel = true},
    {"52d2a8f514c4", "Abstract 1", &channel_picture, {1024, 1024}, LOOK_PHOTOGRAPH, .colour = {62, 70, 54}},
    {"bd6464771e47", "Abstract 2", &channel_picture, {512, 512}, LOOK_PHOTOGRAPH, .colour = {122, 102, 78}},
    {"8979352a182b", "Abstract 3", &channel_picture, {1024, 1024}, LOOK_PHOTOGRAPH, .colour = {130, 118, 105}},
    {"85a6d68622b3", "Bayer", &channel_picture, {8, 8}, .look = LOOK_BAYER, .has_one_channel = true},
    {"cb49c003b454", "Blue Noise", &channel_picture, {1024, 1024}, .look = LOOK_BLUE_NOISE},
    {"08b42b43ae9d", "Font 1", &channel_picture, {1024, 1024}, .look = LOOK_FONT},
    {"0a40562379b6", "Gray Noise Small", &channel_picture, {64, 64}, .look = LOOK_NOISE, .has_one_channel = true},
    {"fb918796edc3", "Lichen", &channel_picture, {1024, 1024}, LOOK_PHOTOGRAPH, .colour = {79, 85, 79}},
    {"8de3a3924cb9", "London", &channel_picture, {512, 512}, LOOK_PHOTOGRAPH, .colour = {146, 135, 122}},
    {"cbcbb5a6cfb5", "Nyancat", &channel_picture, {256, 32}, LOOK_SPRITE, .colour = {218, 203, 212}},
    {"cd4c518bc6ef", "Organic 1", &channel_picture, {1024, 1024}, LOOK_PHOTOGRAPH, .colour = {142, 122, 89}},
    {"92d7758c402f", "Organic 2", &channel_picture, {1024, 1024}, LOOK_PHOTOGRAPH, .colour = {104, 69, 50}},
    {"79520a3d3a0f", "Organic 3", &channel_picture, {1024, 1024}, LOOK_PHOTOGRAPH, .colour = {116, 113, 109}},
    {"3871e838723d", "Organic 4", &channel_picture, {1024, 1024}, LOOK_PHOTOGRAPH, .colour = {148, 117, 104}},
    {"ad56fba948df", "Pebbles", &channel_picture, {512, 512}, LOOK_PHOTOGRAPH, .colour = {94, 94, 94}, .has_one_channel = true},
    {"f735bee5b64e", "RGBA Noise Medium", &channel_picture, {256, 256}, .look = LOOK_LAYERED_NOISE},
    {"3083c722c0c7", "RGBA Noise Small", &channel_picture, {64, 64}, .look = LOOK_NOISE},
    {"10eb4fe0ac8a", "Rock Tiles", &channel_picture, {512, 512}, LOOK_PHOTOGRAPH, .colour = {153, 127, 114}},
    {"95b90082f799", "Rusty Metal", &channel_picture, {512, 512}, LOOK_PHOTOGRAPH, .colour = {120, 118, 123}},
    {"e6e5631ce123", "Stars", &channel_picture, {512, 512}, LOOK_PHOTOGRAPH, .colour = {85, 65, 48}},
    {"1f7dca9c22f3", "Wood", &channel_picture, {1024, 1024}, LOOK_PHOTOGRAPH, .colour = {147, 79, 40}},
    {"94284d43be78", "Forest", &channel_cube, {256, 256}, LOOK_SKY, .colour = {100, 98, 90}},
    {"0681c014f6c8", "Forest Blurred", &channel_cube, {64, 64}, LOOK_SKY, .colour = {152, 150, 144}},
    {"488bd40303a2", "St Peter's", &channel_cube, {256, 256}, LOOK_SKY, .colour = {142, 93, 79}},
    {"550a8cce1bf4", "St Peter's Blurred", &channel_cube, {64, 64}, LOOK_SKY, .colour = {163, 118, 105}},
    {"585f9546c092", "Uffizi", &channel_cube, {512, 512}, LOOK_SKY, .colour = {130, 125, 127}},
    {"793a105653fb", "Uffizi Blurred", &channel_cube, {64, 64}, LOOK_SKY, .colour = {79, 74, 76}},
    {"27012b4eadd0", "Grey Noise3D", &channel_volume, {32, 32}, .look = LOOK_NOISE, .has_one_channel = true},
    {"aea6b99da1d5", "RGBA Noise3D", &channel_volume, {32, 32}, .look = LOOK_NOISE},
    {"e81e818ac76a", "Britney Spears", .kind = &channel_video},
    {"c3a071ecf273", "Google clip", .kind = &channel_video},
    {"35c87bcb8d7a", "Van Damme", .kind = &channel_video},
    {"3405e48f7481", "archive.org film", .kind = &channel_video},
    {"a6a1cf7a09ad", "8-bit-mentality", .kind = &channel_audio},
    {"3c33c415862b", "Electronebulae", .kind = &channel_audio},
    {"29de534ed5e4", "Experiment", .kind = &channel_audio},
    {"48e2d9ef22ca", "Most-Geometric-Person", .kind = &channel_audio},
    {"d96b229eeb7a", "Tropical-Beeper", .kind = &channel_audio},
    {"894a09f482fb", "X-TrackTure", .kind = &channel_audio},
    {"ec8a6ea755d3", "ourpithyator", .kind = &channel_audio},
};
// clang-format on
static const StockItem *const gray_noise = &items[0];

const StockItem *stock_find(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    for (size_t i = 0; i < G_N_ELEMENTS(items); i++)
        if (g_str_has_prefix(name, items[i].name_start)) return &items[i];
    return NULL;
}

bool stock_can_be_made(const StockItem *item) { return item == gray_noise; }

// Its texels are bits of Microsoft's rand(), from the seed 1234.
Frame *stock_make_gray_noise(void) {
    Frame *picture = frame_new(gray_noise->size, PIXELS_8);
    uint32_t state = 1234;
    for (int y = 0; picture && y < picture->size.height; y++)
        for (ptrdiff_t x = 0; x < picture->size.width; x++) {
            state = 214013 * state + 2531011;
            uint8_t grey = state >> 20 & UINT8_MAX;
            memcpy(frame_row(picture, y) + 4 * x, (uint8_t[]){grey, grey, grey, UINT8_MAX}, 4);
        }
    return picture;
}
