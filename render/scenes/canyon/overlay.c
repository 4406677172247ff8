#include "scenes/canyon/overlay.h"

#include "base/failure.h"
#include "base/threads.h"
#include "device/draw.h"
#include "scenes/canyon/fighter.h"
#include "shaders/canyon/course.h"

enum { STACK_BYTES = 8 << 20 };

typedef bool Task(Overlay *overlay);

struct Overlay {
    pthread_t thread;
    GAsyncQueue *tasks, *results; // each holds the overlay itself, as a sign that the field below is ready
    Task *task;                   // NULL ends the thread
    Failure failure;
    bool is_busy;

    // The thread's own.
    Device *software;
    Fighter fighter;
    Land land; // only the slices of the noise
    Texture *drawn;

    // What passes between the threads.
    const World *world;
    Size picture;
    Rectangle bounds;
    float *slices, *pixels;

    Program *program;
    Texture *layer;
};

static Texels rows_of(const float *pixels, int width) {
    return (Texels){TEXELS_RGBA32F, pixels, (ptrdiff_t)sizeof(float[4]) * width};
}

static bool open_software(Overlay *overlay) {
    overlay->software = device_open(DEVICE_SOFTWARE);
    return overlay->software != NULL;
}

static bool draw_fighter(Overlay *overlay) {
    TextureLayout layout = {
        .label = "noise slices", .format = TEXELS_RGBA32F, .size = {NOISE_SIDE, NOISE_SIDE}};
    if (!overlay->land.noise_slices) {
        if (!(overlay->land.noise_slices = texture_new(overlay->software, layout))) return false;
        texture_write(overlay->land.noise_slices, 0, rows_of(overlay->slices, NOISE_SIDE));
    }
    World world = *overlay->world;
    world.land = &overlay->land;
    layout = (TextureLayout){.label = "fighter", .format = TEXELS_RGBA32F, .size = overlay->bounds.size};
    return texture_renew(&overlay->drawn, overlay->software, layout) &&
           fighter_draw_apart(&overlay->fighter, &world, overlay->picture, overlay->bounds, overlay->drawn) &&
           texture_read(overlay->drawn, overlay->pixels);
}

static void *serve(void *data) {
    Overlay *overlay = data;
    while (g_async_queue_pop(overlay->tasks) && overlay->task) {
        overlay->task(overlay);
        overlay->failure = failure_take();
        g_async_queue_push(overlay->results, overlay);
    }
    fighter_destroy(&overlay->fighter);
    land_destroy(&overlay->land);
    texture_free(overlay->drawn);
    device_close(overlay->software);
    return NULL;
}

static void start_task(Overlay *overlay, Task *task) {
    overlay->task = task;
    overlay->is_busy = task != NULL;
    g_async_queue_push(overlay->tasks, overlay);
}

bool overlay_await(Overlay *overlay) {
    if (overlay->is_busy) g_async_queue_pop(overlay->results);
    overlay->is_busy = false;
    return !overlay->failure.message || failure_adopt(&overlay->failure);
}

Overlay *overlay_new(Device *device, const Choices *choices) {
    device_expect_software();
    Overlay *overlay = g_new(Overlay, 1);
    *overlay = (Overlay){.tasks = g_async_queue_new(), .results = g_async_queue_new()};
    int error = thread_start(&overlay->thread, STACK_BYTES, serve, overlay);
    if (error) {
        g_async_queue_unref(overlay->tasks);
        g_async_queue_unref(overlay->results);
        g_free(overlay);
        fail_to_start_thread(error);
        return NULL;
    }
    start_task(overlay, open_software);
    fighter_create(&overlay->fighter);
    overlay->program = canyon_pass_compile(device, choices, (Builtin){.name = "canyon/overlay.frag"}, false);
    if (!overlay->program) g_clear_pointer(&overlay, overlay_free);
    return overlay;
}

void overlay_free(Overlay *overlay) {
    if (!overlay) return;
    if (overlay->is_busy) g_async_queue_pop(overlay->results);
    start_task(overlay, NULL);
    pthread_join(overlay->thread, NULL);
    g_async_queue_unref(overlay->tasks);
    g_async_queue_unref(overlay->results);
    program_free(overlay->program);
    texture_free(overlay->layer);
    g_free(overlay->failure.message);
    g_free(overlay->slices);
    g_free(overlay->pixels);
    g_free(overlay);
}

const Device *overlay_device(Overlay *overlay) { return overlay_await(overlay) ? overlay->software : NULL; }

static bool is_in_view(const Overlay *overlay) {
    return overlay->bounds.size.width > 0 && overlay->bounds.size.height > 0;
}

bool overlay_begin(Overlay *overlay, const World *world, Size picture) {
    overlay->world = world;
    overlay->picture = picture;
    overlay->bounds = fighter_bounds(&overlay->fighter, world, picture);
    if (!is_in_view(overlay)) return true;
    if (!overlay->slices) {
        overlay->slices = g_malloc(sizeof(float[NOISE_SIDE][NOISE_SIDE][4]));
        if (!texture_read(world->land->noise_slices, overlay->slices)) return false;
    }
    g_free(overlay->pixels);
    if (!(overlay->pixels = g_try_malloc(sizeof(float[4]) * size_pixels(overlay->bounds.size))))
        return fail(STATUS_SYSTEM, "no memory for the fighter: choose a smaller --size");
    start_task(overlay, draw_fighter);
    return true;
}

bool overlay_apply(Overlay *overlay, const Texture *rock_depth, Texture *target) {
    if (!is_in_view(overlay)) return true;
    Rectangle bounds = overlay->bounds;
    TextureLayout layout = {.label = "fighter", .format = TEXELS_RGBA32F, .size = bounds.size};
    if (!texture_renew(&overlay->layer, target->device, layout)) return false;
    texture_write(overlay->layer, 0, rows_of(overlay->pixels, bounds.size.width));

    canyon_pass_prepare(overlay->program, overlay->world, overlay->picture);
    program_bind(overlay->program, "rockDepth", rock_depth, SAMPLER_NEAREST);
    program_bind(overlay->program, "layer", overlay->layer, SAMPLER_NEAREST);
    program_set(overlay->program, "layerCorner", bounds.x, bounds.y);
    return draw_run((Draw){.program = overlay->program, .target = target, .bounds = bounds});
}
