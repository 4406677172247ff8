// Tables, each lane's own memory, and the target. Every index has been clamped by now.
#include "device/native/compiler/emitter.h"

void emit_memory_start(Emitter *emitter, int memory) {
    emit(emitter, "$=.entry = getelementptr ptr, ptr %%memories, i32 %d", memory);
    emit(emitter, "$=.start = load ptr, ptr $=.entry, !invariant.load !0");
}

void emit_gather(Emitter *emitter, const char *mask) {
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

void emit_concatenation(Emitter *emitter, const char *stem, int first, int count, int length) {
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

static void emit_tile_write(Emitter *emitter) {
    int words = emitter->term->count - 2, lanes = emitter->cpu->lanes, width = emitter->part_size.width;
    emit_memory_start(emitter, (int)emitter->term->detail);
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
    case OP_WRITE_TEXEL: emit_texel_write(emitter); break;
    case OP_WRITE_TILE: emit_tile_write(emitter); break;
    default: emit_scratch_access(emitter);
    }
}

void emit_memory_declarations(Emitter *emitter) {
    int lanes = emitter->cpu->lanes;
    emit(emitter, "declare $I @llvm.masked.gather.$i.v%1$dp0(<%1$d x ptr>, i32, $B, $I)", lanes);
    emit(emitter, "declare void @llvm.masked.scatter.$i.v%1$dp0($I, <%1$d x ptr>, i32, $B)", lanes);
}
