#include "device/native/objects.h"

#include <string.h>

enum { LONGEST_QUEUE = 64, CACHE_LINE = 64, LEAST_TEXELS_TO_SHARE = 1 << 14 };

typedef struct {
    Surface target;
    Rectangle bounds;
    KernelOrder *order; // NULL for a clear
    Word texel[4];      // that it clears to
    GArray *inputs;
    void **memories; // the scratch's is left for each thread to fill in
    size_t memory_count;
} Command;

// A draw under way.
typedef struct {
    const Command *command;
    const Kernel *kernel;
    const Word *table;
    char *scratch;
    int tiles_across;
} Drawing;

static void draw_tiles(void *context, int64_t first, int64_t end, int thread) {
    const Drawing *drawing = context;
    const KernelHeader *header = &drawing->kernel->header;
    g_autofree void **memories =
        g_memdup2(drawing->command->memories, drawing->command->memory_count * sizeof(void *));
    memories[MEMORY_SCRATCH] = drawing->scratch + (size_t)thread * header->scratch_bytes;
    const Rectangle *bounds = &drawing->command->bounds;
    int column = (int)(first % drawing->tiles_across), row = (int)(first / drawing->tiles_across);
    unsigned long mode = float_mode_enter();
    for (; first < end; first++) {
        drawing->kernel->draw_tile(drawing->table, memories, bounds->x + column * header->tile_width,
                                   bounds->y + row * header->tile_height);
        if (++column < drawing->tiles_across) continue;
        column = 0;
        row++;
    }
    float_mode_leave(mode);
}

static bool run_draw(NativeDevice *native, const Command *command) {
    const Kernel *kernel = kernel_await(command->order);
    if (!kernel) return false;
    const KernelHeader *header = &kernel->header;
    g_autofree char *scratch = aligned_alloc(
        CACHE_LINE, ((size_t)header->scratch_bytes * pool_size(native->pool) / CACHE_LINE + 1) * CACHE_LINE);
    if (!scratch) return fail(STATUS_SYSTEM, "no memory for the shader's arrays");
    g_autofree Word *table =
        kernel_table(kernel, (const Word *)(void *)command->inputs->data, command->memories);
    Drawing drawing = {.command = command,
                       .kernel = kernel,
                       .table = table,
                       .scratch = scratch,
                       .tiles_across = (command->bounds.size.width - 1) / header->tile_width + 1};
    int64_t tiles_up = (command->bounds.size.height - 1) / header->tile_height + 1;
    pool_run(native->pool, tiles_up * drawing.tiles_across, 1, draw_tiles, &drawing);
    return true;
}

static void clear_texels(void *context, int64_t first, int64_t end, int thread G_GNUC_UNUSED) {
    const Command *command = context;
    int words = texel_words(command->target.format);
    for (int64_t i = first * words; i < end * words; i++)
        command->target.words[i] = command->texel[i & (words - 1)];
}

void native_finish(Device *device) {
    NativeDevice *native = native_device(device);
    for (Command *command; (command = g_queue_pop_head(&native->commands)); g_free(command)) {
        if (!command->order) {
            pool_run(native->pool, command->target.extent.last_texel + 1, LEAST_TEXELS_TO_SHARE, clear_texels,
                     command);
            continue;
        }
        if (!native->failure.message && !run_draw(native, command)) native->failure = failure_take();
        g_array_unref(command->inputs);
        g_free(command->memories);
    }
}

static void enqueue(NativeDevice *native, Command command) {
    g_queue_push_tail(&native->commands, g_memdup2(&command, sizeof command));
    if (native->commands.length >= LONGEST_QUEUE) native_finish(&native->device);
}

void commands_add_clear(NativeDevice *native, Surface target, const Word texel[4]) {
    Command command = {.target = target};
    memcpy(command.texel, texel, sizeof command.texel);
    enqueue(native, command);
}

static void add_memory(Command *command, guint memory, const Surface *surface) {
    command->memories[memory] = surface->words;
    g_array_append_vals(command->inputs, &surface->extent, EXTENT_WORDS);
}

void commands_add_draw(SurfaceDraw draw) {
    Program *program = draw.program;
    const Surface *bindings = draw.bindings;
    guint count = program->bindings->len;
    Command command = {.bounds = draw.bounds,
                       .inputs = g_array_copy(program->words),
                       .memory_count = MEMORY_FIRST_BINDING + count};
    command.memories = g_new0(void *, command.memory_count);
    add_memory(&command, MEMORY_TARGET, &draw.target);
    add_memory(&command, MEMORY_DEPTH, &draw.depth);

    g_autofree Access *accesses = g_new0(Access, count);
    for (guint i = 0; i < count; i++) {
        Sampler sampler = g_array_index(program->bindings, TextureBinding, i).sampler;
        if (bindings[i].words)
            accesses[i] = (Access){.is_bound = true, .format = bindings[i].format, .sampler = sampler};
        add_memory(&command, MEMORY_FIRST_BINDING + i, &bindings[i]);
    }
    command.order = kernel_order(program, &(Variant){.target.format = draw.target.format,
                                                     .adds = draw.adds,
                                                     .writes_depth = draw.depth.words != NULL,
                                                     .bindings = accesses});
    enqueue(native_device(program->device), command);
}

bool native_draw(const Draw *draw) {
    const GArray *bindings = draw->program->bindings;
    g_autofree Surface *surfaces = g_new0(Surface, bindings->len);
    for (guint i = 0; i < bindings->len; i++) {
        const Texture *texture = g_array_index(bindings, TextureBinding, i).texture;
        if (texture) surfaces[i] = *native_surface(texture);
    }
    commands_add_draw((SurfaceDraw){.program = draw->program,
                                    .target = native_layer(draw->target, draw->layer),
                                    .depth = draw->depth ? *native_surface(draw->depth) : (Surface){0},
                                    .bindings = surfaces,
                                    .bounds = draw->bounds,
                                    .adds = draw->adds});
    return true;
}
