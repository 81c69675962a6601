# Each target sets up all that it needs in .venv. Only Python, 3.11 to 3.15, must be there already.
PYTHON ?= python3
# Many tests wait on a server or a browser, so two cores keep three test processes busy.
WORKERS ?= 3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
RECIPE := pyproject.toml setup.py constraints.txt
# Folders are listed too, so that deleting a file also leads to a new build.
SOURCES := $(shell find src/gamenight -name __pycache__ -prune -o -print)
ADAPTERS := .venv/rl-tools .venv/openspiel-tools

.PHONY: play serve on-the-side build quick test bench fixtures tables weights clean

# The first start waits for no compiler. It compiles on the side, and the next start takes that.
play: .venv/installed
	@if [ -f .venv/wheel/done ] && [ ! -f .venv/built ]; then \
		$(INSTALL) --force-reinstall --no-deps .venv/wheel/*.whl </dev/null && touch .venv/built; fi
	@$(MAKE) --no-print-directory -j2 serve on-the-side

# The editor's Check balance and Print need these, and playing does not.
on-the-side:
	@MAKEFLAGS= $(MAKE) --no-print-directory -sk .venv/print-tools .venv/lab-tools $$([ -f .venv/built ] || echo .venv/wheel/done)

serve:
	@$(BIN)/gamenight serve $(ARGS)

build: .venv/built .venv/lab-tools .venv/print-tools

# It reads src/ as it stands, so it waits for no build. The folders that it skips need an extra.
quick: .venv/test-tools | .venv/listed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	PYTHONPATH="$(CURDIR)/src" $(BIN)/pytest -q -n $(WORKERS) --dist worksteal \
		-m "not slow and not browser and not compiled" \
		$(foreach folder,adapters browser lab plugins printing,--ignore tests/$(folder)) $(ARGS)

test: build $(ADAPTERS) .venv/cluster-tools .venv/test-tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	PYTHONPATH=src PYTHONDONTWRITEBYTECODE=1 $(BIN)/lint-imports --no-logo
	$(BIN)/pytest -n $(WORKERS) --dist worksteal $(ARGS)

bench: build $(ADAPTERS) .venv/bench-tools
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/environments.py
	$(BIN)/python benchmarks/strength.py
	$(BIN)/python benchmarks/ladder.py
	$(BIN)/python benchmarks/ismcts.py
	$(BIN)/python benchmarks/solver.py
	$(BIN)/python benchmarks/lab.py
	$(BIN)/python benchmarks/coverage.py
	$(BIN)/python benchmarks/impact.py
	$(BIN)/python benchmarks/editor.py
	$(BIN)/python benchmarks/imports.py
	$(BIN)/python benchmarks/photos.py
	$(BIN)/python benchmarks/load.py
	$(BIN)/python benchmarks/load.py --strong 0
	$(BIN)/python benchmarks/stored_tables.py
	$(BIN)/python benchmarks/soak.py

# Rewrites the readable playthroughs, after a change that is meant to alter them.
fixtures: .venv/built .venv/test-tools
	$(BIN)/python -m tests.playthrough
	$(BIN)/python -m tests.games.drop_bears.pack.reference

# Solves the shipped Survival Park pack again, after a change to it or to the solver.
tables: .venv/built
	$(BIN)/python tools/ship_tables.py

# Fits the search's weights again, in about 20 minutes.
weights: .venv/built
	$(BIN)/python tools/fit_draftosaurus_policy.py
	$(BIN)/python tools/fit_networks.py drop-bears
	$(BIN)/python tools/fit_networks.py survival-park

clean:
	rm -rf .venv

.venv/made:
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 16) or sys.exit("Gamenight needs Python 3.11 to 3.15. Name one, as in: make play PYTHON=python3.12")'
	@$(PYTHON) -m venv .venv
	@touch $@

# Playing needs no compiled core, so it does not wait for one.
.venv/installed: .venv/made $(RECIPE) $(SOURCES)
	@echo "Setting up Gamenight..." >&2
	@rm -rf .venv/built .venv/wheel
	@GAMENIGHT_INTERPRETED=1 $(INSTALL) . </dev/null
	@touch $@

# Any installation will do to list the games and bring the dependencies.
.venv/listed: .venv/made $(RECIPE)
	@$(MAKE) --no-print-directory .venv/installed
	@touch $@

.venv/wheel/done:
	@nice $(BIN)/python -m pip wheel --quiet --disable-pip-version-check --no-deps -w $(@D) . </dev/null
	@touch $@
	@echo "The rules are compiled. From the next start, hard bots and hints are much faster." >&2

# The package is installed, not linked, so no compiled module ever lies beside its source.
.venv/built: .venv/made $(RECIPE) $(SOURCES)
	@echo "Setting up Gamenight. Compiling takes about five minutes..." >&2
	@$(INSTALL) . </dev/null
	@$(BIN)/gamenight --version >&2
	@touch .venv/installed $@

.venv/%-tools: .venv/made $(RECIPE)
	@echo "Installing the $* tools..." >&2
	@$(INSTALL) $$($(BIN)/python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]["$*"])') </dev/null
	@touch $@
