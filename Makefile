VERSION := 0.1.0
BUILD ?= build
PREFIX ?= /usr/local
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g

# Each library as PKG-CONFIG-NAME:DEBIAN-PACKAGE. FFmpeg is loaded when first needed, so it is not linked.
LINKED := glib-2.0:libglib2.0-dev epoxy:libepoxy-dev libpng:libpng-dev libdeflate:libdeflate-dev \
          libturbojpeg:libturbojpeg0-dev jansson:libjansson-dev
HEADERS_ONLY := cglm:libcglm-dev libavcodec:libavcodec-dev libavformat:libavformat-dev \
                libavutil:libavutil-dev libswscale:libswscale-dev
names = $(foreach library,$1,$(firstword $(subst :, ,$(library))))

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef -Wvla \
            -Wwrite-strings -Wpointer-arith
INCLUDES := $(shell $(PKG_CONFIG) --cflags $(call names,$(LINKED) $(HEADERS_ONLY)) 2>/dev/null)
COMPILE_FLAGS := -std=c11 -D_GNU_SOURCE -DEGL_NO_X11 -DVERSION=\"$(VERSION)\" -iquote render -iquote . \
                 $(patsubst -I%,-isystem %,$(INCLUDES)) $(WARNINGS) $(CPPFLAGS)
LIBS := $(shell $(PKG_CONFIG) --libs $(call names,$(LINKED)) 2>/dev/null) -lm -ldl -pthread

SOURCES := $(sort $(shell find cli render -name '*.c'))
EMBEDDED := $(sort $(shell find shaders -type f) $(wildcard cli/*/*.html cli/*/*.css cli/*/*.js))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded_files.o
ALL_BUT_MAIN := $(filter-out $(BUILD)/cli/main.o,$(OBJECTS))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))
TEST_TOOLS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/tools/*.c))

.PHONY: all libraries test-programs test lint bench clean print-%
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/canyon-render

$(BUILD)/canyon-render: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/%.o: %.c Makefile | libraries
	@mkdir -p $(@D)
	$(CC) $(COMPILE_FLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# The folders are prerequisites too, so that removing a file is noticed.
$(BUILD)/embedded_files.o: scripts/embed $(EMBEDDED) $(sort $(dir $(EMBEDDED))) | libraries
	@mkdir -p $(@D)
	@scripts/embed $(EMBEDDED) > $(@:.o=.c)
	$(CC) $(COMPILE_FLAGS) $(CFLAGS) -c -o $@ $(@:.o=.c)

libraries:
	@command -v $(PKG_CONFIG) > /dev/null || { echo "$(PKG_CONFIG) is missing: install pkg-config" >&2; exit 1; }
	@for library in $(LINKED) $(HEADERS_ONLY); do \
	    $(PKG_CONFIG) --exists $${library%:*} || \
	        { echo "$${library%:*} is missing: install $${library#*:}" >&2; missing=1; }; \
	done; test -z "$$missing"

$(UNIT_TESTS) $(TEST_TOOLS): %: %.o $(ALL_BUT_MAIN)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) -lcmocka

$(BUILD)/reference: $(BUILD)/tests/reference/reference.o
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

test-programs: all $(UNIT_TESTS) $(TEST_TOOLS) $(BUILD)/reference

test: test-programs
	@for test in $(UNIT_TESTS); do $$test || exit 1; done
	BUILD=$(abspath $(BUILD)) bats tests/cli

lint: all
	scripts/lint

bench: all $(BUILD)/reference
	scripts/bench

clean:
	rm -rf $(BUILD)

print-%:
	@echo $($*)

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
