// A case's pictures in a report: their files, and the HTML that shows them.
#pragma once

#include "result.h"

#define REPORT_PICTURES "pictures" // their folder, inside the report's

// Replaces the files that an earlier run left for the case, and appends the figures to `html`.
bool report_pictures_write(const char *report_folder, const CaseResult *result, GString *html);
