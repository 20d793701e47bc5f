PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
# Demo and lint use the example profile, so they never touch a warehouse of your own.
PROFILES := target/example_profile
# Snowflake's adapter needs older libraries than the rest, so the stand-ins live apart.
STAND_INS := .venv/stand-ins
# sqlfluff passes over a disabled model, so these are linted again with their features on.
OFF_BY_DEFAULT = $(shell grep -rlE 'enabled=.*(setting|is_auditing|lists_in_use)' models)
SUMMARY := select slice_type, slice_value, contacts, duplicates, duplicate_rate \
	from {{ ref('duplicate_rates') }} where slice_type in ('overall', 'tier', 'source') order by 1, 2

export DBT_SEND_ANONYMOUS_USAGE_STATS := false

.PHONY: demo test test-spark test-stand-ins lint format constraints clean

demo: .venv/installed $(PROFILES)/profiles.yml
	$(BIN)/dbt build --profiles-dir $(PROFILES) --exclude-resource-type unit_test
	$(BIN)/dbt show --profiles-dir $(PROFILES) --quiet --limit 20 --inline "$(SUMMARY)"

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses 3 $(PYTEST_ARGS)

test-spark: .venv/installed-spark
	$(BIN)/pytest -m spark $(PYTEST_ARGS)

test-stand-ins: $(STAND_INS)/installed
	$(STAND_INS)/bin/pytest integration_tests/test_stand_ins.py -m stand_in --numprocesses 2 \
		--dist loadscope $(PYTEST_ARGS)

lint: .venv/installed-dev $(PROFILES)/profiles.yml
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	DBT_PROFILES_DIR=$(PROFILES) $(BIN)/sqlfluff lint --processes 2 analyses models tests
	DBT_PROFILES_DIR=$(PROFILES) $(BIN)/sqlfluff lint --config .sqlfluff-features $(OFF_BY_DEFAULT)

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# Pins the newest versions that pyproject.toml allows, but not dbt 1.12: see there.
constraints:
	$(PYTHON) -m venv --clear target/constraints
	target/constraints/bin/pip install --quiet --editable ".[dev,spark]" "dbt-core<1.12"
	target/constraints/bin/pip freeze --exclude-editable > constraints.txt
	$(PYTHON) -m venv --clear target/constraints
	target/constraints/bin/pip install --quiet --editable ".[stand-ins]" "dbt-core<1.12"
	target/constraints/bin/pip freeze --exclude-editable > constraints-stand-ins.txt

clean:
	rm -rf .venv dist logs target

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable ".[dev]"
	touch $@ .venv/installed

.venv/installed-spark: .venv/installed-dev
	$(INSTALL) --editable ".[dev,spark]"
	touch $@

$(STAND_INS)/installed: pyproject.toml constraints-stand-ins.txt
	$(PYTHON) -m venv $(STAND_INS)
	$(STAND_INS)/bin/pip install --quiet --disable-pip-version-check \
		--constraint constraints-stand-ins.txt --editable ".[stand-ins]"
	touch $@

$(PROFILES)/profiles.yml: profiles.yml.example
	mkdir -p $(PROFILES)
	cp $< $@
