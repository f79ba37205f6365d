PYTHON ?= python3
CORPUS ?= ../shared/corpus

.PHONY: demo test test-all grids lint docs model

demo: .venv-demo/installed
	.venv-demo/bin/wrapper extract samples/harvest.html

# More workers than cores, since the tests of batches and downloads spend much of their time waiting.
test: .venv/installed
	.venv/bin/pytest -q -n 4 --dist worksteal

# With the slow tests. It needs Chromium and npm.
test-all: grids
	WRAPPER_SKIP_NOTHING=1 $(MAKE) test

# Real data grids, whose tests are skipped until they are installed. They add about a minute.
grids:
	npm ci --prefix tests/browsing/grids --ignore-scripts --no-audit --no-fund --silent

lint: .venv/installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports --no-cache

# The reference pages and the editors' grammar are made from the code.
docs: .venv/installed
	.venv/bin/python -X utf8 docs/generate_facts.py > docs/facts.md
	.venv/bin/python -X utf8 docs/generate_cli.py > docs/cli.md
	.venv/bin/python -X utf8 editors/generate_grammar.py > editors/wrapper-rules.tmLanguage.json

# The stats-sheet pages are licensed for non-commercial use, so the bundled model does not learn from them.
model: .venv/installed
	.venv/bin/wrapper train $(CORPUS)/labels.jsonl.gz training/*.jsonl --pages $(CORPUS)/pages \
		--split train --exclude 'stats-sheet-*' --keep-traits -o wrapper/networks/model.npz
	.venv/bin/wrapper train training/blocks/*.jsonl --pages $(CORPUS)/.. --only blocks -o wrapper/networks/model.npz
	for network in rows totals outlines; do \
		.venv/bin/wrapper train $(CORPUS)/labels.jsonl.gz training/outlines/*.jsonl --pages $(CORPUS)/pages \
			--split train --exclude 'stats-sheet-*' --only $$network -o wrapper/networks/model.npz || exit; \
	done
	.venv/bin/python training/quantities/train.py $(CORPUS)/..

.venv-demo/installed: pyproject.toml
	$(PYTHON) -m venv .venv-demo
	.venv-demo/bin/pip install --quiet --editable .
	touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --editable '.[dev]'
	touch $@
