// Each command returns false after fail(). Pictures that differ are a failure too, with STATUS_DIFFERENT.
#pragma once

#include "options.h"

bool command_render(const Options *options);
bool command_check(const Options *options);
bool command_diff(const Options *options);
bool command_join(const Options *options);
bool command_list(const Options *options);
bool command_list_devices(const Options *options);
bool command_help(const Options *options);
bool command_version(const Options *options);
bool command_describe(const Options *options);
