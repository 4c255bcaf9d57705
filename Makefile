PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e

.PHONY: all run test lint bench wheel pictures clean quadtree matrix

all: .venv/installed

run: all
	@$(BIN)/tilenook

test: .venv/installed-test
	$(BIN)/pytest -q -n auto

lint: .venv/installed-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-test
	$(BIN)/python -m benchmarks $(ONLY)

wheel: .venv/installed-lint
	rm -rf build dist
	$(BIN)/python -m build --wheel --quiet

pictures: .venv/installed-test
	$(BIN)/python -m tests.tui.scenes docs/pictures

quadtree matrix: all
	@printf '#!/bin/sh\nexec "$$(dirname "$$0")/$(BIN)/tilenook" battleship --plain --map $@ "$$@"\n' > game
	@chmod +x game
	@echo "Run ./game to play Battleship on a $@."

clean:
	rm -rf .venv game build dist src/*.egg-info .*_cache .hypothesis snapshot_report.html
	find . -name __pycache__ -prune -exec rm -rf {} +

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv ..."
	@$(INSTALL) .
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/installed-test: .venv/installed
	$(INSTALL) '.[test]'
	@touch $@

.venv/installed-lint: .venv/installed-test
	$(INSTALL) '.[lint]'
	@touch $@
