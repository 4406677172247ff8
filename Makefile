VERSION := 0.2.0
BUILD ?= build$(if $(SANITIZED),/sanitized)
PREFIX ?= /usr/local
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g

ifdef SANITIZED
override CFLAGS += -O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
export LSAN_OPTIONS := suppressions=$(CURDIR)/tests/leaks.supp:print_suppressions=0
# GCC 12's leak checker crashes on the thread-local storage of loaded libraries unless it leaves that alone.
export ASAN_OPTIONS := exitcode=99:allocator_may_return_null=1:intercept_tls_get_addr=0
export UBSAN_OPTIONS := exitcode=99:print_stacktrace=1
export G_SLICE := always-malloc
endif

# Each library as PKG-CONFIG-NAME:DEBIAN-PACKAGE. FFmpeg, OpenEXR and LLVM are loaded when first needed, not linked.
LINKED := glib-2.0:libglib2.0-dev epoxy:libepoxy-dev libpng:libpng-dev libisal:libisal-dev \
          libjpeg:libjpeg-dev libexif:libexif-dev jansson:libjansson-dev \
          spirv:glslang-dev SPIRV-Tools:spirv-tools
HEADERS_ONLY := cglm:libcglm-dev libavcodec:libavcodec-dev libavformat:libavformat-dev \
                libavutil:libavutil-dev libswresample:libswresample-dev libswscale:libswscale-dev \
                OpenEXR:libopenexr-dev SPIRV-Headers:spirv-headers
names = $(foreach library,$1,$(firstword $(subst :, ,$(library))))
# $(call soname,PKG-CONFIG-NAME,LIBRARY): the file to load at run time, where the headers do not tell.
soname = $(shell objdump -p "$$($(PKG_CONFIG) --variable=libdir $1 2>/dev/null)/$2.so" 2>/dev/null | \
                 awk '$$1 == "SONAME" { print $$2 }')

# LLVM has no pkg-config file. Any release from 15 on will do, and all give the same pictures.
LLVM_CONFIG ?= $(firstword $(foreach release,$(shell seq 15 30),$(shell command -v llvm-config-$(release))) llvm-config)
LLVM_LIBRARY := $(realpath $(shell $(LLVM_CONFIG) --link-shared --libfiles 2>/dev/null))
LLVM_INCLUDES := $(addprefix -idirafter ,$(shell $(LLVM_CONFIG) --includedir 2>/dev/null))

# Cached kernels are known by the compiler that made them.
COMPILER_FILES := $(sort $(shell find render/device/native shaders/native -type f))
COMPILER_HASH := $(firstword $(shell { echo $(LLVM_LIBRARY); cat $(COMPILER_FILES); } | sha256sum))

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef -Wvla \
            -Wwrite-strings -Wpointer-arith $(if $(WERROR),-Werror)
INCLUDES := $(shell $(PKG_CONFIG) --cflags $(call names,$(LINKED) $(HEADERS_ONLY)) 2>/dev/null)
COMPILE_FLAGS := -std=c11 -D_GNU_SOURCE -DEGL_NO_X11 -DVERSION=\"$(VERSION)\" -iquote render -iquote . \
                 -DOPENEXR_LIBRARY=\"$(call soname,OpenEXR,libOpenEXRCore)\" \
                 -DLLVM_LIBRARY=\"$(LLVM_LIBRARY)\" $(LLVM_INCLUDES) \
                 $(patsubst -I%,-isystem %,$(INCLUDES)) $(WARNINGS) $(CPPFLAGS)
# glslang and SPIRV-Tools are static C++ libraries that need each other.
LIBS := -Wl,--gc-sections,--start-group $(shell $(PKG_CONFIG) --libs $(call names,$(LINKED)) 2>/dev/null) \
        -lglslang-default-resource-limits -Wl,--end-group -lstdc++ -lm -ldl -pthread

SOURCES := $(sort $(shell find cli render -name '*.c'))
EMBEDDED := $(sort $(shell find shaders -type f) $(wildcard cli/*/*.html cli/*/*.css cli/*/*.js))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded_files.o
ALL_BUT_MAIN := $(filter-out $(BUILD)/cli/main.o,$(OBJECTS)) $(BUILD)/no_kernels.o
# The program is linked twice: the first compiles the built-in scenes for the second. KERNELS=no skips that.
KERNELS ?= $(if $(SANITIZED),no,builtin)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))
TEST_TOOLS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/tools/*.c))

FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/*.c))
MANUALS := $(patsubst %.scd,%,$(wildcard man/*.scd))

.PHONY: all libraries man fuzzers test-programs test lint bench install uninstall clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/canyon-render

$(BUILD)/canyon-render: $(OBJECTS) $(BUILD)/$(KERNELS)_kernels.o
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/without-kernels: $(OBJECTS) $(BUILD)/no_kernels.o
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/builtin_kernels.o: scripts/embed-kernels $(BUILD)/without-kernels
	@$^ $(BUILD)/kernels > $(@:.o=.c)
	$(CC) $(COMPILE_FLAGS) $(CFLAGS) -c -o $@ $(@:.o=.c)

$(BUILD)/no_kernels.o: scripts/embed-kernels render/device/native/cache.h | libraries
	@mkdir -p $(@D)
	@$< > $(@:.o=.c)
	$(CC) $(COMPILE_FLAGS) $(CFLAGS) -c -o $@ $(@:.o=.c)

$(BUILD)/%.o: %.c Makefile | libraries
	@mkdir -p $(@D)
	$(CC) $(COMPILE_FLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/render/device/native/cache.o: $(COMPILER_FILES)
$(BUILD)/render/device/native/cache.o print-COMPILE_FLAGS: COMPILE_FLAGS += -DCOMPILER_HASH=\"$(COMPILER_HASH)\"

# The folders are prerequisites too, so that removing a file is noticed.
$(BUILD)/embedded_files.o: scripts/embed $(EMBEDDED) $(sort $(dir $(EMBEDDED))) | libraries
	@mkdir -p $(@D)
	@scripts/embed $(EMBEDDED) > $(@:.o=.c)
	$(CC) $(COMPILE_FLAGS) $(CFLAGS) -c -o $@ $(@:.o=.c)

libraries:
	@command -v $(PKG_CONFIG) > /dev/null || { echo "$(PKG_CONFIG) is missing: install pkg-config" >&2; exit 1; }
	@test -n "$(LLVM_LIBRARY)" || { echo "LLVM 15 or later is missing: install llvm-15-dev or llvm-dev" >&2; exit 1; }
	@for library in $(LINKED) $(HEADERS_ONLY); do \
	    $(PKG_CONFIG) --exists $${library%:*} || \
	        { echo "$${library%:*} is missing: install $${library#*:}" >&2; missing=1; }; \
	done; test -z "$$missing"

$(UNIT_TESTS) $(TEST_TOOLS): %: %.o $(ALL_BUT_MAIN)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) -lcmocka

$(FUZZERS): %: %.o $(ALL_BUT_MAIN)
	$(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBS)

fuzzers: $(FUZZERS)

$(BUILD)/reference: $(BUILD)/tests/reference/reference.o
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

test-programs: all $(UNIT_TESTS) $(TEST_TOOLS) $(BUILD)/reference

# Each file of tests is a target, so that -j runs them side by side.
test: $(addprefix run/,$(wildcard tests/cli/*.bats) $(UNIT_TESTS))

run/%.bats: test-programs
	BUILD=$(abspath $(BUILD)) bats $*.bats

run/%_test: test-programs
	$*_test

lint: all $(BUILD)/reference
	+BUILD=$(BUILD) scripts/lint

bench: all $(BUILD)/reference
	@scripts/setup bench
	@BUILD=$(BUILD) scripts/bench $(ONLY)

man: $(MANUALS)

man/%.1: man/%.1.scd scripts/make-manual $(BUILD)/canyon-render
	@command -v scdoc > /dev/null || { echo "scdoc is missing: install scdoc" >&2; exit 1; }
	scripts/make-manual $(BUILD)/canyon-render $< > $@

ROOT = $(DESTDIR)$(PREFIX)
ZSH_COMPLETIONS ?= share/zsh/site-functions
EXAMPLES := $(filter shaders/lib/% shaders/cathedral/% shaders/primer/%,$(EMBEDDED))
DOCUMENTS = README.md CHANGELOG.md $(shell find docs -type f)
# Each as MODE:FILE:DESTINATION, the last below PREFIX.
INSTALLED = 755:$(BUILD)/canyon-render:bin/canyon-render \
             755:scripts/canyon-render-slurm:bin/canyon-render-slurm \
             644:scripts/completions/canyon-render.bash:share/bash-completion/completions/canyon-render \
             644:scripts/completions/canyon-render.zsh:$(ZSH_COMPLETIONS)/_canyon-render \
             644:scripts/completions/canyon-render.fish:share/fish/vendor_completions.d/canyon-render.fish \
             $(foreach page,$(MANUALS),644:$(page):share/man/man1/$(notdir $(page))) \
             $(foreach file,$(EXAMPLES),644:$(file):share/canyon-render/$(file)) \
             $(foreach file,$(DOCUMENTS),644:$(file):share/doc/canyon-render/$(file))
field = $(word $1,$(subst :, ,$2))

install: all man
	@$(foreach entry,$(INSTALLED),install -Dm $(call field,1,$(entry)) $(call field,2,$(entry)) \
	    "$(ROOT)/$(call field,3,$(entry))" &&) true

uninstall:
	@rm -f $(foreach entry,$(INSTALLED),"$(ROOT)/$(call field,3,$(entry))")
	@find "$(ROOT)/share/canyon-render" "$(ROOT)/share/doc/canyon-render" -type d -empty -delete \
	    2>/dev/null || true

clean:
	rm -rf $(BUILD) $(MANUALS)

print-%:
	@echo $($*)

-include $(OBJECTS:.o=.d) $(UNIT_TESTS:=.d) $(TEST_TOOLS:=.d) $(FUZZERS:=.d)
