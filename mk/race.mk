# make bench-race [CIRCUITS=folder]   the fastest line beside the centre line, the driver and the training beside the
#                                     fastest line, and 20 races of eight cars. The folder holds circuits as NAME.csv;
#                                     without one, it is the sample's.

BENCHMARKS += race
.PHONY: bench-race

bench-race:
	@tools/packages.sh $(BUILD_PACKAGES)
	+@$(SUBMAKE) $(TINO)
	@$(TINO) run tests/bench/race.lua -- $(wildcard $(or $(CIRCUITS),samples/race)/*.csv)
