// From LLVM's IR to machine code. LLVM is loaded when this is first called.
#pragma once

#include "device/native/cpu.h"

#include <glib.h>

// Loads LLVM, if that is not done. It takes a while, so it may be started early, on any thread.
bool machine_prepare(void);

// An ELF object, or else a listing to read.
GBytes *machine_compile(const GString *llvm_ir, const Cpu *cpu, bool as_listing);
