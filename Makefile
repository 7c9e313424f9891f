# Each target first makes .venv and installs what it needs there, if that has not been done.
PYTHON ?= python3
BIN := .venv/bin

define install
$(PYTHON) -m venv .venv
$(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt --editable "$(1)"
endef

.PHONY: hassle test lint

hassle: .venv/has-core
	$(BIN)/python train/hassle.py $(ARGS)

# With a worker on each core, the libraries' own threads would only get in each other's way.
test: .venv/has-dev
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n 2 --dist loadgroup --no-loadscope-reorder $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

.venv/has-core: pyproject.toml constraints.txt
	$(call install,.)
	touch $@

.venv/has-dev: pyproject.toml constraints.txt
	$(call install,.[dev])
	touch $@ .venv/has-core
