// The comments that start with "//!", in which a shader file declares its controls:
//
//     //! summary  A hall of arches
//     //! duration 12
//     //! param    float fog = 0.05 [0, 1]  How thick the air is
//     //! const    int steps = 96 [1, 512]  The march's budget
//     //! preset   saver steps=48 --max-pixels=360000  For phones
//     //! view     normals  Surface directions
//
// A line that has none of these forms is an ordinary comment. One that is repeated word for word counts once.
#pragma once

#include "base/controls.h"
#include "base/source.h"

// Called for a directive that is none of the above, with the text after its keyword. Returns false after
// fail(). Comments that merely start with "//!" come here too.
typedef bool (*OtherDirective)(const char *keyword, const char *rest, Origin origin, void *context);

// `other` may be NULL.
bool directives_read(const Source *source, Controls *controls, OtherDirective other, void *context);

// The same for each of several sources, which may have included the same file. They share `seen`.
GHashTable *directives_seen_new(void);
bool directives_read_more(const Source *source, Controls *controls, GHashTable *seen, OtherDirective other,
                          void *context);
