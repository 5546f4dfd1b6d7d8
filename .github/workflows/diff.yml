# An example of the action with no truth: it compares two releases of pypdf on some PDFs.
name: diff
on: workflow_dispatch
permissions:
  contents: read
jobs:
  diff:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # Without Tesseract and the models of your languages, only symptoms count.
      - run: sudo apt-get update && sudo apt-get install -y tesseract-ocr
      # From another repository, write OWNER/pdfgauge@COMMIT here.
      - uses: ./
        with:
          old: pypdf==6.16.0
          new: pypdf==6.16.1
          pdfs: corpora/core/en-river-article
          junit: junit.xml
