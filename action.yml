name: pdfgauge gate
description: Fail when a PDF text extractor reads any document worse than in the baseline.
inputs:
  baseline:
    description: The baseline file, as `pdfgauge gate --accept` wrote it.
    default: ""
  corpora:
    description: One corpus a line. The default is the built-in `core`.
    default: ""
  backends:
    description: One backend a line, such as `pypdf@.` or `py:pipeline:read`.
    default: ""
  junit:
    description: Where to write JUnit XML, if anywhere.
    default: ""
runs:
  using: composite
  steps:
    # Into the job's own Python, where a `py:` backend finds its dependencies.
    - shell: bash
      run: python -m pip install --quiet "$GITHUB_ACTION_PATH"
    # An input that is left empty comes from [tool.pdfgauge] in pyproject.toml.
    - shell: bash
      env:
        BASELINE: ${{ inputs.baseline }}
        CORPORA: ${{ inputs.corpora }}
        BACKENDS: ${{ inputs.backends }}
        JUNIT: ${{ inputs.junit }}
      run: |
        arguments=()
        while read -r line; do [ -z "$line" ] || arguments+=(--backend "$line"); done <<<"$BACKENDS"
        arguments+=(--)
        while read -r line; do [ -z "$line" ] || arguments+=("$line"); done <<<"$CORPORA"
        run=$(mktemp -d "$RUNNER_TEMP/pdfgauge-XXXXXX")
        pdfgauge run --output "$run" "${arguments[@]}"
        pdfgauge gate "$run" ${BASELINE:+--baseline "$BASELINE"} ${JUNIT:+--junit "$JUNIT"}
