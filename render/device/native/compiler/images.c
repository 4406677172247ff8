// Textures, images and the target. The work is done by shaders/native/sampling.glsl and texels.glsl, which find all
// about the one in hand in their uniform `image`.
#include "device/native/compiler/lowering.h"

// The members of that uniform.
enum { IMAGE_MEMORY, IMAGE_FORMAT, IMAGE_SHAPE, IMAGE_FILTER, IMAGE_REPEATS, IMAGE_EXTENT };

Term *image_extent(Lowering *lowering, int memory, size_t field_offset) {
    size_t word = lowering->uniform_words + (size_t)(memory - MEMORY_TARGET) * EXTENT_WORDS +
                  field_offset / sizeof(Word);
    return ir_find(lowering->ir, (Term){OP_UNIFORM, INT, RATE_DRAW, .detail = (uint32_t)word});
}

static Pointer *image_in_hand(Lowering *lowering) {
    return &lowering->library
                .pointers[GPOINTER_TO_UINT(g_hash_table_lookup(lowering->library.module->globals, "image"))];
}

static void take_in_hand(Lowering *lowering, int memory, Access access, TextureShape shape) {
    Ir *ir = lowering->ir;
    Term **members = value_new(lowering, IMAGE_EXTENT + EXTENT_WORDS).scalars;
    members[IMAGE_MEMORY] = ir_int(ir, memory);
    members[IMAGE_FORMAT] = ir_int(ir, access.format);
    members[IMAGE_SHAPE] = ir_int(ir, shape);
    members[IMAGE_FILTER] = ir_int(ir, access.sampler.filter);
    members[IMAGE_REPEATS] = ir_int(ir, access.sampler.repeats);
    for (int i = 0; i < EXTENT_WORDS; i++)
        members[IMAGE_EXTENT + i] = image_extent(lowering, memory, i * sizeof(Word));
    image_in_hand(lowering)->fixed = members;
}

// Whatever the coordinates were, NaN too, the texel is then one of the image's own.
static Term *within_image(Lowering *lowering, int memory, Term *index) {
    return term_binary(lowering->ir, OP_UMIN, index,
                       image_extent(lowering, memory, offsetof(Extent, last_texel)));
}

Value image_load_words(Lowering *lowering, Term *index, int texels) {
    Ir *ir = lowering->ir;
    Term **image = image_in_hand(lowering)->fixed;
    int memory = (int)image[IMAGE_MEMORY]->detail, size = texel_words(image[IMAGE_FORMAT]->detail),
        count = texels * size;
    Term *operands[] = {term_binary(ir, OP_IMUL, within_image(lowering, memory, index), ir_int(ir, size)),
                        ir_int(ir, count)};
    Term *texel =
        ir_find(ir, (Term){OP_TEXEL, NOTHING, .detail = (uint32_t)memory, .count = 2, .operands = operands});
    Value words = value_new(lowering, 4);
    for (int i = 0; i < words.count; i++)
        words.scalars[i] =
            i >= count
                ? ir_int(ir, 0)
                : ir_find(ir, (Term){OP_WORD, INT, .detail = (uint32_t)i, .count = 1, .operands = &texel});
    return words;
}

static Value padded(Lowering *lowering, Value value, int count, TermType type) {
    Value whole = value_new(lowering, count);
    for (int i = 0; i < count; i++)
        whole.scalars[i] = i < value.count ? value.scalars[i] : ir_constant(lowering->ir, type, 0);
    return whole;
}

// The library passes an integer texture's values as the bits of floats.
static Value reinterpreted(Lowering *lowering, Value value, TermType type) {
    Value result = value_new(lowering, value.count);
    for (int i = 0; i < value.count; i++) {
        Term *scalar = value.scalars[i];
        result.scalars[i] = scalar->type == type
                                ? scalar
                                : term_unary(lowering->ir, type == INT ? OP_AS_INT : OP_AS_FLOAT, scalar);
    }
    return result;
}

static Value encode(Lowering *lowering, Value colour) {
    return call_library(lowering, "encodeTexel", 1,
                        (Value[]){padded(lowering, reinterpreted(lowering, colour, FLOAT), 4, FLOAT)});
}

// The arguments of a texture function, each padded to three components where it has several.
typedef struct {
    Value coordinates, lod, bias, gradients[2], offset;
    bool has_lod, has_gradients;
} Lookup;

static Lookup read_lookup(Lowering *lowering, const Instruction *instruction, TermType type) {
    const uint32_t *next = instruction->operands + 3,
                   given = instruction->count > 2 ? instruction->operands[2] : 0;
    const Value none = {0};
    Lookup lookup = {.coordinates = value_of(lowering, instruction->operands[1]),
                     .has_lod = given & SpvImageOperandsLodMask,
                     .has_gradients = given & SpvImageOperandsGradMask};
    lookup.bias =
        padded(lowering, given & SpvImageOperandsBiasMask ? value_of(lowering, *next++) : none, 1, FLOAT);
    lookup.lod = padded(lowering, lookup.has_lod ? value_of(lowering, *next++) : none, 1, type);
    for (int axis = 0; axis < 2; axis++)
        lookup.gradients[axis] =
            padded(lowering, lookup.has_gradients ? value_of(lowering, *next++) : none, 3, FLOAT);
    bool has_offset = given & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask);
    lookup.offset = padded(lowering, has_offset ? value_of(lowering, *next) : none, 3, INT);
    return lookup;
}

static Value sample(Lowering *lowering, const Instruction *instruction, int dimensions) {
    Lookup lookup = read_lookup(lowering, instruction, FLOAT);
    Value at = padded(lowering, value_part(lookup.coordinates, 0, dimensions), 3, FLOAT);
    bool projects = instruction->op == SpvOpImageSampleProjImplicitLod ||
                    instruction->op == SpvOpImageSampleProjExplicitLod;
    for (int i = 0; projects && i < dimensions; i++)
        at.scalars[i] =
            term_binary(lowering->ir, OP_FDIV, at.scalars[i], lookup.coordinates.scalars[dimensions]);
    if (lookup.has_lod)
        return call_library(lowering, "sampleAtLod", 3, (Value[]){at, lookup.lod, lookup.offset});

    for (int axis = 0; !lookup.has_gradients && axis < 2; axis++)
        for (int i = 0; i < dimensions; i++)
            lookup.gradients[axis].scalars[i] = coarse_derivative(lowering->ir, at.scalars[i], axis);
    return call_library(lowering, "sampleByGradients", 5,
                        (Value[]){at, lookup.gradients[0], lookup.gradients[1], lookup.bias, lookup.offset});
}

static Value fetch(Lowering *lowering, const Instruction *instruction) {
    Lookup lookup = read_lookup(lowering, instruction, INT);
    if (instruction->op == SpvOpImageRead)
        return call_library(lowering, "loadFromImage", 1,
                            (Value[]){padded(lowering, lookup.coordinates, 3, INT)});
    return call_library(lowering, "fetchTexel", 3,
                        (Value[]){padded(lowering, lookup.coordinates, 3, INT), lookup.lod, lookup.offset});
}

static void write_image(Lowering *lowering, const Instruction *instruction, int memory, Access access) {
    Ir *ir = lowering->ir;
    if (texel_words(access.format) > 1) lowering_give_up(lowering, "writing to an image of wide texels");
    Value at = padded(lowering, value_of(lowering, instruction->operands[1]), 3, INT);
    Term *index = call_library(lowering, "indexOrNone", 1, &at).scalars[0],
         *safe_index = within_image(lowering, memory, index);
    Term *mask =
        term_binary(ir, OP_AND, term_binary(ir, OP_AND, flow_mask(lowering->flow), lowering->is_inside),
                    term_binary(ir, OP_IEQ, index, safe_index));
    Term *operands[] = {mask, safe_index,
                        encode(lowering, value_of(lowering, instruction->operands[2])).scalars[0]};
    if (flow_is_reachable(lowering->flow))
        ir_append(ir, (Term){OP_WRITE_TEXEL, NOTHING, RATE_LANE, (uint32_t)memory, .count = 3,
                             .operands = operands});
}

// As in OpenGL, a sampler with no texture has one black texel.
static Value unbound_result(Lowering *lowering, const Instruction *instruction, Value result) {
    bool asks_size = instruction->op == SpvOpImageQuerySizeLod || instruction->op == SpvOpImageQuerySize;
    for (int i = asks_size ? 0 : 3; i < result.count; i++)
        result.scalars[i] =
            result.scalars[i]->type == FLOAT ? ir_float(lowering->ir, 1) : ir_int(lowering->ir, 1);
    return result;
}

// False for a shape that the engine lacks.
static bool find_shape(const ShaderType *type, TextureShape *shape) {
    enum { DIMENSIONS = 1, IS_SHADOW, IS_ARRAY, IS_MULTISAMPLED };
    const uint32_t *traits = (type->element ? type->element : type)->definition->operands;
    *shape = traits[DIMENSIONS] == SpvDim3D     ? SHAPE_3D
             : traits[DIMENSIONS] == SpvDimCube ? SHAPE_CUBE
             : traits[IS_ARRAY]                 ? SHAPE_ARRAY
                                                : SHAPE_2D;
    return !traits[IS_SHADOW] && !traits[IS_MULTISAMPLED] &&
           (traits[DIMENSIONS] == SpvDim2D || (*shape != SHAPE_2D && !traits[IS_ARRAY]));
}

Value image_lower(Lowering *lowering, const Instruction *instruction) {
    const Module *module = lowering->unit->module;
    Value result =
        instruction->type ? value_zero(lowering, module_type_of(module, instruction->result)) : (Value){0};
    const Term *binding = value_of(lowering, instruction->operands[0]).scalars[0];
    TextureShape shape;
    if (binding->rate != RATE_CONSTANT ||
        !find_shape(module_type_of(module, instruction->operands[0]), &shape)) {
        lowering_give_up(lowering, "a sampler of another kind, or one that is chosen as it runs");
        return result;
    }
    const Access *bindings = lowering->variant->bindings;
    Access access = bindings ? bindings[binding->detail] : (Access){true, TEXELS_RGBA8, SAMPLER_NEAREST};
    if (!access.is_bound) return unbound_result(lowering, instruction, result);
    int memory = MEMORY_FIRST_BINDING + (int)binding->detail;
    take_in_hand(lowering, memory, access, shape);

    switch (instruction->op) {
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageSampleProjImplicitLod:
    case SpvOpImageSampleProjExplicitLod:
        g_assert(result.scalars);
        return reinterpreted(lowering, sample(lowering, instruction, shape == SHAPE_2D ? 2 : 3),
                             result.scalars[0]->type);
    case SpvOpImageFetch:
    case SpvOpImageRead:
        g_assert(result.scalars);
        return reinterpreted(lowering, fetch(lowering, instruction), result.scalars[0]->type);
    case SpvOpImageQuerySize:
    case SpvOpImageQuerySizeLod: {
        Value level = padded(
            lowering, instruction->count > 1 ? value_of(lowering, instruction->operands[1]) : (Value){0}, 1,
            INT);
        return value_part(call_library(lowering, "sizeOfLevel", 1, &level), 0, result.count);
    }
    case SpvOpImageWrite: write_image(lowering, instruction, memory, access); return result;
    default: lowering_give_up(lowering, "a texture function of desktop GLSL"); return result;
    }
}

void image_write_target(Lowering *lowering, int memory, Value pixel, Value colour, Term *is_kept) {
    Ir *ir = lowering->ir;
    Access access = memory == MEMORY_DEPTH ? (Access){.format = TEXELS_DEPTH} : lowering->variant->target;
    take_in_hand(lowering, memory, access, SHAPE_2D);
    Value index = call_library(lowering, "indexOfPixel", 1, &pixel);
    if (lowering->variant->adds && memory == MEMORY_TARGET)
        colour =
            call_library(lowering, "addedToTexel", 2, (Value[]){padded(lowering, colour, 4, FLOAT), index});
    Value words = encode(lowering, colour), old_words = image_load_words(lowering, index.scalars[0], 1);

    Value corner = value_new(lowering, 2);
    for (int axis = 0; axis < 2; axis++)
        corner.scalars[axis] = ir_find(ir, (Term){OP_TILE_CORNER, INT, RATE_TILE, .detail = (uint32_t)axis});
    Term *width = image_extent(lowering, memory, offsetof(Extent, width));
    Term *operands[2 + 4] = {call_library(lowering, "indexOfPixel", 1, &corner).scalars[0],
                             call_library(lowering, "padded", 1, &(Value){&width, 1}).scalars[0]};
    int count = texel_words(access.format);
    for (int i = 0; i < count; i++)
        operands[2 + i] = term_select(ir, is_kept, words.scalars[i], old_words.scalars[i]);
    if (flow_is_reachable(lowering->flow))
        ir_append(ir, (Term){OP_WRITE_TILE, NOTHING, RATE_LANE, (uint32_t)memory, .count = 2 + count,
                             .operands = operands});
}
