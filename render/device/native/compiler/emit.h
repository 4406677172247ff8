// From a scheduled IR to LLVM's IR, as text.
//
// A tile is drawn as a few parts of one vector register each, side by side. Their instructions alternate, so the
// CPU always has work that does not wait on the last result.
#pragma once

#include "device/native/compiler/ir.h"
#include "device/native/cpu.h"
#include "device/native/kernel.h"

// Fills in the header's tile and scratch sizes. The IR's steps must have been listed.
GString *emit_llvm(const Ir *ir, const Cpu *cpu, KernelHeader *header);
