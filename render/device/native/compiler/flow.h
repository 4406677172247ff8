// Control flow for lanes that run in step.
//
// The lanes that are running have a mask, and a term for each scalar of their variables. Lanes that leave an `if`, a
// loop's body, a loop or a function early wait at the end of that scope, with their variables as they were. So an
// assignment needs no mask, and a value stays a scalar for as long as all running lanes agree on it.
//
// A lane that is not running computes on, from values that depend on its own quad alone. That keeps derivatives,
// and so pictures, the same for any number of lanes.
#pragma once

#include "device/native/compiler/simplify.h"

// Some lanes: their mask in slot 0, then their variables.
typedef struct {
    Term **slots;
    int count;
} Lanes;

enum { SLOT_MASK };

typedef struct Arrival Arrival;

typedef struct {
    uint32_t label; // by which a jump names it
    Lanes waiting;  // its slots are never changed in place
    Term *entry_mask;
    double frequency;
    bool is_divided;   // it is one side of an `if` on which lanes disagree
    bool lost_lanes;   // some may have left it for an outer scope
    Arrival *arrivals; // the branches to its end, the latest first
} Scope;

typedef struct {
    Ir *ir;
    Lanes running;
    int capacity; // of its slots
    GArray *scopes;
} Flow;

void flow_start(Flow *flow, Ir *ir, Term *mask);
void flow_clear(Flow *flow);

static inline Term *flow_mask(const Flow *flow) { return flow->running.slots[SLOT_MASK]; }
static inline bool flow_is_reachable(const Flow *flow) { return flow->ir->block != NULL; }
static inline Scope *flow_scope(const Flow *flow, int index) {
    return &g_array_index(flow->scopes, Scope, index);
}

// Returns the new slot.
int flow_add_slot(Flow *flow, Term *value);

// Opens a scope, and returns its index.
int flow_open(Flow *flow, uint32_t label);

// -1 if no open scope has this label.
int flow_find(const Flow *flow, uint32_t label);

// Sends the running lanes to the end of the scope at `index`. What follows is unreachable.
void flow_jump(Flow *flow, int index);

// Closes the innermost scope, and goes on with all lanes that reached its end.
void flow_close(Flow *flow);

// If no lane is running by now, skips to where some wait.
void flow_skip_if_empty(Flow *flow);

// Part of a shader, and a guess at how many operations it has.
typedef struct {
    void (*lower)(void *context);
    void *context;
    int64_t weight;
} Code;

// Runs one side or the other, in a scope of its own.
void flow_if(Flow *flow, uint32_t label, Term *condition, Code if_true, Code if_false);

// For loops.c: the state of all lanes, as a row for each scope and then one for those that are running.
Lanes *flow_save(const Flow *flow);
void flow_restore(Flow *flow, const Lanes *rows);
Lanes lanes_copy(Ir *ir, Lanes lanes);
