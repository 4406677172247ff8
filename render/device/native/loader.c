#include "device/native/loader.h"

#include "base/failure.h"

#include <dlfcn.h>
#include <elf.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>

// The C library may be too far away for a relative call. Code for a CPU that lacks an instruction, such as
// fmaf(), calls it through one of these.
typedef struct {
    uint8_t jump[8];
    void *destination;
} Stub;

#if defined(__aarch64__)
static const Stub STUB = {.jump = {0x50, 0, 0, 0x58, 0, 0x02, 0x1f, 0xd6}}; // ldr x16, +8; br x16
#else
static const Stub STUB = {.jump = {0xff, 0x25, 2}}; // jmp *2(%rip)
#endif

typedef struct {
    const char *file;
    const Elf64_Shdr *sections;
    size_t *offsets; // of each section in the mapping
    const Elf64_Sym *symbols;
    size_t symbol_count;
    const char *names;
    char *code;
    size_t stubs; // their offset; there is room for one a symbol
} Object;

// Returns the size of the mapping.
static size_t lay_out(Object *object, int section_count) {
    size_t end = 0;
    for (int i = 0; i < section_count; i++) {
        const Elf64_Shdr *section = &object->sections[i];
        if (section->sh_type == SHT_SYMTAB) {
            object->symbols = (const void *)(object->file + section->sh_offset);
            object->symbol_count = section->sh_size / sizeof(Elf64_Sym);
            object->names = object->file + object->sections[section->sh_link].sh_offset;
        }
        if (!(section->sh_flags & SHF_ALLOC)) continue;
        size_t alignment = MAX(section->sh_addralign, 1);
        object->offsets[i] = (end + alignment - 1) / alignment * alignment;
        end = object->offsets[i] + section->sh_size;
    }
    object->stubs = (end / sizeof(Stub) + 1) * sizeof(Stub);
    return object->stubs + object->symbol_count * sizeof(Stub);
}

static char *address_of(const Object *object, size_t index) {
    g_assert(object->symbols);
    const Elf64_Sym *symbol = &object->symbols[index];
    if (symbol->st_shndx != SHN_UNDEF)
        return object->code + object->offsets[symbol->st_shndx] + symbol->st_value;
    Stub *stub = (Stub *)(void *)(object->code + object->stubs) + index;
    *stub = STUB;
    stub->destination = dlsym(RTLD_DEFAULT, object->names + symbol->st_name);
    return stub->destination ? (char *)stub : NULL;
}

// The bits that a relocation adds to the 32-bit word at `place`; false for a kind that is not known.
static bool relocated_bits(unsigned kind, intptr_t place, intptr_t to, uint32_t *bits) {
    uint32_t pages = (uint32_t)((to >> 12) - (place >> 12)), in_page = to & 0xfff;
    switch (kind) {
    case R_X86_64_PC32:
    case R_X86_64_PLT32:
    case R_AARCH64_PREL32: *bits = (uint32_t)(to - place); return true;
    case R_AARCH64_CALL26:
    case R_AARCH64_JUMP26: *bits = (uint32_t)((to - place) >> 2) & 0x3ffffff; return true;
    case R_AARCH64_ADR_PREL_PG_HI21: *bits = (pages & 3) << 29 | (pages >> 2 & 0x7ffff) << 5; return true;
    case R_AARCH64_ADD_ABS_LO12_NC: *bits = in_page << 10; return true;
    case R_AARCH64_LDST32_ABS_LO12_NC: *bits = in_page >> 2 << 10; return true;
    case R_AARCH64_LDST64_ABS_LO12_NC: *bits = in_page >> 3 << 10; return true;
    case R_AARCH64_LDST128_ABS_LO12_NC: *bits = in_page >> 4 << 10; return true;
    default: return false;
    }
}

static bool relocate(const Object *object, const Elf64_Shdr *section) {
    const Elf64_Rela *entries = (const void *)(object->file + section->sh_offset);
    for (size_t i = 0; i < section->sh_size / sizeof *entries; i++) {
        char *place = object->code + object->offsets[section->sh_info] + entries[i].r_offset;
        char *symbol = address_of(object, ELF64_R_SYM(entries[i].r_info));
        unsigned kind = ELF64_R_TYPE(entries[i].r_info);
        uint32_t word, bits;
        if (!symbol || !relocated_bits(kind, (intptr_t)place, (intptr_t)symbol + entries[i].r_addend, &bits))
            return fail(STATUS_SYSTEM,
                        "LLVM's code has a reference (of kind %u) that cannot be resolved; use "
                        "--device software",
                        kind);
        memcpy(&word, place, sizeof word);
        word |= bits;
        memcpy(place, &word, sizeof word);
    }
    return true;
}

static void *fail_to_map(void) {
    fail(STATUS_SYSTEM, "no memory for machine code: %s", g_strerror(errno));
    return NULL;
}

void *loader_map(const void *file, void **code, size_t *bytes) {
    const Elf64_Ehdr *header = file;
    g_autofree size_t *offsets = g_new0(size_t, header->e_shnum);
    Object object = {
        .file = file, .sections = (const void *)((const char *)file + header->e_shoff), .offsets = offsets};
    *bytes = lay_out(&object, header->e_shnum);
    object.code =
        mmap(NULL, *bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    *code = object.code == MAP_FAILED ? NULL : object.code;
    if (!*code) return fail_to_map();

    const Elf64_Shdr *sections = object.sections;
    for (int i = 0; i < header->e_shnum; i++)
        if (sections[i].sh_flags & SHF_ALLOC && sections[i].sh_type != SHT_NOBITS)
            memcpy(object.code + offsets[i], object.file + sections[i].sh_offset, sections[i].sh_size);
    for (int i = 0; i < header->e_shnum; i++)
        if (sections[i].sh_type == SHT_RELA && sections[sections[i].sh_info].sh_flags & SHF_ALLOC &&
            !relocate(&object, &sections[i]))
            return NULL;
    __builtin___clear_cache(object.code, object.code + *bytes);
    if (mprotect(object.code, *bytes, PROT_READ | PROT_EXEC) != 0) return fail_to_map();

    for (size_t i = 0; i < object.symbol_count; i++)
        if (ELF64_ST_BIND(object.symbols[i].st_info) == STB_GLOBAL && object.symbols[i].st_shndx != SHN_UNDEF)
            return address_of(&object, i);
    fail(STATUS_SYSTEM, "LLVM's code has no entry point; use --device software");
    return NULL;
}

void loader_unmap(void *code, size_t bytes) {
    if (code) munmap(code, bytes);
}
