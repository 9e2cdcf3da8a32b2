# make fuzz [FUZZ_SECONDS=600]   runs each parser's libFuzzer target under sanitizers; `make fuzz-NAME` runs one.
# A finding is written to build/fuzz/. With no FUZZ_SECONDS, each makes the same short run from its seeds.
# A target that needs Lua and the bindings includes tests/fuzz/scripted.h.

FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_LENGTH = $(if $(FUZZ_SECONDS),-max_total_time=$(FUZZ_SECONDS),-seed=1 -runs=20000 -max_total_time=5)
FUZZ_OPTIMISE ?= -O1
FUZZ_MAKE = $(SUBMAKE) BUILD=$(BUILD)/fuzz CC=clang OPTIMISE=$(FUZZ_OPTIMISE) SANITIZE=fuzzer-no-link,address,undefined

.PHONY: fuzz fuzzers

fuzzers:
	@tools/packages.sh $(BUILD_PACKAGES) clang libclang-rt-dev
	+@$(FUZZ_MAKE) $(FUZZERS:%=$(BUILD)/fuzz/%.fuzzer)

fuzz: $(FUZZERS:%=fuzz-%)

fuzz-%: fuzzers
	@mkdir -p $(BUILD)/fuzz/corpus/$*
	@$(BUILD)/fuzz/$*.fuzzer $(FUZZ_LENGTH) -timeout=20 -artifact_prefix=$(BUILD)/fuzz/$*- $(BUILD)/fuzz/corpus/$* \
		tests/fuzz/seeds/$* 2>$(BUILD)/fuzz/$*.log || { tail -n 40 $(BUILD)/fuzz/$*.log; exit 1; }
	@echo "  fuzz $*: $$(tail -n 1 $(BUILD)/fuzz/$*.log)"

$(BUILD)/libtino-scripted.a: $(BIND_OBJECTS) $(INSPECT_OBJECTS)

$(BUILD)/%.fuzzer: tests/fuzz/%.c tests/fuzz/scripted.h $(addprefix $(BUILD)/libtino,-scripted.a -formats.a .a)
	$(call say,link,$@)
	@$(CC) $(ALL_CFLAGS) $(LUA_CFLAGS) $(POSIX) -fsanitize=fuzzer $(filter-out %.h,$^) $(LUA_LIBS) $(INSPECT_LIBS) \
		$(FORMAT_LIBS) -lm -o $@
