PYTHON ?= python3
BIOME = @biomejs/biome@2.6.11

.PHONY: run test lint bench schemas weights

run: .venv/ready
	.venv/bin/fleetforge $(ARGS)

test: .venv-test/ready
	.venv-test/bin/pytest -n auto -rfEs $(ARGS)

lint: .venv-test/ready
	.venv-test/bin/ruff check .
	.venv-test/bin/ruff format --check .
	.venv-test/bin/mypy --strict
	.venv-test/bin/lint-imports
	@if command -v npx >/dev/null; then npx --yes $(BIOME) ci --error-on-warnings; \
	else echo "Skipped the browser's scripts and styles: their linter needs npm."; fi

bench: .venv-bench/ready
	.venv-bench/bin/python -m benchmarks $(ARGS)

schemas: .venv/ready
	.venv/bin/python -m fleetforge.schemas

weights: .venv/ready
	.venv/bin/python -m training.fit_talk

.venv-test/ready: EXTRAS = [test,lint]
.venv-bench/ready: EXTRAS = [bench]

%/ready: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "fleetforge needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $*
	$*/bin/python -m pip install --quiet --disable-pip-version-check --editable '.$(EXTRAS)'
	touch $@
