# Each target sets up what it needs in .venv. It takes Python 3.11 or later, and make.

PYTHON ?= python3
GAME ?= cardtropolis
BIN := .venv/bin
# Container images often set this, and then each new process compiles every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play serve test test-javascript extension bench

play: .venv/for-play
	@$(BIN)/cardwright play $(GAME)

# With no GAME on the command line, it offers every bundled one.
serve: .venv/for-play
	@$(BIN)/cardwright serve $(if $(filter command line,$(origin GAME)),$(GAME)) $(FLAGS)

test: .venv/for-tests test-javascript
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto

ifeq ($(shell command -v npm),)
test-javascript:
	@echo "Skipped the checks of JavaScript: Node is not installed."
else
test-javascript: node_modules/.installed editors/vscode/node_modules/.installed
	node_modules/.bin/biome check
	node_modules/.bin/tsc
	node_modules/.bin/tsc --project editors/vscode
endif

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund --silent
	@touch $@

editors/vscode/node_modules/.installed: editors/vscode/package.json
	cd editors/vscode && npm install --no-package-lock --no-audit --no-fund --silent
	@touch $@

# The VS Code extension, as editors/vscode/dist/cardwright.vsix. It takes Node 20 or later.
extension: editors/vscode/node_modules/.installed
	cd editors/vscode && npm run --silent package

bench: .venv/for-tests
	$(BIN)/python -m benchmarks.speed

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/for-play: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/for-tests: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/for-play
