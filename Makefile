PYTHON ?= python3
BIN := .venv/bin
WEB := server/human_perceptron/web/pages/en.html
DENO := cd clients/web && DENO_TLS_CA_STORE=$${DENO_TLS_CA_STORE:-mozilla,system} ../../$(BIN)/deno
PYTEST := $(BIN)/pytest --dist worksteal
WHOLE_WORKSHOP_TEST := tests/e2e/test_workshop.py::test_workshop_completes_through_all_three_outcomes_and_server_crash
PEERS := tests/benchmarks/rooms/peers
WEB_SOURCES := $(shell find clients/web/src clients/web/scripts -type f) clients/web/deno.json clients/web/deno.lock

.PHONY: run test test-rest test-all check format types screenshots bench bench-quick soak programs

run: .venv/installed $(WEB)
	@$(BIN)/human-perceptron serve $(ARGS)

test: .venv/installed-dev $(WEB) programs
	@$(BIN)/python -m compileall -q server protocol
	$(DENO) task -q test
	$(PYTEST) -n 4 tests/integration tests/unit tests/contracts $(WHOLE_WORKSHOP_TEST) $(ARGS)

# Everything that `test` leaves out. Each worker runs a browser, so there are fewer of them.
test-rest: .venv/installed-dev $(WEB) programs
	$(PYTEST) -n 3 tests --ignore tests/integration --ignore tests/unit --ignore tests/contracts --deselect $(WHOLE_WORKSHOP_TEST) $(ARGS)

test-all: test test-rest

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(DENO) check --frozen src scripts
	$(DENO) lint
	$(DENO) task -q layers
	$(DENO) fmt --check

format: .venv/installed-dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	$(DENO) fmt

types: .venv/installed-dev
	$(BIN)/python -m perceptron_protocol.schema | ($(DENO) task -q types > src/protocol.gen.ts)

screenshots: .venv/installed-dev $(WEB) programs
	CI=true SCREENSHOTS=docs/images $(BIN)/pytest -q tests/e2e/test_screenshots.py

bench: .venv/installed-dev $(WEB) $(PEERS)/node_modules
	$(BIN)/python -m tests.benchmarks.rooms $(ARGS)

bench-quick: .venv/installed-dev $(WEB) $(PEERS)/node_modules
	$(BIN)/python -m tests.benchmarks.rooms --runs 1 --seconds 20 $(ARGS)

$(PEERS)/node_modules: $(PEERS)/package-lock.json
	cd $(PEERS) && npm ci --no-audit --no-fund --loglevel error

soak: .venv/installed-dev $(WEB)
	$(BIN)/python -m tests.soak $(ARGS)

# Tests that need a missing program are skipped, and say so.
programs: | $(BIN)/pip
	@missing=; PATH=$$PATH:/usr/sbin; \
	[ -n "$$CHROMIUM" ] || command -v chromium > /dev/null || missing="chromium"; \
	[ -n "$$FIREFOX" ] || command -v firefox-esr > /dev/null || missing="$$missing firefox-esr"; \
	for program in mosquitto nginx openssl pgbouncer; do command -v $$program > /dev/null || missing="$$missing $$program"; done; \
	ls /usr/lib/postgresql/*/bin/postgres > /dev/null 2>&1 || command -v initdb > /dev/null || missing="$$missing postgresql"; \
	if [ -z "$$missing" ]; then :; \
	elif [ "$$(id -u)" = 0 ] && command -v apt-get > /dev/null; then \
	  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $$missing; \
	else echo "Tests that need these Debian packages will be skipped: $$missing"; fi
	@# Debian 12 has no geckodriver.
	@if [ -x $(BIN)/geckodriver ] || command -v geckodriver > /dev/null; then :; \
	elif command -v micromamba > /dev/null; then \
	  micromamba create --yes --quiet --prefix "$(CURDIR)/.venv/gecko" --override-channels --channel conda-forge geckodriver \
	  && ln -sf ../gecko/bin/geckodriver $(BIN)/geckodriver; \
	else echo "The Firefox test will be skipped: it needs geckodriver on the PATH, or micromamba to install it."; fi

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing, and building the pages. This takes about a minute, once."
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/installed

# Installing bundles the client, so that is also the way to rebuild it where Deno is not installed.
$(WEB): $(WEB_SOURCES)
	@if [ -x $(BIN)/deno ]; then $(DENO) task -q build; else $(BIN)/pip install --quiet --editable .; fi
