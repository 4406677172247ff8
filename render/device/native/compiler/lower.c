// A pass as a whole: its uniforms, its pixel's position, its main(), and the writing of its colour.
#include "device/native/compiler/interface.h"
#include "device/native/compiler/lowering.h"

void lowering_give_up(Lowering *lowering, const char *lack) {
    if (!lowering->lack) lowering->lack = lack;
}

typedef struct {
    Lowering *lowering;
    int bindings;
} UniformCount;

static void declare_uniform(const UniformPart *part, void *context) {
    UniformCount *count = context;
    Lowering *lowering = count->lowering;
    Ir *ir = lowering->ir;
    Pointer *pointer = &lowering->shader.pointers[part->variable];
    if (part->offset == 0) {
        const ShaderType *type = module_type_of(lowering->shader.module, part->variable);
        *pointer = (Pointer){
            .storage = STORAGE_FIXED, .fixed = value_new(lowering, type->size).scalars, .type = type};
    }
    if (part->components == 0) pointer->fixed[part->offset] = ir_int(ir, count->bindings++);
    for (int i = 0; i < part->components; i++)
        pointer->fixed[part->offset + i] =
            ir_find(ir, (Term){OP_UNIFORM, term_type_of(part->scalar), RATE_DRAW,
                               .detail = (uint32_t)lowering->uniform_words++});
}

// A tile may hang over the target's edge. Lanes beyond the last quad there repeat its pixels, so that they
// take no other path.
static Value locate_pixel(Lowering *lowering) {
    Ir *ir = lowering->ir;
    Value pixel = value_new(lowering, 2);
    lowering->is_inside = ir_bool(ir, true);
    for (uint32_t axis = 0; axis < 2; axis++) {
        Term *at =
            term_binary(ir, OP_IADD, ir_find(ir, (Term){OP_TILE_CORNER, INT, RATE_TILE, .detail = axis}),
                        ir_find(ir, (Term){OP_LANE_OFFSET, INT, RATE_LANE, .detail = axis}));
        Term *size = image_extent(lowering, MEMORY_TARGET,
                                  axis == 0 ? offsetof(Extent, width) : offsetof(Extent, height));
        Term *one = ir_int(ir, 1), *last = term_binary(ir, OP_OR, term_binary(ir, OP_ISUB, size, one), one);
        pixel.scalars[axis] = term_binary(ir, OP_SMIN, at, last);
        lowering->is_inside = term_binary(ir, OP_AND, lowering->is_inside, term_binary(ir, OP_SLT, at, size));
    }
    return pixel;
}

// The ids of those variables, or 0.
typedef struct {
    uint32_t colour, depth;
} Outputs;

static Outputs declare_globals(Lowering *lowering, Value pixel) {
    const Module *module = lowering->shader.module;
    Outputs outputs = {0};
    for (const Instruction *at = module->instructions; at->op != SpvOpFunction; at++) {
        const Definition *variable = &module->ids[at->result];
        if (at->op != SpvOpVariable || !variable->is_used ||
            at->operands[0] == SpvStorageClassUniformConstant)
            continue;
        variable_declare(lowering, at);
        if (variable->built_in == SpvBuiltInFragCoord)
            pointer_store(lowering, lowering->shader.pointers[at->result],
                          call_library(lowering, "positionOf", 1, &pixel));
        else if (variable->built_in == SpvBuiltInFragDepth)
            outputs.depth = at->result;
        else if (at->operands[0] == SpvStorageClassOutput && !outputs.colour && !variable->built_in)
            outputs.colour = at->result;
        else if (at->operands[0] != SpvStorageClassPrivate)
            lowering_give_up(lowering, "an input or an output other than a pixel's place, colour and depth");
    }
    return outputs;
}

static void write_output(Lowering *lowering, int memory, uint32_t variable, Value pixel) {
    Value value = variable ? pointer_load(lowering, lowering->shader.pointers[variable]) : (Value){0};
    image_write_target(lowering, memory, pixel, value, lowering->flow->running.slots[lowering->kept_slot]);
}

static void lower_pass(Lowering *lowering) {
    Ir *ir = lowering->ir;
    const Module *library = lowering->library.module;
    Routine *routine = ir_start_routine(ir);
    flow_start(lowering->flow, ir, ir_bool(ir, true));
    uint32_t image = GPOINTER_TO_UINT(g_hash_table_lookup(library->globals, "image"));
    lowering->library.pointers[image] =
        (Pointer){.storage = STORAGE_FIXED, .type = module_type_of(library, image)};
    interface_visit(lowering->shader.module, declare_uniform, &(UniformCount){.lowering = lowering});
    lowering->kept_slot = flow_add_slot(lowering->flow, ir_bool(ir, true));

    Value pixel = locate_pixel(lowering);
    Outputs outputs = declare_globals(lowering, pixel);
    if (!flow_is_reachable(lowering->flow)) return;
    function_lower(lowering, lowering->shader.module->entry, 0);
    if (!flow_is_reachable(lowering->flow)) return;
    write_output(lowering, MEMORY_TARGET, outputs.colour, pixel);
    if (lowering->variant->writes_depth) write_output(lowering, MEMORY_DEPTH, outputs.depth, pixel);
    routine->last = ir->block;
}

static Unit unit_for(Ir *ir, const Module *module) {
    return (Unit){.module = module,
                  .values = arena_new(&ir->arena, Value, module->id_count),
                  .pointers = arena_new(&ir->arena, Pointer, module->id_count),
                  .addresses = arena_new(&ir->arena, int, module->id_count)};
}

static bool has_doubles(const Module *module) {
    for (int i = 0; i < module->count; i++)
        if (module->instructions[i].op == SpvOpTypeFloat && module->instructions[i].operands[0] > 32)
            return true;
    return false;
}

Ir *lower_shader(const Module *shader, const Module *library, const Variant *variant, const char **lack) {
    if (has_doubles(shader)) {
        *lack = "double precision";
        return NULL;
    }
    g_autofree bool *needs_memory = g_new0(bool, shader->id_count);
    for (;;) {
        g_autoptr(Ir) ir = ir_new();
        g_autoptr(GHashTable) loop_notes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
        g_autoptr(GHashTable) instances = g_hash_table_new_full(NULL, NULL, NULL, callee_free);
        Flow flow;
        Lowering lowering = {.ir = ir,
                             .variant = variant,
                             .shader = unit_for(ir, shader),
                             .library = unit_for(ir, library),
                             .unit = &lowering.shader,
                             .flow = &flow,
                             .loop_notes = loop_notes,
                             .instances = instances,
                             .needs_memory = needs_memory};
        unsigned long mode = float_mode_enter();
        lower_pass(&lowering);
        float_mode_leave(mode);
        flow_clear(&flow);
        *lack = lowering.lack;
        if (!lowering.must_start_again) return *lack ? NULL : g_steal_pointer(&ir);
    }
}
