#include "device/native/compiler/steps.h"

static Step step_for(const Term *term) {
    if (term->operation == OP_WORD) {
        const Term *texel = term->operands[0];
        return (Step){OP_WORD, texel->detail, {texel->operands[0]->step, term->detail}};
    }
    Step step = {.operation = term->operation, .detail = term->detail};
    for (int i = 0; i < term->count; i++) step.operands[i] = term->operands[i]->step;
    return step;
}

GArray *steps_list(Ir *ir) {
    GArray *steps = g_array_new(false, false, sizeof(Step));
    for (guint i = 0; i < ir->steps->len; i++) {
        Term *term = ir->steps->pdata[i];
        if (!term->is_live || term->operation == OP_TEXEL) continue;
        term->step = (int)steps->len;
        if (term->operation != OP_TABLE) g_array_append_vals(steps, (Step[]){step_for(term)}, 1);
        for (int j = 0; term->operation == OP_TABLE && j < term->count;
             j++) // a plain copy of each entry's bits
            g_array_append_vals(steps, &(Step){.operation = OP_AS_INT, .operands = {term->operands[j]->step}},
                                1);
    }
    return steps;
}
