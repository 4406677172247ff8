// Tables, texels, each lane's own memory, and the target. Every index has been clamped by now.
#include "device/native/compiler/emitter.h"

static void emit_memory_start(Emitter *emitter, int memory) {
    emit(emitter, "$=.entry = getelementptr ptr, ptr %%memories, i32 %d", memory);
    emit(emitter, "$=.start = load ptr, ptr $=.entry, !invariant.load !0");
}

// Both use the pointers in $=.at. `mask` is NULL for all lanes.
static void emit_gather(Emitter *emitter, const char *mask) {
    int lanes = emitter->cpu->lanes;
    if (!mask) emit(emitter, "$=.all = icmp eq $I zeroinitializer, zeroinitializer");
    emit(
        emitter,
        "$=.words = call $I @llvm.masked.gather.$i.v%1$dp0(<%1$d x ptr> $=.at, i32 4, $B %2$s, $I zeroinitializer)",
        lanes, mask ? mask : "$=.all");
    emit(emitter, "$= = bitcast $I $=.words to %s", emitter->term->type == FLOAT ? "$F" : "$I");
}

static void emit_scatter(Emitter *emitter) {
    emit(emitter, "call void @llvm.masked.scatter.$i.v%1$dp0($I $=.words, <%1$d x ptr> $=.at, i32 4, $B $m)",
         emitter->cpu->lanes);
}

static void emit_lookup(Emitter *emitter) {
    emit(emitter, "$=.start = getelementptr i32, ptr %%table, i32 %d", emitter->term->operands[0]->step);
    emit(emitter, "$=.at = getelementptr i32, ptr $=.start, $I $1");
    if (emitter->part == SCALAR_PART)
        emit(emitter, "$= = load $T, ptr $=.at, !invariant.load !0");
    else
        emit_gather(emitter, NULL);
}

// Word N of all lanes lies together, so an index that they share is one plain load or store. They are volatile
// because LLVM would otherwise compare each with all the others, to no gain.
static void emit_scratch_access(Emitter *emitter) {
    const Term *term = emitter->term;
    int lanes = emitter->cpu->lanes, places[MOST_LANES];
    bool stores = term->operation == OP_STORE;
    emit_memory_start(emitter, MEMORY_SCRATCH);
    if (stores)
        emit(emitter, "$=.words = bitcast %s $2 to $I", term->operands[2]->type == FLOAT ? "$F" : "$I");
    if (term->operands[1]->rate < RATE_LANE) {
        emit(emitter, "$=.at = getelementptr [%d x $I], ptr $=.start, i32 $u1, i32 %d", emitter->parts,
             emitter->part);
        emit(emitter, "$=.old = load volatile $I, ptr $=.at");
        emit(emitter, "$=.new = select $B $m, %s",
             stores ? "$I $=.words, $I $=.old" : "$I $=.old, $I zeroinitializer");
        emit(emitter, "%s", stores ? "store volatile $I $=.new, ptr $=.at" : "$= = bitcast $I $=.new to $T");
        return;
    }
    for (int lane = 0; lane < lanes; lane++) places[lane] = lanes * emitter->parts;
    g_autofree char *stride = constant_vector(places, lanes);
    for (int lane = 0; lane < lanes; lane++) places[lane] = emitter->part * lanes + lane;
    g_autofree char *own = constant_vector(places, lanes);
    emit(emitter, "$=.row = mul %s, $1\n  $=.index = add %s, $=.row", stride, own);
    emit(emitter, "$=.at = getelementptr i32, ptr $=.start, $I $=.index");
    if (stores)
        emit_scatter(emitter);
    else
        emit_gather(emitter, "$m");
}

// Wide texels. A plain load for each lane and a transpose are quicker than a gather for each word. They are written
// once, as a function, since they are a hundred instructions.

static char *texel_type(int words) { return g_strdup(words == 2 ? "{$I, $I}" : "{$I, $I, $I, $I}"); }

static void emit_texel(Emitter *emitter) {
    int words = (int)emitter->term->operands[1]->detail;
    emit_memory_start(emitter, (int)emitter->term->detail);
    if (emitter->part == SCALAR_PART) {
        emit(emitter, "$= = getelementptr i32, ptr $=.start, i32 $0");
    } else if (words == 1) {
        emit(emitter, "$=.at = getelementptr i32, ptr $=.start, $I $0");
        emit_gather(emitter, NULL);
    } else {
        g_autofree char *type = texel_type(words);
        emit(emitter, "$= = call fastcc %s @texels%d(ptr $=.start, $I $0)", type, words);
        emitter->loads_texels_of[words] = true;
    }
}

static void emit_word(Emitter *emitter) {
    int words = (int)emitter->term->operands[0]->operands[1]->detail;
    g_autofree char *type = texel_type(words);
    if (emitter->part == SCALAR_PART)
        emit(emitter, "$=.at = getelementptr i32, ptr $0, i32 %u\n  $= = load i32, ptr $=.at",
             emitter->term->detail);
    else if (words == 1)
        emit(emitter, "$= = bitcast $I $0 to $I");
    else
        emit(emitter, "$= = extractvalue %s $0, %u", type, emitter->term->detail);
}

// Joins the `count` vectors of `length` words from STEM.first on, as STEM.first.count.
static void emit_concatenation(Emitter *emitter, const char *stem, int first, int count, int length) {
    if (count == 1) {
        emit(emitter, "%1$s.%2$d.1 = bitcast <%3$d x i32> %1$s.%2$d to <%3$d x i32>", stem, first, length);
        return;
    }
    int half = count / 2, order[MOST_LANES * MOST_TEXEL_WORDS];
    emit_concatenation(emitter, stem, first, half, length);
    emit_concatenation(emitter, stem, first + half, half, length);
    for (int i = 0; i < count * length; i++) order[i] = i;
    g_autofree char *both = constant_vector(order, count * length);
    emit(emitter,
         "%1$s.%2$d.%3$d = shufflevector <%4$d x i32> %1$s.%2$d.%5$d, <%4$d x i32> %1$s.%6$d.%5$d, %7$s",
         stem, first, count, half * length, half, first + half, both);
}

// Takes the even or the odd words of two registers, without crossing a 128-bit lane.
static char *every_other_word(int lanes, int odd) {
    int order[MOST_LANES];
    for (int i = 0; i < lanes; i++) order[i] = (i & ~3) + i % 2 * 2 + odd + (i & 2 ? lanes : 0);
    return constant_vector(order, lanes);
}

static void emit_texel_function(Emitter *emitter, int words) {
    int lanes = emitter->cpu->lanes, in_register = lanes / words, in_group = 4 / words;
    g_autofree char *type = texel_type(words);
    emit(emitter, "define internal fastcc %s @texels%d(ptr %%start, $I %%indices) #0 {", type, words);
    emit(emitter, "%%list = alloca $I\n  store volatile $I %%indices, ptr %%list");
    for (int i = 0; i < lanes; i++) {
        int place = i % in_register,
            lane = place / in_group * 4 + i / in_register * in_group + place % in_group;
        emit(
            emitter,
            "%%entry%1$d = getelementptr i32, ptr %%list, i32 %2$d\n  %%index%1$d = load volatile i32, ptr %%entry%1$d\n"
            "  %%at%1$d = getelementptr i32, ptr %%start, i32 %%index%1$d\n"
            "  %%texel.%1$d = load <%3$d x i32>, ptr %%at%1$d, align 4",
            i, lane, words);
    }
    for (int i = 0; i < words; i++) {
        emit_concatenation(emitter, "%texel", i * in_register, in_register, words);
        emit(emitter, "%%round%d.%d = bitcast $I %%texel.%d.%d to $I", words, i, i * in_register,
             in_register);
    }
    for (int round = words; round > 1; round /= 2)
        for (int i = 0; i < words; i++) {
            g_autofree char *order = every_other_word(lanes, i / (words / 2));
            int pair = i % (words / 2) * 2;
            emit(emitter, "%%round%d.%d = shufflevector $I %%round%d.%d, $I %%round%d.%d, %s", round / 2, i,
                 round, pair, round, pair + 1, order);
        }
    emit(emitter, "%%all0 = insertvalue %s undef, $I %%round1.0, 0", type);
    for (int i = 1; i < words; i++)
        emit(emitter, "%%all%1$d = insertvalue %2$s %%all%3$d, $I %%round1.%1$d, %1$d", i, type, i - 1);
    emit(emitter, "ret %s %%all%d\n}", type, words - 1);
}

static void emit_tile_write(Emitter *emitter) {
    int words = emitter->term->count - 2, lanes = emitter->cpu->lanes, width = emitter->part_size.width;
    emit_memory_start(emitter, MEMORY_TARGET);
    for (int i = 0; i < words; i++) emit(emitter, "$=.%d = bitcast $I $%d to $I", i, 2 + i);
    emit_concatenation(emitter, "$=", 0, words, lanes);
    for (int lane = 0; lane < lanes; lane += width) {
        int order[MOST_LANES];
        for (int i = 0; i < width * words; i++) order[i] = i % words * lanes + lane + i / words;
        g_autofree char *row = constant_vector(order, width * words);
        emit(emitter, "$=.row%1$d = shufflevector <%2$d x i32> $=.0.%3$d, <%2$d x i32> undef, %4$s", lane,
             lanes * words, words, row);
        emit(emitter, "$=.up%1$d = mul i32 $u1, %2$d\n  $=.index%1$d = add i32 $u0, $=.up%1$d", lane,
             lane_offset(emitter, emitter->part, lane, 1));
        emit(emitter, "$=.at%1$d = getelementptr [%2$d x i32], ptr $=.start, i32 $=.index%1$d, i32 %3$d",
             lane, words, words * lane_offset(emitter, emitter->part, lane, 0));
        emit(emitter, "store <%2$d x i32> $=.row%1$d, ptr $=.at%1$d, align 4", lane, width * words);
    }
}

static void emit_texel_write(Emitter *emitter) {
    emit_memory_start(emitter, (int)emitter->term->detail);
    emit(emitter, "$=.at = getelementptr i32, ptr $=.start, $I $1\n  $=.words = bitcast $I $2 to $I");
    emit_scatter(emitter);
}

void emit_memory_access(Emitter *emitter) {
    switch (emitter->term->operation) {
    case OP_LOOKUP: emit_lookup(emitter); break;
    case OP_TEXEL: emit_texel(emitter); break;
    case OP_WORD: emit_word(emitter); break;
    case OP_WRITE_TEXEL: emit_texel_write(emitter); break;
    case OP_WRITE_TILE: emit_tile_write(emitter); break;
    default: emit_scratch_access(emitter);
    }
}

void emit_memory_functions(Emitter *emitter) {
    int lanes = emitter->cpu->lanes;
    emit(emitter, "declare $I @llvm.masked.gather.$i.v%1$dp0(<%1$d x ptr>, i32, $B, $I)", lanes);
    emit(emitter, "declare void @llvm.masked.scatter.$i.v%1$dp0($I, <%1$d x ptr>, i32, $B)", lanes);
    for (int words = 2; words <= MOST_TEXEL_WORDS; words *= 2)
        if (emitter->loads_texels_of[words]) emit_texel_function(emitter, words);
}
