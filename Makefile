PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := node_modules/.bin

.PHONY: run test test-fast test-system lint types bench browser

run: .venv/app.installed
	$(BIN)/predecon $(ARGS)

test: .venv/dev.installed browser
	$(BIN)/pytest $(ARGS)

test-fast: .venv/dev.installed
	$(BIN)/pytest -m 'not browser and not system' $(ARGS)

# These also need git, npm, nginx, pdflatex with TikZ, and pdftotext.
test-system: .venv/dev.installed browser
	$(BIN)/pytest -m system $(ARGS)

# The tests and the linters need Node.js 26.
lint: .venv/dev.installed node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(NODE_BIN)/biome ci --error-on-warnings
	$(NODE_BIN)/tsc

types: .venv/dev.installed
	$(BIN)/python -m predecon.workspace.typescript

bench: .venv/bench.installed browser
	$(BIN)/python -m benchmarks $(ARGS)

browser:
	@if [ -n "$$CHROMIUM" ] || command -v chromium >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then \
		apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core; \
	else $(BIN)/playwright install --with-deps chromium; fi

node_modules/.installed: package.json
	npm install --no-audit --no-fund --silent
	touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/app.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/%.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -e '.[$*]'
	touch $@
