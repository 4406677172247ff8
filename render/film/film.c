#include "film/film.h"

#include "base/failure.h"
#include "base/memory.h"
#include "device/draw.h"
#include "film/develop.h"
#include "film/samples.h"

// What a run takes whatever its size: the driver, its compiler, FFmpeg and the scene's tables.
#define FIXED_BYTES (INT64_C(768) << 20)
// The largest texture that llvmpipe allocates.
#define LARGEST_TEXTURE_BYTES (INT64_C(1) << 30)
enum { FRAMES_IN_FLIGHT = 3 };

struct Film {
    Scene *scene;
    PixelFormat format;
    Texture *sample;  // what the scene draws into, unless it can draw the output itself
    Texture *average; // of the samples, if there are several
    Texture *output;  // what is read back
    Program *accumulate;
    Developer developer; // if there is a `sample`
};

Size film_drawn_size(const Scene *scene, Size size) {
    int cap = scene->choices->quality.max_pixels;
    return cap > 0 ? size_capped(size, cap) : size;
}

// Colours are multiplied by alpha as they are averaged, which they must be before they are scaled, too.
static bool needs_averaging(const Scene *scene, Size size) {
    return scene->choices->quality.samples > 1 ||
           (scene->keeps_alpha && !size_equal(film_drawn_size(scene, size), size));
}

static bool needs_developing(const Scene *scene, Size size, PixelFormat format) {
    return scene->graded || scene->choices->quality.samples > 1 || format == PIXELS_LINEAR ||
           !size_equal(film_drawn_size(scene, size), size);
}

bool film_check_fit(const Scene *scene, Size size, PixelFormat format) {
    const double half_pixel = 8, float_pixel = 16, output = (double)pixel_bytes(format);
    double sample = needs_developing(scene, size, format) ? half_pixel : 0;
    double average = needs_averaging(scene, size) ? float_pixel : 0;
    double bloom = scene->graded ? float_pixel / 3 : 0;
    double drawn_share = (double)size_pixels(film_drawn_size(scene, size)) / (double)size_pixels(size);

    double in_all =
        drawn_share * (scene->bytes_per_pixel + sample + average + bloom) + output * (1 + FRAMES_IN_FLIGHT);
    double in_largest = MAX(output, drawn_share * MAX(MAX(sample, average), scene->texture_bytes_per_pixel));
    int64_t spare = MAX(memory_limit() - FIXED_BYTES, memory_limit() / 4);
    double most_in_memory = (double)spare / in_all, most_in_a_texture = LARGEST_TEXTURE_BYTES / in_largest;
    int64_t most_pixels = (int64_t)MIN(most_in_memory, most_in_a_texture);
    if (size_pixels(size) <= most_pixels) return true;

    g_autofree char *limit =
        most_in_memory < most_in_a_texture
            ? g_strdup_printf("more than the %.1f GiB of memory that this process may use",
                              (double)memory_limit() / (1 << 30))
            : g_strdup_printf("a texture of %.0f bytes a pixel, and a texture is at most 1 GiB", in_largest);
    Size fitting = size_capped(size, most_pixels);
    return fail(STATUS_BAD_INPUT, "--size: %dx%d needs %s; %dx%d would fit", size.width, size.height, limit,
                MAX(fitting.width & ~1, 1), MAX(fitting.height & ~1, 1));
}

static Texture *new_target(Device *device, const char *label, TexelFormat format, Size size) {
    return texture_new(device, (TextureLayout){.label = label, .format = format, .size = size});
}

static bool start_averaging(Film *film, Device *device, Size drawn) {
    if (!(film->average = new_target(device, "average", TEXELS_RGBA32F, drawn))) return false;
    g_autofree char *preamble =
        g_strdup_printf("const bool READS_ENCODED = bool(%d), KEEPS_ALPHA = bool(%d);\n",
                        !film->scene->graded, film->scene->keeps_alpha);
    film->accumulate =
        program_builtin(device, (Builtin){.name = "film/accumulate.frag", .preamble = preamble});
    return film->accumulate != NULL;
}

static bool start_developing(Film *film, Device *device, Size drawn) {
    const Scene *scene = film->scene;
    // Fixed point keeps a finished picture's values as a screen would, before they are averaged.
    film->sample =
        new_target(device, "sample", scene->graded ? texels_for_light(device) : TEXELS_RGBA16, drawn);
    if (!film->sample) return false;
    if (needs_averaging(scene, film->output->layout.size) && !start_averaging(film, device, drawn))
        return false;
    film->developer = (Developer){
        .source = film->average ? film->average : film->sample,
        .output = film->output,
        .format = film->format,
        .source_encoded = !scene->graded && !film->average,
        .graded = scene->graded,
        .keeps_alpha = scene->keeps_alpha,
    };
    return true;
}

static bool start(Film *film, Device *device, Size size) {
    Scene *scene = film->scene;
    Size drawn = film_drawn_size(scene, size);
    if (!scene->kind->start(scene, device, drawn)) return false;
    if (!(film->output = new_target(device, "output", texels_of_pixels(film->format), size))) return false;
    return !needs_developing(scene, size, film->format) || start_developing(film, device, drawn);
}

Film *film_new(Device *device, Scene *scene, Size size, PixelFormat format) {
    Film *film = g_new(Film, 1);
    *film = (Film){.scene = scene, .format = format};
    if (start(film, device, size)) return film;
    film_free(film);
    return NULL;
}

void film_free(Film *film) {
    if (!film) return;
    texture_free(film->sample);
    texture_free(film->average);
    texture_free(film->output);
    developer_destroy(&film->developer);
    program_free(film->accumulate);
    g_free(film);
}

static bool accumulate(const Film *film, int sample) {
    program_bind(film->accumulate, "source", film->sample, SAMPLER_NEAREST);
    program_set(film->accumulate, "share", 1.0 / film->scene->choices->quality.samples);
    return draw_run((Draw){.program = film->accumulate, .target = film->average, .adds = sample > 0});
}

// The grade is that of the frame's start.
static bool develop(Film *film, Rational time) {
    const Scene *scene = film->scene;
    Values values = values_at(scene->choices, rational_value(time));
    Grade grade = scene->kind->grade ? scene->kind->grade(values) : (Grade){0};
    return developer_run(&film->developer, &grade, time);
}

Frame *film_expose(Film *film, Rational time, Rational rate) {
    const Quality *quality = &film->scene->choices->quality;
    for (int sample = 0; sample < quality->samples; sample++) {
        Shot shot = scene_shot(film->scene, sample_shot(time, rate, quality, sample));
        if (!film->scene->kind->draw(film->scene, &shot, film->sample ? film->sample : film->output))
            return NULL;
        if (film->accumulate && !accumulate(film, sample)) return NULL;
    }
    if (film->sample && !develop(film, time)) return NULL;
    g_autoptr(Frame) frame = frame_new(film->output->layout.size, film->format);
    if (frame) frame->has_alpha = film->scene->keeps_alpha;
    return frame && texture_read(film->output, frame->memory) ? g_steal_pointer(&frame) : NULL;
}
