// Tells a directive from the other comments that start with "//!": prose, Doxygen and code that is turned off.
#pragma once

#include "base/source.h"

// Pieces for the patterns below.
#define PATTERN_NUMBER "[-+]?\\.?\\d"
#define PATTERN_VALUE "(" PATTERN_NUMBER "|(true|false)\\b|\\w*(vec|mat)\\d *\\()"

// A kind of directive. Its patterns are matched from the start of the text after the keyword, in any case.
// Two repeats that can match the same letters must be possessive (*+), or a long line takes quadratic time.
typedef struct {
    const char *keyword;
    const char *attempt; // after this keyword, such text is read or refused; other text is a comment
    const char *certain; // such text is no comment even after a misspelt keyword, or after code; may be NULL
    bool (*read)(const char *text, Origin origin, void *context); // returns false after fail()
} Directive;

typedef struct {
    const Directive *directive; // NULL for an ordinary comment
    char *text;                 // after the keyword, with plain spaces and no remark; the caller frees it
} DirectiveLine;

// Finds which of `directives`, ended by an empty row, a line of source holds. Fails for a near miss.
bool directive_line_match(const char *line, const Directive *directives, DirectiveLine *found);

// Whether `text` starts with something that the regular expression matches, in any case.
bool directive_text_matches(const char *text, const char *pattern);
