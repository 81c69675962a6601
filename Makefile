# Each target sets up all that it needs in .venv. Only Python 3.11 or newer must be there already.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
RECIPE := pyproject.toml setup.py constraints.txt
# Folders are listed too, so that deleting a file also leads to a new build.
SOURCES := $(shell find src/gamenight -name __pycache__ -prune -o -print)

.PHONY: play build test bench fixtures clean

play: .venv/installed
	@$(BIN)/gamenight serve $(ARGS)

build: .venv/built

test: .venv/built .venv/test-tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	PYTHONPATH=src PYTHONDONTWRITEBYTECODE=1 $(BIN)/lint-imports --no-logo
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

bench: .venv/built .venv/bench-tools
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/strength.py
	$(BIN)/python benchmarks/load.py

# Rewrites the readable playthroughs, after a change that is meant to alter them.
fixtures: .venv/built .venv/test-tools
	$(BIN)/python -m tests.playthrough

clean:
	rm -rf .venv

.venv/made:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Gamenight needs Python 3.11 or newer. Name one, as in: make play PYTHON=python3.12")'
	@$(PYTHON) -m venv .venv
	@touch $@

# Playing needs no compiled core, so it does not wait for one.
.venv/installed: .venv/made $(RECIPE) $(SOURCES)
	@echo "Setting up Gamenight..." >&2
	@rm -f .venv/built
	@GAMENIGHT_INTERPRETED=1 $(INSTALL) . </dev/null
	@touch $@

# The package is installed, not linked, so no compiled module ever lies beside its source.
.venv/built: .venv/made $(RECIPE) $(SOURCES)
	@echo "Setting up Gamenight. Compiling takes about two minutes..." >&2
	@$(INSTALL) . </dev/null
	@$(BIN)/gamenight --version >&2
	@touch .venv/installed $@

.venv/%-tools: .venv/made $(RECIPE)
	@echo "Installing the $* tools..." >&2
	@$(INSTALL) $$($(BIN)/python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]["$*"])') </dev/null
	@touch $@
