// The comments that start with "//!", in which a shader file declares its controls:
//
//     //! summary  A hall of arches
//     //! duration 12
//     //! param    float fog = 0.05 [0, 1]  How thick the air is
//     //! const    int steps = 96 [1, 512]  The march's budget
//     //! preset   saver steps=48 --max-pixels=360000  For phones
//     //! preset   dawn fog@0=0.3 @4=0.1:smooth  With keyframes
//     //! preset   dawn += fog@9=0:smooth
//     //! view     normals  Surface directions
//
// Prose after "//!" is an ordinary comment, and a near miss is an error. A repeated line counts once.
#pragma once

#include "base/controls.h"
#include "base/directive_line.h"
#include "base/source.h"

// `others` are the caller's own directives, ended by an empty row, or NULL. Their readers are given `context`.
bool directives_read(const Source *source, Controls *controls, const Directive *others, void *context);

// The same for each of several sources, which may have included the same file. They share `seen`.
GHashTable *directives_seen_new(void);
bool directives_read_more(const Source *source, Controls *controls, GHashTable *seen, const Directive *others,
                          void *context);
