def backends() -> None:
    """List the backends: versions, licences, and how to get those that are missing."""
    from pdfgauge.backends.registry import (
        install_command,
        installed_version,
        installs_itself,
        known_backends,
    )
    from pdfgauge.report.text_tables import align_columns

    rows = [["backend", "version", "licence", "runtime", "kind", "runs", "takes"]]
    missing = []
    languages: dict[tuple[str, ...], str] = {}
    for backend in known_backends().values():
        version = installed_version(backend)
        is_on_demand = installs_itself(backend) and not backend.runs_by_default
        if not version and not is_on_demand:
            missing.append(backend)
        if backend.is_ocr:
            languages.setdefault(backend.languages, backend.name)
        kind = "OCR" if backend.is_ocr else "Markdown" if backend.writes_markdown else "text"
        state = version or ("on first use" if is_on_demand else "not installed")
        is_equipped = backend.is_equipped or (lambda: True)
        runs = "by default" if backend.runs_by_default and is_equipped() else "if named"
        takes = " ".join(backend.takes)
        rows.append([backend.name, state, backend.licence, backend.runtime, kind, runs, takes])
    print("\n".join(align_columns(rows, left=range(7))), end="\n\n")
    for tags, name in languages.items():
        print(f"{name} reads: {' '.join(tags)}")
    if missing:
        print(f"To install the rest: {install_command(missing)}")
