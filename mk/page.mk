# make play [SCENARIO=file]     installs what is missing, builds, and opens Pac-Man in a browser
# make test-browser [ONLY=text] the page's tests, in Chromium
# make lint-web                 the page's types, lint and format; `make format-web` formats
# make bench-play               what `tino play` costs beyond `tino run`, with no page open

SCENARIO ?= samples/pacman.lua
WEB_SOURCES := src/inspect/web src/inspect/frames.d.ts tests/browser/*.js eslint.config.js
NODE_TOOLS := node_modules/.package-lock.json

TEST_PACKAGES += curl
BENCHMARKS += play
.PHONY: play test-browser lint-web format-web bench-play

play:
	@tools/packages.sh $(BUILD_PACKAGES)
	+@$(SUBMAKE) $(TINO)
	$(TINO) play --open $(SCENARIO)

$(NODE_TOOLS): package-lock.json
	@command -v npm >/dev/null || tools/packages.sh nodejs npm
	@npm ci --ignore-scripts --no-audit --no-fund

test-browser: $(NODE_TOOLS)
	@tools/packages.sh $(BUILD_PACKAGES) $(if $(CHROMIUM),,chromium)
	+@$(SUBMAKE) $(TINO) $(MODULES)
	@BUILD=$(BUILD) LUA=$(LUA) node tests/browser/run.js "$(ONLY)"

lint: lint-web
lint-web: $(NODE_TOOLS)
	@node_modules/.bin/tsc
	@node_modules/.bin/eslint src/inspect/web tests/browser
	@node_modules/.bin/prettier --log-level warn --check $(WEB_SOURCES)

format-web: $(NODE_TOOLS)
	@node_modules/.bin/prettier --log-level warn --write $(WEB_SOURCES)

bench-play:
	@tools/packages.sh $(BUILD_PACKAGES)
	+@$(SUBMAKE) $(TINO)
	@$(TINO) run tests/bench/play.lua
