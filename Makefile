PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
BENCH_READY := .venv/.ready-to-bench
# Our own backend, and those whose versions requirements-dev.txt pins.
PINNED := -b pdfgauge -b pdfminer -b pdfplumber -b pymupdf -b pypdf -b pypdfium2
BENCHMARKS := running scaling long_document tags commands scoring tables word extraction ocr web reporting rendering vision_requests
QUICK := test_structure.py backends/test_worker.py cli/test_clean.py compare corpus/test_loading.py \
	extractor/layout extractor/test_bidi.py formats report/site/test_marking.py runs/test_released.py \
	scoring text web/test_content.py workers
# uv installs no bytecode. If Python may not write it either, every process starts four times as slowly.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install bench publish perf test quick gate baseline corpus lock

install: $(READY)
	@sh scripts/install-programs bench render extra || true

bench: $(BENCH_READY)
	@sh scripts/install-programs bench || true
	@$(BIN)/pdfgauge run -o results/runs/latest $(ARGS)
	@$(BIN)/pdfgauge report results/runs/latest -o results/runs/report

publish: $(READY)
	@sh scripts/install-programs bench render extra
	$(BIN)/pdfgauge run -b all --no-cache --jobs 1 -o results/runs/published >/dev/null
	$(BIN)/python scripts/publish.py results/runs/published results/runs/site

# About an hour on two idle cores; ONLY="running ocr" picks some.
perf: $(READY)
	@sh scripts/install-programs bench render
	@for name in $(or $(ONLY),$(BENCHMARKS)); do \
		printf '\n## %s\n\n' $$name && $(BIN)/python benchmarks/$$name.py || exit; \
	done

test: $(READY)
	@sh scripts/install-programs bench render extra
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/pytest -n auto

# About a minute: it installs nothing, and leaves out rendering, browsers, clusters and most OCR.
quick:
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/pytest -n auto -q $(addprefix tests/,$(QUICK))

gate baseline: $(BENCH_READY)
	@$(BIN)/pdfgauge run $(PINNED) --repeat $(if $(filter gate,$@),1,20) -o results/runs/gate >/dev/null
	@$(BIN)/pdfgauge gate results/runs/gate --baseline results/baseline.json $(if $(filter baseline,$@),--accept)

corpus: $(READY)
	@sh scripts/install-programs bench render
	$(BIN)/pdfgauge generate core -o corpora/core

lock: $(BIN)/uv
	@rm -f requirements-lowest.txt
	$(BIN)/python scripts/list_peers.py | $(BIN)/uv pip compile --quiet --python-version 3.11 \
		--no-header --no-annotate - -o requirements-peers.txt
	$(BIN)/uv pip compile --quiet --universal --all-extras --python-version 3.11 \
		--no-header --no-annotate pyproject.toml -o requirements-dev.txt
	$(BIN)/uv pip compile --quiet --python-version 3.11 --resolution lowest-direct --only-binary :all: \
		$(addprefix --extra ,dask generators ocr pymupdf tokens web) \
		--no-header --no-annotate pyproject.toml -o requirements-lowest.txt

$(READY): pyproject.toml requirements-dev.txt | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python -r requirements-dev.txt -e .
	@touch $@ $(BENCH_READY)

# A benchmark needs neither the generators nor the development tools.
$(BENCH_READY): pyproject.toml requirements-dev.txt | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python -c requirements-dev.txt -e '.[pymupdf]'
	@touch $@

# Debian ships the venv module's installer apart from Python.
$(BIN)/uv:
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh scripts/install-programs venv
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c requirements-dev.txt uv
