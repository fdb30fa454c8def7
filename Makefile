PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint soak bench docs

play: .venv/.play
	$(BIN)/rulekeeper

# Tests start hundreds of commands. Where Python may not cache bytecode, each would compile the source.
# A test that hangs fails by name after five minutes.
test: .venv/.test
	$(BIN)/python -m compileall -q src
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/pytest -n auto --dist worksteal -o faulthandler_timeout=300 -o faulthandler_exit_on_timeout=true

lint: .venv/.lint node_modules/.lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci
	npx tsc

soak: .venv/.test node_modules/.lint
	$(BIN)/pytest -m soak -s

bench: .venv/.test .venv-peers/.peers
	$(BIN)/python -m benchmarks $(TOPICS)

docs: .venv/.test
	$(BIN)/python -m tools.reference
	$(BIN)/rulekeeper schema -o docs/schemas
	$(BIN)/python -m tools.terrain
	$(BIN)/python -m tools.screenshots

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Rulekeeper needs Python 3.11 or later: try make PYTHON=python3.12")'
	@$(PYTHON) -c 'import platform, sys; sys.exit((sys.platform, platform.machine()) == ("darwin", "x86_64") and sys.version_info >= (3, 14) and "On an Intel Mac, Rulekeeper needs Python 3.11 to 3.13: try make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@

# The peers live apart, since extremitypathfinder pins an old numpy.
.venv-peers/.peers: benchmarks/peers/requirements.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install --quiet -r $<
	touch $@

node_modules/.lint: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
