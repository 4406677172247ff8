// What an engine implements, and what it sees of a program. Its own device and texture structs start with a
// Device and a Texture.
#pragma once

#include "device/draw.h"

typedef union {
    float number;
    uint32_t bits;
} Word;

typedef struct {
    Scalar scalar;
    int components; // 0 for a sampler or an image
    int index;      // of its first word, or of its binding
    int location;   // these two are the engine's own
    unsigned type;
} UniformSlot;

typedef struct {
    const Texture *texture;
    Sampler sampler;
} TextureBinding;

struct Program {
    Device *device;
    GHashTable *uniforms; // a UniformSlot for each name, such as "lights[1].colour"
    GArray *words;        // the values of all of them, in the order declared
    GArray *bindings;     // a TextureBinding for each sampler and image, likewise
    void *code;           // the engine's
};

// For program_compile(): adds a uniform that the program reads, and gives the slot its index.
void program_declare(Program *program, const char *name, UniformSlot slot);

// Each has the contract of the function that calls it.
typedef struct Engine {
    void (*close)(Device *device);
    void (*finish)(Device *device);
    bool (*check)(Device *device);

    Texture *(*texture_new)(Texture description);
    void (*texture_free)(Texture *texture);
    void (*texture_write)(Texture *texture, int layer, Texels texels);
    void (*texture_clear)(Texture *texture, const float colour[4]);
    void (*texture_update_mipmaps)(Texture *texture);
    void (*texture_read)(const Texture *texture, void *texels);

    bool (*program_compile)(Program *program, Stages stages);
    void (*program_release)(Program *program);

    bool (*draw)(const Draw *draw);
} Engine;
