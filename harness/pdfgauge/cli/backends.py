def backends() -> None:
    """List the backends: versions, licences, and how to get those that are missing."""
    from pdfgauge.backends.registry import install_command, installed_version, known_backends
    from pdfgauge.report.columns import align

    versions = [(each, installed_version(each)) for each in known_backends().values()]
    rows = [
        [
            each.name,
            version or "not installed",
            each.licence,
            "OCR" if each.is_ocr else "text layer",
        ]
        for each, version in versions
    ]
    print("\n".join(align([["backend", "version", "licence", "reads"], *rows], left=range(4))))
    if missing := [each for each, version in versions if version is None]:
        print(f"\nTo install the rest: {install_command(missing)}")
