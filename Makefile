# Each target sets up what it needs in .venv. It takes Python 3.11 or later, and make.

PYTHON ?= python3
GAME ?= cardtropolis
BIN := .venv/bin
# Container images often set this, and then each new process compiles every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test bench

play: .venv/for-play
	@$(BIN)/cardwright play $(GAME)

test: .venv/for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto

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
