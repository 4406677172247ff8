#include "device/native/compiler/machine.h"

#include "base/failure.h"
#include "base/library.h"

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/TargetMachine.h>

// clang-format off
#if defined(__aarch64__)
#define INITIALISERS(X) X(LLVMInitializeAArch64TargetInfo) X(LLVMInitializeAArch64Target) X(LLVMInitializeAArch64TargetMC) X(LLVMInitializeAArch64AsmPrinter)
#else
#define INITIALISERS(X) X(LLVMInitializeX86TargetInfo) X(LLVMInitializeX86Target) X(LLVMInitializeX86TargetMC) X(LLVMInitializeX86AsmPrinter)
#endif
#define FUNCTIONS(X)                                                                                         \
    INITIALISERS(X) X(LLVMContextCreate) X(LLVMContextDispose) X(LLVMCreateMemoryBufferWithMemoryRange)      \
    X(LLVMParseIRInContext) X(LLVMDisposeModule) X(LLVMDisposeMessage) X(LLVMGetTargetFromTriple)            \
    X(LLVMCreateTargetMachine) X(LLVMDisposeTargetMachine) X(LLVMTargetMachineEmitToMemoryBuffer)            \
    X(LLVMGetBufferStart) X(LLVMGetBufferSize) X(LLVMDisposeMemoryBuffer)
// clang-format on

static struct { FUNCTIONS(LIBRARY_POINTER) } llvm;

static Library library = {.files = {LLVM_LIBRARY},
                          .names = LIBRARY_NAMES(FUNCTIONS),
                          .pointers = &llvm,
                          .purpose = "the native device",
                          .package = "libllvm" G_STRINGIFY(LLVM_VERSION_MAJOR)};

bool machine_prepare(void) {
    static gsize is_initialised;
    if (!library_load(&library)) return false;
    if (g_once_init_enter(&is_initialised)) {
#define CALL(name) llvm.name();
        INITIALISERS(CALL)
        g_once_init_leave(&is_initialised, true);
    }
    return true;
}

// The IR is optimised already, so LLVM only selects instructions and allocates registers. It is given no
// licence to change a result.
static GBytes *generate(LLVMModuleRef module, const Cpu *cpu, bool as_listing, char **complaint) {
    LLVMTargetRef target;
    if (llvm.LLVMGetTargetFromTriple(cpu->triple, &target, complaint)) return NULL;
    LLVMTargetMachineRef machine = llvm.LLVMCreateTargetMachine(
        target, cpu->triple, cpu->llvm_name, "", LLVMCodeGenLevelLess, LLVMRelocPIC, LLVMCodeModelSmall);
    LLVMMemoryBufferRef buffer;
    GBytes *code = NULL;
    if (!llvm.LLVMTargetMachineEmitToMemoryBuffer(
            machine, module, as_listing ? LLVMAssemblyFile : LLVMObjectFile, complaint, &buffer)) {
        code = g_bytes_new(llvm.LLVMGetBufferStart(buffer), llvm.LLVMGetBufferSize(buffer));
        llvm.LLVMDisposeMemoryBuffer(buffer);
    }
    llvm.LLVMDisposeTargetMachine(machine);
    return code;
}

GBytes *machine_compile(const GString *llvm_ir, const Cpu *cpu, bool as_listing) {
    if (!machine_prepare()) return NULL;
    LLVMContextRef context = llvm.LLVMContextCreate();
    LLVMMemoryBufferRef text =
        llvm.LLVMCreateMemoryBufferWithMemoryRange(llvm_ir->str, llvm_ir->len, "pass", true);
    LLVMModuleRef module;
    char *complaint = NULL;
    GBytes *code = NULL;
    if (!llvm.LLVMParseIRInContext(context, text, &module, &complaint)) { // which takes the text
        code = generate(module, cpu, as_listing, &complaint);
        llvm.LLVMDisposeModule(module);
    }
    if (!code) fail(STATUS_SYSTEM, "LLVM refused a pass (%s); use --device software", complaint);
    if (complaint) llvm.LLVMDisposeMessage(complaint);
    llvm.LLVMContextDispose(context);
    return code;
}
