PYTHON ?= python3
BIN := .venv/bin
DIR ?= dist/site
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses=2 --dist=worksteal

.PHONY: run site test test-slow test-site test-oldest lint benchmark

run: .venv/.app
	$(BIN)/streamlit run app.py $(FLAGS)

# DECKS is one path, which may have spaces, or a list as the shell reads it.
site: .venv/.site
	@if [ -e "$$DECKS" ]; then set -- "$$DECKS"; else eval "set -- $$DECKS"; fi; \
	$(BIN)/python -m linclass_app.hosts.command build "$(DIR)" "$$@"

test: .venv/.dev
	$(BIN)/python -m tests.support.chromium
	$(PYTEST) -m "not slow" $(FLAGS)

# The tests that `make test` leaves out.
test-slow: .venv/.dev node_modules/scorm-again
	$(BIN)/python -m tests.support.chromium
	$(PYTEST) -m slow $(FLAGS)

# The stage's browser tests once more, on a static site.
test-site: .venv/.dev
	$(BIN)/python -m tests.support.chromium
	$(PYTEST) --on-site tests/browser $(FLAGS)

# The scripts and the cross-check, on the oldest scikit-learn that requirements.txt allows.
test-oldest: .venv/.oldest
	PYTHONPATH=.venv/oldest/site-packages OPENBLAS_NUM_THREADS=1 $(BIN)/pytest tests/sharing/test_scikit_learn.py $(FLAGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm ci --no-audit --no-fund
	npm run lint

benchmark: .venv/.dev
	$(BIN)/python -m tests.support.chromium --full
	$(BIN)/python -m benchmarks $(FLAGS)

node_modules/scorm-again:
	npm ci --no-audit --no-fund

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "LinClass needs Python 3.11 or later: set PYTHON.")'
	$(PYTHON) -m venv .venv

.venv/.app: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/.site: requirements-site.txt .venv/.app
	$(BIN)/python -m pip install --quiet -r requirements-site.txt
	touch $@

.venv/.dev: requirements-dev.txt requirements-notebook.txt .venv/.site
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt -r requirements-notebook.txt
	touch $@

.venv/.oldest: .venv/.dev
	rm -rf .venv/oldest
	$(BIN)/python -m pip install --quiet --no-deps --no-compile --only-binary=:all: --target .venv/oldest/site-packages \
		"scikit-learn==$$(sed -n 's/^scikit-learn>=\([0-9.]*\).*/\1/p' requirements.txt)"
	touch $@
