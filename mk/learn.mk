# Decision trees: the benchmark against scikit-learn. LEARN_ROWS=100000 makes it quick.

BENCHMARKS += learn
LEARN_ROWS ?= 1000000

.PHONY: bench-learn

$(BUILD)/bench_learn: $(BUILD)/obj/tests/bench/learn.o $(FORMAT_OBJECTS) $(CORE_OBJECTS)
	$(call say,link,$@)
	@$(CC) $(ALL_LDFLAGS) $^ $(FORMAT_LIBS) -lm -o $@

# Debian's own Python is the one that sees Debian's scikit-learn.
bench-learn:
	@tools/packages.sh $(BUILD_PACKAGES) python3-sklearn
	+@$(SUBMAKE) $(TINO) $(BUILD)/bench_learn
	/usr/bin/python3 tests/bench/learn.py $(BUILD) --rows $(LEARN_ROWS)
