PYTHON ?= python3 python3.13 python3.12 python3.11 python3.14 python3.15
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
BIN := .venv/bin

# Packages are compiled on every core, where pip would use one. As with pip, a file of theirs may fail.
define INSTALL
$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile -c constraints.txt -e $(1)
@$(BIN)/python -m compileall -qq -j 0 .venv/lib || true
endef

.PHONY: all run web test lint bench wheel pictures clean quadtree matrix

all: .venv/installed

run: all
	@$(BIN)/tilenook

web: .venv/installed-push
	@$(BIN)/tilenook web

test: .venv/installed-test
	npm run --silent test
	@$(BIN)/python -m compileall -q src
	env -u PYTHONDONTWRITEBYTECODE $(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/installed-lint node_modules/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m scripts.browser_types
	npm run --silent lint

bench: .venv/installed-test
	FULL=$(FULL) $(BIN)/python -m benchmarks $(ONLY)

wheel: .venv/installed-lint
	rm -rf build dist
	$(BIN)/python -m build --wheel --quiet

pictures: .venv/installed-test
	$(BIN)/python -m tests.tui.scenes docs/pictures
	$(BIN)/python -m tests.web.pictures docs/pictures

quadtree matrix: all
	@printf '#!/bin/sh\nexec "$$(dirname "$$0")/$(BIN)/tilenook" battleship --plain --map $@ "$$@"\n' > game
	@chmod +x game
	@echo "Run ./game to play Battleship on a $@."

clean:
	rm -rf .venv node_modules game build dist src/*.egg-info .*_cache .hypothesis snapshot_report.html
	find . -name __pycache__ -prune -exec rm -rf {} +

# A .venv that an old Python left, or that was left half made, is made again.
ifneq ($(shell $(BIN)/python $(NEW_ENOUGH) && test -f $(BIN)/pip && echo usable),usable)
.PHONY: .venv/pyvenv.cfg
endif
.venv/pyvenv.cfg:
	@for python in $(PYTHON) ""; do "$$python" $(NEW_ENOUGH) && break; done; \
	if [ -z "$$python" ]; then \
	    echo "tilenook needs Python 3.11 or later, and found none among: $(PYTHON)"; \
	    echo "Install one from python.org, or name it: make run PYTHON=/path/to/python3"; \
	    exit 1; \
	fi; \
	"$$python" -m venv --clear .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml constraints.txt .venv/pyvenv.cfg
	@echo "Installing into .venv ..."
	@$(call INSTALL,.)
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/installed-push: .venv/installed
	@$(call INSTALL,'.[push]')
	@touch $@

.venv/installed-test: .venv/installed
	$(call INSTALL,'.[test]')
	@touch $@

node_modules/installed: package.json
	npm install --silent --no-audit --no-fund
	@touch $@

.venv/installed-lint: .venv/installed-test
	$(call INSTALL,'.[lint]')
	@touch $@
