name: pdfgauge gate
description: Fail when a PDF text extractor reads any document worse than in a baseline, or than its old version.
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
  old:
    description: The backend before the change, such as `pypdf==6.16.1`. With `new`, this runs `pdfgauge diff`, which needs no truth and no baseline.
    default: ""
  new:
    description: The backend after the change, such as `pypdf@.`.
    default: ""
  pdfs:
    description: For `old` and `new`, one PDF or folder a line.
    default: ""
  strict:
    description: For `old` and `new`, "true" also fails where the verdict is unsure.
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
        OLD: ${{ inputs.old }}
        NEW: ${{ inputs.new }}
        PDFS: ${{ inputs.pdfs }}
        STRICT: ${{ inputs.strict }}
      run: |
        refuse() { echo "pdfgauge: $1" >&2; exit 2; }
        arguments=()
        if [ -n "$OLD$NEW$PDFS$STRICT" ]; then
          if [ -z "$OLD" ] || [ -z "$NEW" ]; then refuse "a diff needs both inputs, old and new"; fi
          [ -z "$BASELINE$BACKENDS$CORPORA" ] || refuse "a diff takes pdfs, and no baseline, backends or corpora"
          case "$STRICT" in
            [Tt]rue | TRUE) arguments+=(--strict) ;;
            [Ff]alse | FALSE) arguments+=(--no-strict) ;;
            ?*) refuse "the input strict must be true or false" ;;
          esac
          arguments+=(--backend "$OLD" --backend "$NEW" ${JUNIT:+--junit "$JUNIT"} --)
          while read -r line; do [ -z "$line" ] || arguments+=("$line"); done <<<"$PDFS"
          exec pdfgauge diff "${arguments[@]}"
        fi
        while read -r line; do [ -z "$line" ] || arguments+=(--backend "$line"); done <<<"$BACKENDS"
        arguments+=(--)
        while read -r line; do [ -z "$line" ] || arguments+=("$line"); done <<<"$CORPORA"
        run=$(mktemp -d "$RUNNER_TEMP/pdfgauge-XXXXXX")
        pdfgauge run --output "$run" "${arguments[@]}"
        pdfgauge gate "$run" ${BASELINE:+--baseline "$BASELINE"} ${JUNIT:+--junit "$JUNIT"}
