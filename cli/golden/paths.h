// Paths in a manifest are relative to its folder; those that a user types are relative to the current one.
#pragma once

// Both take a case's words and return a copy in which the scene's and the textures' paths are rewritten: to
// be used from the current folder, or to be kept in `folder`, which need not exist yet. NULL if the words do
// not parse.
char **words_from_folder(char **words, const char *folder);
char **words_for_folder(char **words, const char *folder);

// The absolute path, with symbolic links followed in the part of it that exists.
char *path_resolve(const char *path);
