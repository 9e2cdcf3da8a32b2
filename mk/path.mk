# make bench-path [MAPS=folder]   grid searches beside Boost.Graph's A*. The folder holds NAME.map and NAME.map.scen
#                                 files; without one, the maps are generated.

BENCHMARKS += path
.PHONY: bench-path

bench-path:
	@tools/packages.sh $(BUILD_PACKAGES) g++ libboost-graph-dev
	+@$(SUBMAKE) $(BUILD)/bench/path
	@$(BUILD)/bench/path $(if $(MAPS),"$(MAPS)")

$(BUILD)/bench/path: tests/bench/path.cpp tests/bench/path_maps.hpp $(BUILD)/libtino.a
	$(call say,c++,$<)
	@$(CXX) -std=c++17 $(OPTIMISE) -g -DNDEBUG -Wall -Wextra -Isrc/include $< $(BUILD)/libtino.a $(ALL_LDFLAGS) -o $@
