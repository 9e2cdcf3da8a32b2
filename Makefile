# make             builds the program, the libraries and the Lua module; installs nothing
# make run         installs what is missing, builds, and runs the arena
# make test        likewise, and runs the tests; ONLY=text picks the files whose names hold it
# make test-long   the slow tests
# make bench       speed, as ratios to peers; `make bench-NAME` runs one
# make lint        the linters, the formatters' checks and the type checkers; `make format` formats
#
# BUILD=folder keeps another build apart, with its own CC, OPTIMISE=-O0, SANITIZE=address,undefined or WERROR=1.

BUILD ?= build
OPTIMISE ?= -O2
LUA ?= lua5.4
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

BUILD_PACKAGES := gcc libc6-dev pkg-config lua5.4 liblua5.4-dev lua-argparse libjansson-dev libcsv-dev libstb-dev \
	libmicrohttpd-dev
TEST_PACKAGES := $(BUILD_PACKAGES) lua-unit

# A make of its own sees the packages that the line before it installed.
SUBMAKE = $(MAKE) --no-print-directory $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS))

.PHONY: all run test test-long bench clean
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all

include mk/build.mk
include $(filter-out mk/build.mk,$(wildcard mk/*.mk))

all: $(TINO) $(LIBRARIES) $(MODULES) $(ANNOTATIONS)

run:
	@tools/packages.sh $(BUILD_PACKAGES)
	+@$(SUBMAKE) $(TINO)
	$(TINO) run samples/arena.lua

test:
	@tools/packages.sh $(TEST_PACKAGES)
	+@$(SUBMAKE) all $(C_TESTS)
	@$(TINO) run tests/run.lua -- quick $(ONLY)

test-long:
	@tools/packages.sh $(TEST_PACKAGES)
	+@$(SUBMAKE) all $(C_TESTS)
	@$(TINO) run tests/run.lua -- long $(ONLY)

# One at a time, so that they don't disturb each other.
bench:
	+@for name in $(BENCHMARKS); do $(MAKE) --no-print-directory bench-$$name || exit; done

clean:
	rm -rf $(BUILD)
