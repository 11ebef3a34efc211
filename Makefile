# Every path here is relative, so the checkout may live in a folder with spaces in its name.
PYTHON ?= python3
RUN := .venv/bin/python -m
READY := .venv/installed

.PHONY: lab site test test-all lint refresh bench

lab: $(READY)  ## Open the course. Your copy of the lessons goes in ./keys-and-lights, or DIR.
	$(RUN) teachkit lab $(if $(DIR),"$(DIR)") $(ARGS)

site: $(READY)  ## Build the live site in ./site, and serve it on this computer.
	$(RUN) teachkit export site --live $(ARGS)
	$(RUN) http.server --bind 127.0.0.1 --directory site $(PORT)

test: $(READY)  ## Run all but the slow tests. ARGS go to pytest, as in ARGS='-k maze'.
	$(RUN) pytest -n auto -m "not slow" $(ARGS)

test-all: $(READY)  ## The slow ones too.
	$(RUN) pytest -n auto $(ARGS)

lint: $(READY)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	.venv/bin/lint-imports --no-cache

refresh: $(READY)  ## Run the lessons and store their outputs and pictures.
	$(RUN) teachkit refresh notebooks/*.ipynb notebooks/*/*.ipynb

bench: $(READY)
	$(RUN) benchmarks $(ARGS)

$(READY): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "The course needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(RUN) pip --version >/dev/null 2>&1 || $(PYTHON) -m venv .venv
	$(RUN) pip install --prefer-binary --editable ".[dev,live]"
	touch $@
