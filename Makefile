PYTHON ?= python3
UV := .uv/bin/uv
BIOME := node_modules/.bin/biome
LOCK := $(UV) pip compile --quiet --universal --no-header --no-annotate pyproject.toml

.PHONY: run test quick lint format lock train-env

run: .venv/.installed
	@exec .venv/bin/aura serve $(ARGS)

# A file's tests stay in one process, since they share a live site.
test: .venv/.installed-dev
	.venv/bin/pytest --numprocesses 2 --dist loadfile $(ARGS)

# Without browsers, servers, pose networks and real clips.
quick: .venv/.installed-dev
	.venv/bin/pytest --numprocesses 2 -m 'not slow' $(addprefix --ignore tests/,browser live released) $(ARGS)

lint: .venv/.installed-dev node_modules/.installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports
	.venv/bin/djlint templates --lint --check
	$(BIOME) check --error-on-warnings

format: .venv/.installed-dev node_modules/.installed
	.venv/bin/ruff format .
	.venv/bin/djlint templates --reformat --warn --quiet
	$(BIOME) check --write --linter-enabled=false

lock: $(UV)
	$(LOCK) -o requirements.txt
	$(LOCK) --group dev --constraint requirements.txt -o requirements-dev.txt

# About 6 GB, and AGPL-3.0. Nothing but `aura scene train` needs it.
train-env: | $(UV)
	$(UV) venv --quiet --clear .venv-train
	$(UV) pip install --python .venv-train --editable '.[train]'

# Some systems ship Python without pip, others without venv's ensurepip.
$(UV):
	$(PYTHON) -m pip install --quiet --target .uv 'uv==0.14.*' || \
		($(PYTHON) -m venv .uv && .uv/bin/pip install --quiet 'uv==0.14.*')

# uv takes the Python in .python-version from the system, or else downloads it. A new version replaces the environment.
.venv/pyvenv.cfg: .python-version | $(UV)
	$(UV) venv --quiet --clear .venv

.venv/.installed: requirements.txt pyproject.toml hatch_build.py .venv/pyvenv.cfg | $(UV)
	$(UV) pip install --quiet --python .venv --compile-bytecode --no-deps -r requirements.txt --editable .
	touch $@

.venv/.installed-dev: requirements-dev.txt .venv/.installed | $(UV)
	$(UV) pip install --quiet --python .venv --no-deps -r requirements-dev.txt
	touch $@

# Only `make lint` and `make format` need Node.
node_modules/.installed: package.json package-lock.json
	npm ci --loglevel=error --no-audit --no-fund
	touch $@
