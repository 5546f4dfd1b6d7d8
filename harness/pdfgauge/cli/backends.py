def backends() -> None:
    """List the backends: versions, licences, and how to get those that are missing."""
    from pdfgauge.backends.backend import Library
    from pdfgauge.backends.registry import install_command, installed_version, known_backends
    from pdfgauge.report.columns import align

    rows = [["backend", "version", "licence", "runtime", "kind", "runs", "takes"]]
    missing = []
    languages: dict[tuple[str, ...], str] = {}
    for each in known_backends().values():
        version = installed_version(each)
        is_on_demand = isinstance(each.source, Library) and not each.runs_by_default
        if not version and not is_on_demand:
            missing.append(each)
        if each.is_ocr:
            languages.setdefault(each.languages, each.name)
        kind = "OCR" if each.is_ocr else "Markdown" if each.writes_markdown else "text"
        state = version or ("on first use" if is_on_demand else "not installed")
        is_usual = each.runs_by_default and (each.is_equipped is None or each.is_equipped())
        runs = "by default" if is_usual else "if named"
        rows.append(
            [each.name, state, each.licence, each.runtime, kind, runs, " ".join(each.takes)]
        )
    print("\n".join(align(rows, left=range(7))), end="\n\n")
    for tags, name in languages.items():
        print(f"{name} reads: {' '.join(tags)}")
    if missing:
        print(f"To install the rest: {install_command(missing)}")
