# `make run ARGS="--server.port 8600"` passes flags to Streamlit.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test quick lint bench requirements

run: .venv/.app
	$(BIN)/bpe-explorer $(ARGS)

test: .venv/.dev
	$(BIN)/pytest $(ARGS)

quick: .venv/.dev
	$(BIN)/pytest --ignore tests/browser -m "not slow" $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: .venv/.bench
	$(BIN)/python -m tests.benchmarks $(ARGS)

requirements: .venv/.dev
	$(BIN)/uv pip compile pyproject.toml --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make requirements" --quiet --output-file requirements.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --constraint requirements.txt --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --constraint requirements.txt --editable ".[dev]"
	touch $@

# The benchmarks drive the app with the tests' own code.
.venv/.bench: .venv/.dev
	$(BIN)/pip install --quiet --constraint requirements.txt --editable ".[bench]"
	touch $@
