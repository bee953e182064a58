PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
FAST := .venv-compiled/bin
INSTALL := $(BIN)/uv pip install --quiet --constraint constraints.txt
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal
# Most tests in these make a database, start a process or play thousands of hands.
SLOW := warehouse dashboards report ledger mappings api integrity simulator released handaudit
SIMULATE := $(BIN)/handaudit simulate --hands 2000 --tables 2 --faults 0.01

# Many tests start the command afresh, which is slow with no bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-all test-compiled lint benchmark pins setup setup-compiled

# `check` exits 1 here, since the samples have faults planted in them.
demo: setup .demo/house .demo/site .demo/room
	$(BIN)/handaudit check data_samples/*-1.* || [ $$? -eq 1 ]
	$(BIN)/handaudit serve data_samples/*-1.* .demo/house .demo/site .demo/room \
		--db .demo/demo.duckdb --port $(PORT) --rulebook .demo/house.rulebook.toml \
		--rulebook .demo/site.rulebook.toml --rulebook .demo/room.rulebook.toml

.demo/house: | setup
	mkdir -p .demo
	$(SIMULATE) --out $@

# One player's own histories, so that the player page opens on a whole week.
.demo/site: | setup
	mkdir -p .demo
	$(SIMULATE) --format pokerstars --game stud --game holdem --seed 2 --out $@

# A room with some cheats in it, so that the integrity page has leads.
.demo/room: | setup
	mkdir -p .demo
	$(BIN)/handaudit simulate --hands 1000 --tables 2 --limit fixed --out $@ --cheat house-edge \
		--cheat sees-hidden-cards --cheat card-sharing --cheat chip-dumping --cheat automated-play

test: setup
	$(PYTEST) $(addprefix --ignore tests/,$(SLOW))

test-all: setup
	$(PYTEST)

test-compiled: setup-compiled
	bash .ci/compiled $(abspath $(BIN) $(FAST))

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: setup-compiled
	$(FAST)/python -m compileall -qq -j0 .venv-compiled/lib || true # some packages ship templates
	$(FAST)/python benchmarks/speed.py $(ARGS)

pins: setup
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --output-file constraints.txt

setup: .venv/installed

# An editable install is never compiled, so an edit always takes effect.
.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt uv
	$(INSTALL) --python $(BIN)/python --editable '.[cluster,dev]'
	touch $@

setup-compiled: setup
	$(BIN)/uv venv --quiet --allow-existing --python $(BIN)/python .venv-compiled
	HANDAUDIT_BUILD=compiled $(INSTALL) --python $(FAST)/python \
		--reinstall-package handaudit '.[cluster,dev]'
