# The checker: its benchmark, and a check of the project's own behaviours.

BENCHMARKS += check

.PHONY: bench-check check-behaviours

bench-check: $(TINO)
	$(TINO) run tests/bench/check.lua

check-behaviours: $(TINO)
	$(TINO) check behaviours/*.lua samples/*.lua
