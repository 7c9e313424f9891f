# Each target first makes .venv and installs the project into it, if that has not been done.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: hassle test lint

hassle: .venv/installed
	$(BIN)/python train/hassle.py $(ARGS)

test: .venv/installed
	$(BIN)/python -m pytest -n 2 --dist loadgroup --no-loadscope-reorder $(ARGS)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt --editable ".[dev]"
	touch $@
