# Every target sets up what it needs, in .venv, .tools and frontend/node_modules.
.PHONY: run test deploy-programs test-deploy test-slow test-faults test-images images secrets compose check format generate lock release-files bench bench-capacity bench-replica bench-floods bench-small bench-tournament bench-names wheel clean
.DELETE_ON_ERROR:

export PATH := $(CURDIR)/.venv/bin:$(CURDIR)/frontend/node_modules/.bin:$(PATH)

PYTHON_IN_VENV := .venv/bin/python
PIP := $(PYTHON_IN_VENV) -m pip --quiet --disable-pip-version-check
WITH_NODE := $(PYTHON_IN_VENV) -m tools.programs node
NPM := $(WITH_NODE) npm --prefix frontend --silent
CLEAN_INSTALL := ci --ignore-scripts --no-audit --no-fund --loglevel=error
# Tests start Spoons dozens of times, which is quicker from bytecode.
PYTEST := PYTHONDONTWRITEBYTECODE= $(PYTHON_IN_VENV) -m pytest
IN_PARALLEL := $(PYTEST) -n 3 --dist worksteal
# What operators meet: the command, upgrades, replicas, and networks that misbehave. With them goes
# the tour of every screen, which would take `test` past ten minutes.
OF_DEPLOYING := tests/faults tests/deploy tests/launcher tests/release tests/scores/http \
	tests/game/replicas tests/game/hosting/test_midnight.py \
	$(patsubst %,tests/common/test_%.py,database floods service_calls) \
	$(patsubst %,tests/page/test_%.py,command_paths every_screen outages restarts streams)
PAGE := services/game/spoons_game/page/index.html
PAGE_SOURCES := $(shell find frontend -name node_modules -prune -o -type f -print)
DEV := .venv/.dev frontend/node_modules/.dev
LOAD := benchmarks/load/node_modules/.installed
LOAD_NPM := $(WITH_NODE) npm --prefix benchmarks/load --silent
SCHEMAS := tests/deploy/schemas/node_modules/.installed
# The services on the images' Python, and Colyseus on the Node that it asks for.
AS_DEPLOYED := .tools/as-deployed
CAPACITY := $(PYTHON_IN_VENV) -m tools.programs node-24 $(AS_DEPLOYED)/bin/python -m benchmarks.capacity

run: .venv/.run $(PAGE)
	@exec .venv/bin/spoons $(ARGS)

test: $(DEV) $(PAGE)
	tools/install-browser.sh
	$(NPM) test
	$(IN_PARALLEL) -m "not slow" $(addprefix --ignore ,$(OF_DEPLOYING) tests/images) $(ARGS)

deploy-programs: $(DEV) $(PAGE) $(SCHEMAS)
	tools/install-browser.sh
	tools/install-debian.sh python3-venv dnsmasq-base pgbouncer openssl prometheus \
		firefox-esr libdbus-glib-1-2 webkit2gtk-driver xvfb xauth
	for program in nginx caddy traefik kubernetes; do \
		$(PYTHON_IN_VENV) -m tools.programs $$program true || exit; \
	done

test-deploy: deploy-programs
	$(IN_PARALLEL) -m "not slow" $(OF_DEPLOYING) $(ARGS)

test-slow: deploy-programs
	$(IN_PARALLEL) -m slow $(ARGS)

test-faults: $(DEV)
	FAULT_RUN=full $(PYTEST) --capture=no tests/faults

test-images: $(DEV)
	tools/install-debian.sh buildah mmdebstrap
	$(PYTEST) tests/images $(ARGS)

# With a registry, the images are also pushed: make images REGISTRY=registry.example/team
# PLATFORM=linux/amd64 builds for a cluster whose processors are not this computer's.
ENGINE ?= docker
VERSION = $(shell sed -n 's/^version = "\(.*\)"/\1/p' pyproject.toml)
TAG ?= $(VERSION)
images:
	for image in services web; do \
		name=$(if $(REGISTRY),$(REGISTRY)/)spoons-$$image:$(TAG); \
		$(ENGINE) build $(if $(PLATFORM),--platform $(PLATFORM)) --build-arg VERSION=$(VERSION) \
			$(if $(POSTGRES_MAJOR),--build-arg POSTGRES_MAJOR=$(POSTGRES_MAJOR)) \
			--file deploy/Dockerfile --target $$image --tag $$name --tag spoons-$$image:local . || exit; \
		$(if $(REGISTRY),$(ENGINE) push $$name || exit;) \
	done

secrets:
	@deploy/secrets.sh kubernetes

compose:
	@deploy/secrets.sh compose
	VERSION=$(VERSION) $(ENGINE) compose --file deploy/compose.yaml up --build --detach --wait

check: $(DEV) $(LOAD)
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports --no-cache
	$(NPM) run check
	$(LOAD_NPM) run check
	$(WITH_NODE) tools/check-protos.sh

format: $(DEV) $(LOAD)
	.venv/bin/ruff check --fix-only --quiet
	.venv/bin/ruff format --quiet
	$(NPM) run format
	$(LOAD_NPM) run format
	$(WITH_NODE) buf format --write proto

generate: $(DEV)
	$(WITH_NODE) tools/generate.sh .
	tools/monitoring-objects.sh > deploy/kubernetes/components/monitoring/generated.yaml

release-files: $(DEV)
	tools/install-browser.sh
	$(WITH_NODE) $(PYTHON_IN_VENV) -m tests.release.store

LOCK := .venv/bin/uv pip compile --quiet --universal --python-version 3.11 --generate-hashes \
	--no-header --no-annotate
lock: .venv/.dev
	$(LOCK) pyproject.toml requirements/run.in --output-file requirements/run.txt
	$(LOCK) pyproject.toml requirements/run.in --extra tracing --constraint requirements/run.txt \
		--output-file requirements/images.txt
	$(LOCK) requirements/dev.in --output-file requirements/dev.txt

bench: $(DEV) $(PAGE) bench-capacity bench-replica bench-floods bench-small bench-tournament bench-names
	tools/install-browser.sh
	$(PYTHON_IN_VENV) -m benchmarks.balance
	$(PYTHON_IN_VENV) -m benchmarks.tables
	$(PYTHON_IN_VENV) -m benchmarks.lag
	$(PYTHON_IN_VENV) -m benchmarks.cuts
	$(PYTHON_IN_VENV) -m benchmarks.coach
	$(PYTHON_IN_VENV) -m benchmarks.par
	$(PYTHON_IN_VENV) -m benchmarks.fairness
	$(PYTHON_IN_VENV) -m benchmarks.boards
	$(PYTHON_IN_VENV) -m benchmarks.clubs
	$(PYTHON_IN_VENV) -m benchmarks.storage.backups
	$(PYTHON_IN_VENV) -m benchmarks.abuse
	$(PYTHON_IN_VENV) -m benchmarks.unplayed
	$(PYTHON_IN_VENV) -m benchmarks.storage.deletion
	$(PYTHON_IN_VENV) -m benchmarks.page

bench-capacity: $(AS_DEPLOYED)/.run $(LOAD)
	$(LOAD_NPM) run build
	$(CAPACITY).against_colyseus $(ARGS)

bench-replica: .venv/.dev $(AS_DEPLOYED)/.run $(LOAD)
	tools/install-debian.sh linux-perf
	$(LOAD_NPM) run build
	$(CAPACITY).profile
	$(CAPACITY).overload
	$(CAPACITY).forwarding
	$(CAPACITY).scores
	$(CAPACITY).feed
	$(CAPACITY).growth

bench-floods: .venv/.dev $(LOAD)
	$(LOAD_NPM) run build
	$(PYTHON_IN_VENV) -m benchmarks.floods

bench-tournament: .venv/.dev $(AS_DEPLOYED)/.run
	for size in "--entrants 20" "--entrants 200" "--tournaments 5"; do \
		$(AS_DEPLOYED)/bin/python -m benchmarks.tournament $$size || exit; \
	done

bench-names: .venv/.dev
	$(PIP) install --upgrade --target .tools/names badwords-py==3.0.0 faker==40.83.0 profanex==1.0.0 pyobscenity==0.2.0
	$(WITH_NODE) npm install --prefix .tools/names --silent --ignore-scripts @dsojevic/profanity-list@1.0.0
	PYTHONPATH=.tools/names $(PYTHON_IN_VENV) -m benchmarks.names

bench-small: $(DEV) $(PAGE)
	tools/install-debian.sh dnsmasq-base
	$(PYTEST) --capture=no --quiet tests/deploy/measure_small.py

wheel: .venv/.run
	$(PIP) wheel --no-deps --no-build-isolation --wheel-dir dist .

clean:
	rm -rf .venv .tools build dist frontend/node_modules benchmarks/load/node_modules \
		benchmarks/load/dist $(dir $(PAGE) $(SCHEMAS))

$(PYTHON_IN_VENV):
	@tools/make-venv.sh

.venv/.run: requirements/run.txt pyproject.toml | $(PYTHON_IN_VENV)
	@echo "Installing Python packages into .venv"
	@$(PIP) install --require-hashes -r requirements/run.txt
	@SPOONS_PAGE_IS_BUILT=1 $(PIP) install --no-deps --no-build-isolation --editable .
	@touch $@

.venv/.dev: requirements/dev.txt .venv/.run
	@echo "Installing development tools into .venv"
	@$(PIP) install --no-compile --require-hashes -r requirements/dev.txt
	@touch $@

$(AS_DEPLOYED)/.run: requirements/run.txt pyproject.toml | .venv/.run
	@$(PYTHON_IN_VENV) -m tools.programs python python3.13 -m venv $(AS_DEPLOYED)
	@$(AS_DEPLOYED)/bin/pip --quiet install --require-hashes -r requirements/run.txt
	@SPOONS_PAGE_IS_BUILT=1 $(AS_DEPLOYED)/bin/pip --quiet install --no-deps --no-build-isolation --editable .
	@touch $@

$(LOAD): benchmarks/load/package-lock.json | .venv/.run
	@$(LOAD_NPM) $(CLEAN_INSTALL)
	@touch $@

$(SCHEMAS): tests/deploy/schemas/package-lock.json | .venv/.run
	@$(WITH_NODE) npm --prefix tests/deploy/schemas --silent $(CLEAN_INSTALL)
	@touch $@

# Playing needs only what builds the page, which is a tenth of the whole.
frontend/node_modules/.build: frontend/package-lock.json | .venv/.run
	@$(NPM) $(CLEAN_INSTALL) --omit=dev
	@touch $@

frontend/node_modules/.dev: frontend/package-lock.json | .venv/.run
	@$(NPM) $(CLEAN_INSTALL)
	@touch frontend/node_modules/.build $@

$(PAGE): $(PAGE_SOURCES) | frontend/node_modules/.build
	@echo "Building the page"
	@$(NPM) run build -- --logLevel error
