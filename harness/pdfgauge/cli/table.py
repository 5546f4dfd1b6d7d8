from pdfgauge.cli import options


def table(run: options.RunFolder, by: options.By = None, rank_by: options.RankBy = "cer") -> None:
    """Print a stored run's comparison again, without extracting."""
    from pdfgauge.report.terminal import comparison
    from pdfgauge.runs.corpora import check_tags
    from pdfgauge.runs.store import load_run

    stored = load_run(run)
    check_tags(by or [], (document.tags for document in stored.record.documents))
    print(comparison(stored, by or [], rank_by))
