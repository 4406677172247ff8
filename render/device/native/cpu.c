#include "device/native/cpu.h"

#include "base/failure.h"
#include "base/words.h"

#define X86 .triple = "x86_64-linux-gnu"

enum { AVX512, AVX2, SSE4, SSE2, NEON, CPU_COUNT };

// The best of each architecture comes first.
static const Cpu cpus[CPU_COUNT] = {
    [AVX512] = {"avx512", X86, "x86-64-v4", .lanes = 16, .has_mask_registers = true,
                .truncation =
                    "$= = call $I @llvm.x86.avx512.mask.cvttps2dq.512($F $0, $I undef, i16 -1, i32 4)",
                .declaration = "declare $I @llvm.x86.avx512.mask.cvttps2dq.512($F, $I, i16, i32)"},
    [AVX2] = {"avx2", X86, "x86-64-v3", .lanes = 8,
              .truncation = "$= = call $I @llvm.x86.avx.cvtt.ps2dq.256($F $0)",
              .declaration = "declare $I @llvm.x86.avx.cvtt.ps2dq.256($F)"},
    [SSE4] = {"sse4", X86, "x86-64-v2", .lanes = 4},
    [SSE2] = {"sse2", X86, "x86-64", .lanes = 4},
    [NEON] = {"neon", "aarch64-linux-gnu", "generic", .lanes = 4},
};

static bool is_supported(int cpu) {
#if defined(__x86_64__)
#define HAS __builtin_cpu_supports
    switch (cpu) {
    case AVX512:
        return HAS("avx512f") && HAS("avx512bw") && HAS("avx512cd") && HAS("avx512dq") && HAS("avx512vl");
    case AVX2: return HAS("avx2") && HAS("fma") && HAS("bmi") && HAS("bmi2");
    case SSE4: return HAS("sse4.2") && HAS("popcnt");
    default: return cpu == SSE2;
    }
#elif defined(__aarch64__)
    return cpu == NEON;
#else
    return false;
#endif
}

bool cpu_is_known(void) { return is_supported(SSE2) || is_supported(NEON); }

const Cpu *cpu_detect(void) {
    const char *cap = g_getenv("CANYON_RENDER_CPU");
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    int first = cap && *cap ? CPU_COUNT : 0;
    for (int i = 0; i < CPU_COUNT; i++) {
        g_ptr_array_add(names, (char *)cpus[i].name);
        if (cap && g_ascii_strcasecmp(cap, cpus[i].name) == 0) first = i;
    }
    if (first == CPU_COUNT) {
        fail_unknown("instruction set", cap, names);
        failure_prefix("CANYON_RENDER_CPU");
        return NULL;
    }
    while (first < CPU_COUNT && !is_supported(first)) first++;
    if (first < CPU_COUNT) return &cpus[first];
    fail(STATUS_SYSTEM, "the native device has no instruction set for this CPU; use --device software");
    return NULL;
}
