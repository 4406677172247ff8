#include "device/native/compiler/compiler.h"

#include "base/failure.h"
#include "device/native/compiler/emit.h"
#include "device/native/compiler/interface.h"
#include "device/native/compiler/machine.h"
#include "device/native/compiler/schedule.h"
#include "device/native/compiler/spirv.h"
#include "device/native/compiler/steps.h"
#include "device/program.h"

static void *compile_library(void *unused G_GNUC_UNUSED) {
    g_autofree char *glsl = program_builtin_glsl((Builtin){.name = "native/library.glsl"}), *log = NULL;
    g_autoptr(GBytes) spirv = spirv_compile(glsl, true, &log);
    if (!spirv) g_error("shaders/native/library.glsl: %s", log);
    return module_read(spirv);
}

// It lasts as long as the process.
static const Module *library(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, compile_library, NULL);
}

void compiler_prepare(void) {
    if (!machine_prepare()) g_free(failure_take().message); // compiler_build() will say so
    library();
}

static const char *dump_folder(void) { return g_getenv("CANYON_RENDER_DUMP"); }
bool compiler_is_watched(void) { return dump_folder() != NULL; }

static void add_uniform(const UniformPart *part, void *list) {
    g_variant_builder_add(list, "(sii)", part->name, part->scalar, part->components);
}

GBytes *compiler_survey(const char *glsl) {
    g_autofree char *log = NULL;
    g_autoptr(GBytes) spirv = spirv_compile(glsl, false, &log);
    g_autofree char *refusal = spirv ? NULL : g_utf8_make_valid(log, (gssize)strcspn(log, "\n"));
    const char *lack = refusal;
    GVariantBuilder uniforms = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(sii)"));
    if (spirv) {
        g_autoptr(Module) module = module_read(spirv);
        ir_free(lower_shader(module, library(), &(Variant){.target.format = TEXELS_RGBA32F}, &lack));
        if (!lack) interface_visit(module, add_uniform, &uniforms);
    }
    g_autoptr(GBytes) code = lack ? g_bytes_new(NULL, 0) : g_bytes_ref(spirv);
    g_autoptr(GVariant) survey = g_variant_ref_sink(
        g_variant_new("(s@aya(sii))", lack ? lack : "",
                      g_variant_new_from_bytes(G_VARIANT_TYPE("ay"), code, true), &uniforms));
    return g_variant_get_data_as_bytes(survey);
}

static void dump(const char *folder, const char *name, const char *extension, const char *text,
                 gssize length) {
    g_autofree char *path = g_strdup_printf("%s/%s.%s", folder, name, extension);
    if (!g_file_set_contents_full(path, text, length, G_FILE_SET_CONTENTS_NONE, 0666, NULL))
        notice("%s: cannot be written", path);
}

static void dump_stages(const char *folder, const char *name, GBytes *spirv, const Ir *ir,
                        const GString *llvm_ir, const Cpu *cpu) {
    g_autofree char *assembly = spirv_print(spirv), *terms = ir_print(ir);
    dump(folder, name, "spvasm", assembly, -1);
    dump(folder, name, "ir", terms, -1);
    dump(folder, name, "ll", llvm_ir->str, -1);
    g_autoptr(GBytes) listing = machine_compile(llvm_ir, cpu, true);
    if (listing) dump(folder, name, "s", g_bytes_get_data(listing, NULL), (gssize)g_bytes_get_size(listing));
}

// Routines keep the code small, but a large shader gains from inlining them all, if that adds little.
static Ir *lower_and_schedule(const Module *module, Variant variant, const char **lack) {
    const int fewest_terms = 2000, heaviest_worth_trying = 12000;
    const double most_growth = 1.4;
    g_autoptr(Ir) ir = lower_shader(module, library(), &variant, lack);
    if (!ir) return NULL;
    ir_schedule(ir);
    if (ir->routines->len == 1 || ir_count_scheduled(ir) < fewest_terms ||
        module->ids[module->entry].end->weight_before > heaviest_worth_trying)
        return g_steal_pointer(&ir);
    variant.inlines_all = true;
    g_autoptr(Ir) inlined = lower_shader(module, library(), &variant, lack);
    if (inlined) ir_schedule(inlined);
    bool is_better = inlined && ir_count_scheduled(inlined) <= most_growth * ir_count_scheduled(ir);
    return is_better ? g_steal_pointer(&inlined) : g_steal_pointer(&ir);
}

GBytes *compiler_build(GBytes *spirv, const Variant *variant, const Cpu *cpu, const char *name) {
    const char *lack, *folder = dump_folder();
    g_autoptr(Module) module = module_read(spirv);
    g_autoptr(Ir) ir = lower_and_schedule(module, *variant, &lack);
    if (!ir) {
        fail(STATUS_BAD_INPUT, "the native device cannot compile %s; use --device software", lack);
        return NULL;
    }
    g_autoptr(GArray) steps = steps_list(ir);
    KernelHeader header = {.step_count = (int)steps->len};
    g_autoptr(GString) llvm_ir = emit_llvm(ir, cpu, &header);
    if (folder) dump_stages(folder, name, spirv, ir, llvm_ir, cpu);
    g_autoptr(GBytes) object = machine_compile(llvm_ir, cpu, false);
    if (!object) return NULL;

    GByteArray *kernel = g_byte_array_new();
    g_byte_array_append(kernel, (const guint8 *)&header, sizeof header);
    g_byte_array_append(kernel, (const guint8 *)steps->data, steps->len * sizeof(Step));
    g_byte_array_append(kernel, g_bytes_get_data(object, NULL), g_bytes_get_size(object));
    return g_byte_array_free_to_bytes(kernel);
}
