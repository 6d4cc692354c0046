# `make run` and `make test` set up all that they need, given Python 3.11 to 3.14.
PYTHON ?= $(firstword $(foreach v,3 3.14 3.13 3.12 3.11,$(shell python$(v) -c 'import sys; (3, 11) <= sys.version_info < (3, 15) and print("python$(v)")' 2>/dev/null)))
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --python $(BIN)/python
INSTALL_FAILED := { echo "The packages could not be installed. Check your connection or proxy and run this again: what came is kept." >&2; exit 1; }
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml --extra voice

# Without cached bytecode, each process that the tests start spends ten seconds compiling its libraries.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint install pin

run: install
	$(BIN)/stagedoor demo --port $(PORT)

test: lint
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

install: .venv/run.installed

# uv keeps the versions that it finds in its output file, so the four lists agree.
pin: $(BIN)/uv
	$(COMPILE) --group dev --output-file requirements/dev.txt
	cp requirements/dev.txt requirements/run.txt
	$(COMPILE) --output-file requirements/run.txt
	cp requirements/dev.txt requirements/benchmarks.txt
	$(COMPILE) --group dev --group benchmarks --output-file requirements/benchmarks.txt
	cp requirements/dev.txt requirements/training.txt
	$(COMPILE) --group dev --group training --output-file requirements/training.txt

.venv/%.installed: requirements/%.txt pyproject.toml | $(BIN)/uv
	$(INSTALL) --requirement $< --editable . || $(INSTALL_FAILED)
	@touch $@

$(BIN)/uv:
	@test -n "$(PYTHON)" || { echo "Stagedoor needs Python 3.11 to 3.14. Install one, or name it: make run PYTHON=/path/to/python" >&2; exit 1; }
	$(PYTHON) -m venv .venv || { echo "Python could not make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; }
	$(BIN)/python -m pip install uv==0.13.15 || $(INSTALL_FAILED)
