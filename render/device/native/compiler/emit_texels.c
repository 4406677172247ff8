// Loading texels. For those of several words, a plain load for each lane and a transpose are quicker than a gather
// for each word. That is a hundred instructions, so it is written out only where it runs most, and is otherwise a
// function.
#include "device/native/compiler/emitter.h"

#include <math.h>

enum { MOST_WRITTEN_OUT_ANYWHERE = 6, MOST_WRITTEN_OUT_IN_LOOPS = 16 };

static int words_of(const Term *texel) { return (int)texel->operands[1]->detail; }
static const char *texel_type(int words) { return words == 2 ? "{$I, $I}" : "{$I, $I, $I, $I}"; }

// Takes the even or the odd words of two registers, without crossing a 128-bit lane.
static char *every_other_word(int lanes, int odd) {
    int order[MOST_LANES];
    for (int i = 0; i < lanes; i++) order[i] = (i & ~3) + i % 2 * 2 + odd + (i & 2 ? lanes : 0);
    return constant_vector(order, lanes);
}

// From the memory at $=.start, by the indices in $=.indices, to a struct with a vector for each word.
static void emit_lane_loads(Emitter *emitter, int words) {
    int lanes = emitter->cpu->lanes, in_register = lanes / words, in_group = 4 / words;
    // Indices leave the vector two at a time.
    emit(emitter, "$=.pairs = bitcast $I $=.indices to <%d x i64>", lanes / 2);
    for (int pair = 0; pair < lanes / 2; pair++)
        emit(emitter,
             "$=.pair%1$d = extractelement <%2$d x i64> $=.pairs, i32 %1$d\n"
             "  $=.low%1$d = trunc i64 $=.pair%1$d to i32\n  $=.index%3$d = zext i32 $=.low%1$d to i64\n"
             "  $=.index%4$d = lshr i64 $=.pair%1$d, 32",
             pair, lanes / 2, 2 * pair, 2 * pair + 1);
    for (int i = 0; i < lanes; i++) {
        int place = i % in_register,
            lane = place / in_group * 4 + i / in_register * in_group + place % in_group;
        emit(emitter,
             "$=.at%1$d = getelementptr i32, ptr $=.start, i64 $=.index%2$d\n"
             "  $=.texel.%1$d = load <%3$d x i32>, ptr $=.at%1$d, align 4, !invariant.load !0",
             i, lane, words);
    }
    for (int i = 0; i < words; i++) {
        emit_concatenation(emitter, "$=.texel", i * in_register, in_register, words);
        emit(emitter, "$=.round%d.%d = bitcast $I $=.texel.%d.%d to $I", words, i, i * in_register,
             in_register);
    }
    for (int round = words; round > 1; round /= 2)
        for (int i = 0; i < words; i++) {
            g_autofree char *order = every_other_word(lanes, i / (words / 2));
            int pair = i % (words / 2) * 2;
            emit(emitter, "$=.round%d.%d = shufflevector $I $=.round%d.%d, $I $=.round%d.%d, %s", round / 2,
                 i, round, pair, round, pair + 1, order);
        }
    emit(emitter, "$=.all0 = insertvalue %s undef, $I $=.round1.0, 0", texel_type(words));
    for (int i = 1; i < words - 1; i++)
        emit(emitter, "$=.all%1$d = insertvalue %2$s $=.all%3$d, $I $=.round1.%1$d, %1$d", i,
             texel_type(words), i - 1);
    emit(emitter, "$= = insertvalue %1$s $=.all%2$d, $I $=.round1.%3$d, %3$d", texel_type(words), words - 2,
         words - 1);
}

void emit_texel(Emitter *emitter) {
    int words = words_of(emitter->term);
    emit_memory_start(emitter, (int)emitter->term->detail);
    if (emitter->part == SCALAR_PART) {
        emit(emitter, "$= = getelementptr i32, ptr $=.start, i32 $0");
    } else if (words == 1) {
        emit(emitter, "$=.at = getelementptr i32, ptr $=.start, $I $0");
        emit_gather(emitter, NULL);
    } else if (emitter->term->block->frequency >= emitter->inlines_texels_from) {
        emit(emitter, "$=.indices = bitcast $I $0 to $I");
        emit_lane_loads(emitter, words);
    } else {
        emit(emitter, "$= = call fastcc %s @texels%d(ptr $=.start, $I $0)", texel_type(words), words);
        emitter->called_texels[words] = emitter->term;
    }
}

void emit_word(Emitter *emitter) {
    int words = words_of(emitter->term->operands[0]);
    if (emitter->part == SCALAR_PART)
        emit(emitter, "$=.at = getelementptr i32, ptr $0, i32 %u\n  $= = load i32, ptr $=.at",
             emitter->term->detail);
    else if (words == 1)
        emit(emitter, "$= = bitcast $I $0 to $I");
    else
        emit(emitter, "$= = extractvalue %s $0, %u", texel_type(words), emitter->term->detail);
}

void emit_texel_functions(Emitter *emitter) {
    for (int words = 2; words <= MOST_TEXEL_WORDS; words *= 2) {
        if (!(emitter->term = emitter->called_texels[words])) continue;
        emit(emitter, "define internal fastcc %s @texels%d(ptr $=.start, $I $=.indices) #0 {",
             texel_type(words), words);
        emit_lane_loads(emitter, words);
        emit(emitter, "ret %s $=\n}", texel_type(words));
    }
}

static int by_falling_frequency(const void *a, const void *b) {
    return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

double texel_inlining_frequency(const Ir *ir) {
    g_autoptr(GArray) frequencies = g_array_new(false, false, sizeof(double));
    for (guint i = 0; i < ir->routines->len; i++) {
        const GPtrArray *terms = ((const Routine *)ir->routines->pdata[i])->terms;
        for (guint j = 0; j < terms->len; j++) {
            const Term *term = terms->pdata[j];
            if (term->is_live && term->operation == OP_TEXEL && term->rate == RATE_LANE && words_of(term) > 1)
                g_array_append_val(frequencies, term->block->frequency);
        }
    }
    g_array_sort(frequencies, by_falling_frequency);
    if (frequencies->len <= MOST_WRITTEN_OUT_ANYWHERE) return 0;
    double too_rare = frequencies->len > MOST_WRITTEN_OUT_IN_LOOPS
                          ? g_array_index(frequencies, double, MOST_WRITTEN_OUT_IN_LOOPS)
                          : 0;
    return nextafter(MAX(too_rare, 1), INFINITY);
}
