from pathlib import Path
from typing import Annotated

from typer import Context, Option

from pdfgauge.cli import options
from pdfgauge.cli.progress_bar import progress_bar
from pdfgauge.progress import log
from pdfgauge.workers.limits import DEFAULT_MEMORY_MB


def run(
    context: Context,
    corpora: options.Corpora = None,
    backends: options.Backends = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="RUN", help="Default: a new folder in pdfgauge-runs/."),
    ] = None,
    only: options.Only = None,
    documents: options.Documents = None,
    truth: options.Truth = None,
    by: options.By = None,
    rank_by: options.RankBy = "cer",
    repeat: options.Repeat = 1,
    jobs: options.Jobs = None,
    timeout: options.Timeout = None,
    memory: options.Memory = DEFAULT_MEMORY_MB,
    lang: options.Lang = None,
    passwords: options.Passwords = None,
    markdown: options.Markdown = None,
    encoding: options.Encoding = "utf-8",
    profile: options.Profile = "default",
    unit: options.Unit = "codepoint",
    tokenizer: options.Tokenizer = None,
    prices: options.Prices = None,
    max_cost: Annotated[
        float | None,
        Option(metavar="USD", help="Stop before openai: backends cost more. Needs --price."),
    ] = None,
    no_cache: options.NoCache = False,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Extract and score on this Dask cluster.")
    ] = None,
) -> None:
    """Run extractors over documents with known text, and compare them."""
    from pdfgauge.report.terminal import comparison
    from pdfgauge.runs import benchmark
    from pdfgauge.runs.records import SKIPPED

    # The project's prices may be those of backends that this run leaves out.
    source = context.get_parameter_source("prices")
    is_listed = source is not None and source.name == "DEFAULT_MAP"
    with progress_bar() as on_progress:
        finished = benchmark.run(
            corpora or [],
            backends or [],
            output=output,
            only=options.tag_values(only),
            documents=documents or [],
            by=by or [],
            rank_by=rank_by,
            repeat=repeat,
            truth=truth,
            markdown=markdown or [],
            jobs=jobs,
            timeout=timeout,
            memory=memory,
            no_cache=no_cache,
            scheduler=scheduler,
            lang=lang,
            passwords=options.passwords(passwords),
            encoding=encoding,
            profile=profile,
            unit=unit,
            tokenizer=tokenizer,
            prices=None if is_listed else options.prices(prices),
            price_list=options.prices(prices) if is_listed else None,
            max_cost=max_cost,
            on_progress=on_progress,
        )
    print(comparison(finished, by or [], rank_by), flush=True)
    if cached := finished.record.cached:
        outputs = (finished.scores["status"] != SKIPPED).sum()
        log.warning(f"{cached:,} of {outputs:,} outputs came from the cache")
    log.warning(f"Stored in {finished.folder}")
