#include "scenes/shadertoy/plan.h"

#include "base/failure.h"

#include <string.h>

const char *slot_name(int slot) {
    static const char *const names[] = {"Buffer A", "Buffer B", "Buffer C", "Buffer D", "Image"};
    return names[slot];
}

Pass *plan_add_pass(Plan *plan, int slot) {
    for (int i = 0; i < plan->count; i++)
        if (plan->passes[i].slot == slot) {
            fail(STATUS_BAD_INPUT, "there are two passes for %s", slot_name(slot));
            return NULL;
        }
    Pass *pass = &plan->passes[MAX(plan->count - 1, 0)];
    plan->passes[plan->count++] = *pass;
    *pass = (Pass){.slot = slot, .source = source_new()};
    return pass;
}

void plan_clear(Plan *plan) {
    for (Pass *pass = plan->passes; pass < plan->passes + plan->count; pass++) {
        source_free(pass->source);
        translation_free(pass->translation);
        for (int channel = 0; channel < CHANNELS; channel++) g_free(pass->inputs[channel].text);
    }
    if (plan->pictures) g_ptr_array_unref(plan->pictures);
}

void input_set(Input *input, InputKind kind, char *text) {
    bool like_texture = kind == INPUT_TEXTURE || kind == INPUT_UNAVAILABLE;
    g_free(input->text);
    *input = (Input){
        .kind = kind,
        .filter = like_texture ? FILTER_MIPMAP : FILTER_LINEAR,
        .repeats = like_texture,
        .flips = true,
    };
    input->text = text;
}

bool input_adjust(Input *input, const char *word) {
    static const char *const words[] = {"nearest", "linear", "mipmap", "clamp", "repeat", "noflip", "flip"};
    enum { CLAMPED = FILTER_MIPMAP + 1, REPEAT, NO_FLIP, FLIP };
    for (int i = 0; i <= FLIP; i++) {
        if (g_ascii_strcasecmp(word, words[i]) != 0) continue;
        if (i >= NO_FLIP)
            input->flips = i == FLIP;
        else if (i >= CLAMPED)
            input->repeats = i == REPEAT;
        else
            input->filter = (Filter)i;
        return true;
    }
    return false;
}

bool plan_has_feedback(const Plan *plan) {
    for (int reader = 0; reader < plan->count - 1; reader++) {
        const Pass *pass = &plan->passes[reader];
        if (pass->translation->discards) return true; // those pixels keep what they held
        for (const Input *input = pass->inputs; input < pass->inputs + CHANNELS; input++)
            for (int writer = reader; input->kind == INPUT_BUFFER && writer < plan->count; writer++)
                if (plan->passes[writer].slot == input->buffer) return true;
    }
    return false;
}
