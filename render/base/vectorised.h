// Marks a function whose loops run over every pixel. At -O2, GCC vectorises them only when asked.
#pragma once

#if defined(__clang__)
#define VECTORISED
#elif defined(__x86_64__)
#define VECTORISED __attribute__((optimize("O3"), target_clones("avx2", "default")))
#else
#define VECTORISED __attribute__((optimize("O3")))
#endif
