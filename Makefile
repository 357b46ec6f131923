PYTHON ?= $(shell command -v python$$(cat .python-version) || command -v python3)
BIN := $(CURDIR)/.venv/bin
# Stages run `python`, so the environment must come first on the path.
RUN = PATH="$(BIN):$$PATH"
PYTEST = $(RUN) OMP_NUM_THREADS=1 pytest --numprocesses 2
INSTALLED := .venv/installed

.PHONY: repro test test-slow test-lowest lint install lock

repro: $(INSTALLED)
	$(RUN) dvc repro
	@echo; cat metrics/results.txt; echo; $(RUN) heedful report

test: $(INSTALLED)
	$(PYTEST) --dist loadfile

test-slow: $(INSTALLED)
	$(PYTEST) --dist worksteal -m slow

test-lowest: BIN := $(CURDIR)/build/lowest/bin
test-lowest:
	$(PYTHON) -m venv --clear build/lowest
	$(RUN) pip install --quiet uv
	$(RUN) uv pip install --quiet --python $(BIN)/python --resolution lowest-direct --editable '.[keywords,ray]'
	$(RUN) pip install --quiet captum hypothesis nltk playwright pytest pytest-xdist
	$(PYTEST) --dist loadfile

lint: $(INSTALLED)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

install: $(INSTALLED)

$(INSTALLED): requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(RUN) pip install --quiet --constraint requirements.lock --editable '.[dev]'
	touch $@

lock:
	$(PYTHON) -m venv --clear build/lock
	build/lock/bin/pip install --quiet --editable '.[dev]'
	{ echo '# Written by `make lock`.'; build/lock/bin/pip freeze --exclude-editable | sed 's/+.*//'; } > requirements.lock
