// What is drawn in place of missing pictures: see shaders/shadertoy/stand_in.frag.
#include "scenes/shader/channels/kinds.h"

#include "device/draw.h"

// For what is not Shadertoy's own.
static const StockItem any_picture = {.size = {512, 512}, .look = LOOK_PHOTOGRAPH, .colour = {140, 125, 110}};
static const StockItem any_cube = {.size = {256, 256}, .look = LOOK_SKY, .colour = {128, 128, 128}};
static const StockItem any_volume = {.size = {32, 32}, .look = LOOK_NOISE};
static const StockItem any_video = {.size = {640, 360}, .look = LOOK_TEST_CARD};

static const StockItem *item_for(const Channel *channel) {
    if (channel->kind == &stand_in_video) return &any_video;
    if (channel->stock && channel->stock->kind->shape == channel->shape) return channel->stock;
    return channel->shape == SHAPE_CUBE ? &any_cube : channel->shape == SHAPE_3D ? &any_volume : &any_picture;
}

static bool load(Channel *channel, Media *media) {
    const char *title = item_for(channel)->title;
    g_checksum_update(media->sum, (const guchar *)(title ? title : ""), -1);
    return true;
}

static bool draw_layers(const Channel *channel, const Shot *shot) {
    const StockItem *item = item_for(channel);
    Texture *texture = channel->texture;
    Program *program = channel->painter;
    program_set(program, "size", item->size.width, item->size.height);
    program_set(program, "meanColour", item->colour[0] / 255.0, item->colour[1] / 255.0,
                item->colour[2] / 255.0);
    program_set(program, "oneChannel", item->has_one_channel);
    program_set(program, "flips", channel->flips && channel->shape != SHAPE_3D);
    program_set(program, "time", rational_value(shot->time));
    for (int layer = 0; layer < texture->layout.layers; layer++) {
        program_set(program, "layer", layer);
        if (!draw_run((Draw){.program = program, .target = texture, .layer = layer})) return false;
    }
    texture_update_mipmaps(texture);
    return true;
}

static bool update(Channel *channel, Device *device, const Shot *shot) {
    const StockItem *item = item_for(channel);
    if (channel->texture) return item->look != LOOK_TEST_CARD || draw_layers(channel, shot);
    g_autofree char *look = g_strdup_printf("const int LOOK = %d;", item->look);
    channel->painter =
        program_builtin(device, (Builtin){.name = "shadertoy/stand_in.frag", .preamble = look});
    TextureLayout layout = {.format = TEXELS_RGBA8, .size = item->size, .layers = item->size.width};
    return channel->painter && channel_make_texture(channel, device, layout) && draw_layers(channel, shot);
}

static Rational endless(const Channel *channel G_GNUC_UNUSED, Rational rate G_GNUC_UNUSED) {
    return rational(0, 1);
}

const ChannelKind stand_in_picture = {
    .noun = "a generated texture", .hash_number = 11, .load = load, .update = update};
const ChannelKind stand_in_cube = {.noun = "a plain sky", .hash_number = 12, .load = load, .update = update};
const ChannelKind stand_in_volume = {.noun = "noise", .hash_number = 13, .load = load, .update = update};
const ChannelKind stand_in_video = {
    .noun = "a test card", .hash_number = 14, .update = update, .duration = endless};
