// Programs. A shader is surveyed when it is given, and compiled for each way in which it is drawn: the formats and
// filters of its textures are part of its code. Both results are cached.
#include "device/native/objects.h"

#include "base/threads.h"
#include "device/native/cache.h"

#include <string.h>

typedef struct {
    char *key;
    GBytes *spirv;
    GPtrArray *orders;
} NativeCode;

struct KernelOrder {
    GBytes *settings; // the variant, as a key
    Variant variant;
    const NativeCode *code;
    const Cpu *cpu;
    char *key;
    bool is_compiling;
    pthread_t compiler;
    GBytes *stored;
    Failure failure;
    Kernel *kernel;
};

typedef struct {
    const char *glsl;
    GBytes *result;
} Survey;

static void *run_survey(void *data) {
    Survey *survey = data;
    survey->result = compiler_survey(survey->glsl);
    return NULL;
}

static GBytes *survey_of(const char *glsl, const char *key) {
    Survey survey = {.glsl = glsl, .result = cache_read(key)};
    if (survey.result) return survey.result;
    pthread_t thread;
    int error = thread_start(&thread, COMPILER_STACK_BYTES, run_survey, &survey);
    if (error) {
        fail_to_start_thread(error);
        return NULL;
    }
    compiler_prepare();
    pthread_join(thread, NULL);
    cache_write(key, survey.result);
    return survey.result;
}

static void order_free(void *item) {
    KernelOrder *order = item;
    if (order->is_compiling) pthread_join(order->compiler, NULL);
    g_bytes_unref(order->settings);
    g_free((Access *)order->variant.bindings);
    g_free(order->key);
    g_bytes_unref(order->stored);
    g_free(order->failure.message);
    kernel_free(order->kernel);
    g_free(order);
}

bool native_program_compile(Program *program, Stages stages) {
    if (stages.vertex) return device_fail_for_lack(program->device, "a mesh");
    const GString *glsl = stages.fragment->text;
    g_autofree char *key = cache_key("", glsl->str, glsl->len);
    g_autoptr(GBytes) stored = survey_of(glsl->str, key);
    if (!stored) return false;

    g_autoptr(GVariant) survey =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(SURVEY_TYPE), stored, false));
    g_autoptr(GVariant) spirv = NULL;
    g_autoptr(GVariantIter) uniforms = NULL;
    const char *lack, *name;
    g_variant_get(survey, "(&s@aya(sii))", &lack, &spirv, &uniforms);
    if (*lack) return device_fail_for_lack(program->device, lack);
    for (int scalar, components; g_variant_iter_next(uniforms, "(&sii)", &name, &scalar, &components);)
        program_declare(program, name, (UniformSlot){.scalar = scalar, .components = components});

    NativeCode *code = program->code = g_new(NativeCode, 1);
    *code = (NativeCode){.key = g_steal_pointer(&key),
                         .spirv = g_bytes_new(g_variant_get_data(spirv), g_variant_get_size(spirv)),
                         .orders = g_ptr_array_new_with_free_func(order_free)};
    return true;
}

void native_program_release(Program *program) {
    NativeCode *code = program->code;
    native_finish(program->device);
    g_ptr_array_unref(code->orders);
    g_bytes_unref(code->spirv);
    g_free(code->key);
    g_free(code);
}

static void *run_compiler(void *data) {
    KernelOrder *order = data;
    order->stored = compiler_build(order->code->spirv, &order->variant, order->cpu, order->key);
    if (order->stored) cache_write(order->key, order->stored);
    order->failure = failure_take();
    return NULL;
}

static void append_access(GByteArray *settings, Access access) {
    const guint8 bytes[] = {access.is_bound, access.format, access.sampler.filter, access.sampler.repeats};
    g_byte_array_append(settings, bytes, sizeof bytes);
}

static GBytes *settings_of(const Variant *variant, guint bindings, const Cpu *cpu) {
    GByteArray *settings = g_byte_array_new();
    g_byte_array_append(settings, (const guint8 *)cpu->name, strlen(cpu->name));
    g_byte_array_append(settings, (guint8[]){variant->adds, variant->writes_depth}, 2);
    append_access(settings, variant->target);
    for (guint i = 0; i < bindings; i++) append_access(settings, variant->bindings[i]);
    return g_byte_array_free_to_bytes(settings);
}

static gboolean has_settings(const void *order, const void *settings) {
    return g_bytes_equal(((const KernelOrder *)order)->settings, settings);
}

KernelOrder *kernel_order(Program *program, const Variant *variant) {
    NativeCode *code = program->code;
    const Cpu *cpu = native_device(program->device)->cpu;
    g_autoptr(GBytes) settings = settings_of(variant, program->bindings->len, cpu);
    guint index;
    if (g_ptr_array_find_with_equal_func(code->orders, settings, has_settings, &index))
        return code->orders->pdata[index];

    KernelOrder *order = g_new(KernelOrder, 1);
    *order = (KernelOrder){
        .settings = g_bytes_ref(settings),
        .variant = *variant,
        .code = code,
        .cpu = cpu,
        .key = cache_key(code->key, g_bytes_get_data(settings, NULL), g_bytes_get_size(settings))};
    order->variant.bindings = g_memdup2(variant->bindings, program->bindings->len * sizeof(Access));
    g_ptr_array_add(code->orders, order);
    if (!compiler_is_watched() && (order->stored = cache_read(order->key))) return order;

    int error = thread_start(&order->compiler, COMPILER_STACK_BYTES, run_compiler, order);
    order->is_compiling = error == 0;
    if (error) {
        fail_to_start_thread(error);
        order->failure = failure_take();
    }
    return order;
}

const Kernel *kernel_await(KernelOrder *order) {
    if (order->is_compiling) pthread_join(order->compiler, NULL);
    order->is_compiling = false;
    if (!order->stored) {
        fail(order->failure.status, "%s", order->failure.message);
        return NULL;
    }
    if (!order->kernel) order->kernel = kernel_load(order->stored);
    return order->kernel;
}
