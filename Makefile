PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
GDB ?= gdb
BUILD ?= build
# Debian's zsh looks under /usr and /usr/local by different names.
ZSH_COMPLETIONS ?= $(PREFIX)/share/zsh/$(if $(filter /usr,$(PREFIX)),vendor-completions,site-functions)
FUZZ_SECONDS ?= 60

WARNINGS = -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	-Wno-missing-field-initializers
LANGUAGE = -std=c17 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -pthread -Isrc
LIBRARIES = -ldw -lelf -lZydis -lexpat -ljansson -lreadline -lz -lm -pthread
SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
NEEDS = CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' GDB='$(GDB)' BUILD='$(BUILD)' sh src/packaging/needs.sh
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))
SUBMAKE = $(MAKE) --no-print-directory $(JOBS)

SOURCES = $(wildcard src/*/*.c)
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o)
LIBRARY_OBJECTS = $(filter-out %/cli/main.o,$(OBJECTS))
TEST_SOURCES = $(wildcard tests/unit/*.c tests/tools/*.c)
FUZZERS = $(basename $(wildcard tests/fuzz/*.c))
TEST_PROGRAMS = $(TEST_SOURCES:%.c=$(BUILD)/%)
TOOLS = $(filter $(BUILD)/tests/tools/%,$(TEST_PROGRAMS))
# The workloads with known answers keep their layout, since tests and docs cite their lines.
WORKLOADS = $(addprefix tests/programs/,blocked.c churn.c hot.c shop.c shares.c stall.c)
FORMATTED = $(filter-out $(WORKLOADS),$(wildcard src/*/*.[ch] tests/*/*.[ch] tests/*/*.cc))

.PHONY: all needs objects tools test-programs demo test test-package test-aarch64 lint tidy format bench stress fuzz install uninstall deb clean

all: $(BUILD)/midstride

needs:
	@$(NEEDS) check build

$(BUILD)/midstride: $(OBJECTS)
	@echo link $@
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

$(BUILD)/%.o: %.c | needs
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/src/hints/prompts.o: $(wildcard prompts/*.xml)
$(BUILD)/src/gdb/stack.o: src/gdb/printers.py
$(BUILD)/src/export/html.o: $(wildcard src/export/html/*)

$(TEST_PROGRAMS): %: %.o $(LIBRARY_OBJECTS)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES) $(if $(filter $@,$(TOOLS)),,-lcmocka)

tools: all $(TOOLS)

test-programs: all $(TEST_PROGRAMS)

demo:
	@$(NEEDS) install build demo
	@$(SUBMAKE) all
	@mkdir -p $(BUILD)/demo
	$(CC) -g -O2 -o $(BUILD)/demo/shop tests/programs/shop.c -lsqlite3
	cd $(BUILD)/demo && ../midstride run -f show_customer -- ./shop query 2>&1
	@echo "To read the samples one by one: $(BUILD)/midstride review $(BUILD)/demo/midstride.xml"

test:
	@$(NEEDS) install build demo test
	@$(SUBMAKE) all
	@$(SUBMAKE) test-programs BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)'
	@BUILD='$(abspath $(BUILD))' GDB='$(GDB)' python3 -B tests/run.py $(ONLY)

test-package:
	@$(NEEDS) install build demo deb package-test
	@mkdir -p $(BUILD)
	@BUILD='$(abspath $(BUILD))' GDB='$(GDB)' python3 -B tests/run.py Package

# The cross compiler takes its C library, like the other libraries, from the unpacked packages.
ARM = $(abspath $(BUILD))/arm64
ARM_FLAGS = --sysroot=$(ARM)/root -mbranch-protection=standard

$(ARM)/kernel: tests/aarch64/unpack.sh
	sh $< $(ARM)

test-aarch64:
	@$(NEEDS) install aarch64
	@$(SUBMAKE) $(ARM)/kernel
	@$(SUBMAKE) all BUILD=$(ARM) CC='aarch64-linux-gnu-gcc $(ARM_FLAGS)'
	@BUILD='$(ARM)' CROSS_FLAGS='$(ARM_FLAGS)' python3 -B tests/aarch64/host.py $(ONLY)

lint:
	@$(NEEDS) install build lint
	@clang-format --dry-run --Werror $(FORMATTED)
	flake8 src tests
	shellcheck .ci/run src/packaging/*.sh tests/aarch64/*.sh
	$(BUILD)/node_modules/.bin/eslint src/export/html
	@$(SUBMAKE) test-programs tidy BUILD=$(BUILD)/strict CFLAGS='-O2 -Werror'
	@$(SUBMAKE) objects BUILD=$(BUILD)/i386 CFLAGS='-O2 -Werror -m32' \
		CPPFLAGS='-idirafter /usr/include/x86_64-linux-gnu'
	@$(SUBMAKE) objects BUILD=$(BUILD)/aarch64 CFLAGS='-O2 -Werror' CC=aarch64-linux-gnu-gcc \
		CPPFLAGS='-idirafter /usr/include'

objects: $(OBJECTS)

tidy: $(SOURCES:%.c=$(BUILD)/%.tidy) $(TEST_SOURCES:%.c=$(BUILD)/%.tidy) $(FUZZERS:%=$(BUILD)/%.tidy)

$(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	@clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS) 2>/dev/null
	@touch $@

format:
	@clang-format -i $(FORMATTED)

bench:
	@$(NEEDS) install build demo bench
	@$(SUBMAKE) tools
	@BUILD='$(abspath $(BUILD))' GDB='$(GDB)' python3 -B tests/bench/bench.py $(ONLY)

stress:
	@$(NEEDS) install build demo stress
	@$(SUBMAKE) all
	@BUILD='$(abspath $(BUILD))' GDB='$(GDB)' python3 -B tests/stress/stress.py $(ONLY)

# Clang's pointer-overflow check objects to NULL + 0, the end of every empty array here.
fuzz:
	@$(NEEDS) install build fuzz
	@$(SUBMAKE) $(FUZZERS:%=$(BUILD)/fuzz/%.fuzzed) BUILD=$(BUILD)/fuzz CC=clang \
		CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link -fno-sanitize=pointer-overflow'

$(BUILD)/%.fuzzer: $(BUILD)/%.o $(LIBRARY_OBJECTS)
	@$(CC) $(CFLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES)

.SECONDARY:

$(BUILD)/%.fuzzed: $(BUILD)/%.fuzzer
	@mkdir -p $<.corpus
	@$< -max_total_time=$(FUZZ_SECONDS) -timeout=10 -max_len=$(if $(findstring files,$*),12000,300) \
		-verbosity=0 -print_final_stats=1 -artifact_prefix=$<. $<.corpus tests/data prompts

SHARE = $(DESTDIR)$(PREFIX)/share

install: all
	install -D -m 755 $(BUILD)/midstride '$(DESTDIR)$(PREFIX)/bin/midstride'
	$(BUILD)/midstride --generate man | install -D -m 644 /dev/stdin '$(SHARE)/man/man1/midstride.1'
	$(BUILD)/midstride --generate bash | \
		install -D -m 644 /dev/stdin '$(SHARE)/bash-completion/completions/midstride'
	$(BUILD)/midstride --generate zsh | \
		install -D -m 644 /dev/stdin '$(DESTDIR)$(ZSH_COMPLETIONS)/_midstride'
	install -D -m 644 README.md '$(SHARE)/doc/midstride/README.md'
	install -D -m 644 -t '$(SHARE)/doc/midstride/docs' docs/*

uninstall:
	rm -f '$(DESTDIR)$(PREFIX)/bin/midstride' '$(SHARE)/man/man1/midstride.1' \
		'$(SHARE)/bash-completion/completions/midstride' '$(DESTDIR)$(ZSH_COMPLETIONS)/_midstride'
	rm -rf '$(SHARE)/doc/midstride'

deb:
	@$(NEEDS) install build deb
	@rm -rf $(BUILD)/deb
	@$(SUBMAKE) -s install PREFIX=/usr DESTDIR='$(abspath $(BUILD))/deb/debian/midstride'
	@sh src/packaging/deb.sh $(BUILD)

clean:
	rm -rf $(BUILD)

-include $(OBJECTS:.o=.d) $(TEST_PROGRAMS:=.d)
