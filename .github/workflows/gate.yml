# An example of the action: it holds the pinned extractors to our baseline, as `make gate` does.
name: gate
on: [push, pull_request]
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-latest
    env:
      PIP_CONSTRAINT: requirements-dev.txt
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install pymupdf
      # From another repository, write OWNER/pdfgauge@COMMIT here.
      - uses: ./
        with:
          baseline: results/baseline.json
          backends: |
            pdfgauge
            pdfminer
            pdfplumber
            pymupdf
            pypdf
            pypdfium2
