"""The front page's filters, limits and lists of documents, in Chromium."""

import shutil
from dataclasses import replace
from itertools import product
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import pytest
from invented_run import BACKENDS, CASES, invented_run
from playwright.sync_api import expect
from scipy import stats

from pdfgauge.compare.advice import advise
from pdfgauge.compare.groups import Group, by_kind, ranked_groups
from pdfgauge.compare.ranker import Ranker
from pdfgauge.report.site.addresses import document_address, group_address
from pdfgauge.report.site.answers import verdict
from pdfgauge.report.site.explorer_data import explorer_data
from pdfgauge.report.site.site import Site
from pdfgauge.report.site.summary_pages import write_exports, write_front, write_groups
from pdfgauge.report.site.tables import all_boards
from pdfgauge.report.truth_notes import truth_notes
from pdfgauge.scoring.causes import CAUSES

TAGS = {
    "layout": ["one-column", "two-columns"],
    "producer": ["chromium", "typst"],
    "script": ["latin", "thai"],
}
COMBINATIONS = [
    {tag: value for tag, value in zip(TAGS, values, strict=True) if value}
    for values in product(*([None, *values] for values in TAGS.values()))
]
EACH_CASE = [{"case": case} for case in CASES]
SHOW = """(query) => {
  // Only the text is read, so the browser need not lay out and paint each view.
  document.body.style.display = "none";
  history.pushState(null, "", query);
  dispatchEvent(new PopStateEvent("popstate"));
  const all = (selector, read, root = document) => [...root.querySelectorAll(selector)].map(read);
  const text = (element) => element.textContent;
  const rows = (table) => all("tr", (row) => [...row.cells].map(text), table);
  const values = (row) => [...row.cells].map((cell) => parseFloat(cell.dataset.value));
  return {
    boards: all("#boards table", rows),
    values: all("#boards table", (table) => all("tbody > *", values, table)),
    notes: all("#boards .note", text).join(" "),
    captions: all("#boards h3", text),
    lists: all("#documents table", rows),
    names: all(".answer", (card) => card.querySelector("strong")?.textContent ?? null),
    facts: all(".answer", (card) => all("dd", text, card)),
    verdicts: all(".verdict", text),
    options: all("#tags .field", (field) => all("label, option", text, field)),
  };
}"""


@pytest.fixture(scope="module")
def front(tmp_path_factory):
    """The invented run's site, without its documents' own pages."""
    folder = tmp_path_factory.mktemp("explorer")
    ranker = Ranker(invented_run(folder))
    site = Site(folder, ranker, None, set(), list(ranked_groups(ranker)))
    write_front(site)
    write_exports(site)
    write_groups(replace(site, groups=[group for group in site.groups if group.value == "plain"]))
    return site


@pytest.fixture(scope="module")
def scores(front):
    return pd.read_csv(front.folder / "exports/scores.csv")


def query(filters, **others):
    return "?" + urlencode({f"tag.{tag}": value for tag, value in filters.items()} | others)


def visit(tab, folder, ending="", page="index.html"):
    tab.goto((folder / page).as_uri() + ending)
    tab.locator(".exploring").wait_for()


def with_data(front, ranker, folder):
    """A copy of the front page, with another ranker's data."""
    shutil.copytree(front.folder, folder / "site", ignore=shutil.ignore_patterns("groups"))
    (folder / "site/explorer-data.js").write_text(explorer_data(ranker))
    return folder / "site"


def matching(scores, filters):
    for tag, value in filters.items():
        scores = scores[scores[f"tag_{tag}"] == value]
    return scores


def groups_of(ranker, filters):
    chosen = [doc for doc in ranker.run.record.documents if filters.items() <= doc.tags.items()]
    for kind, documents in by_kind(chosen).items():
        ranking = ranker.main(documents)
        yield Group(kind, "", "", documents, ranking, ranking, ranker.aspects(documents))


def column(table, number):
    return table.locator(f"tbody tr > :nth-child({number})").all_inner_texts()


def paired_range(own):
    """The 95% range of one backend's capped CER, by the method in docs/running.md."""
    texts = own.cer.clip(upper=1).groupby(own.tag_text).agg(["sum", "size"])
    sums, sizes, count = texts["sum"].to_numpy(), texts["size"].to_numpy(), len(texts)
    if count < 8:
        return "-"
    if count > 200:
        mean = sums.sum() / sizes.sum()
        error = np.std(sums - mean * sizes, ddof=1) * count**0.5 / sizes.sum()
        return "{:.3f}-{:.3f}".format(*stats.norm.interval(0.95, mean, error))
    drawn = np.random.default_rng(0).integers(count, size=(4000, count))
    tail = stats.norm.cdf(-((count / (count - 1)) ** 0.5) * stats.t.ppf(0.975, count - 1))
    means = sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1)
    return "{:.3f}-{:.3f}".format(*np.quantile(means, [tail, 1 - tail]))


def expected_figures(own, pages):
    good, counts = own[own.status == "ok"], own.document.map(pages)
    return {
        "CER": own.cer.clip(upper=1).mean(),
        "Failures": len(own) - len(good),
        "Strict CER": own.cer_strict.clip(upper=1).mean(),
        "Search recall": own.search_recall.mean(),
        "Value recall": own.value_recall.mean(),
        "ms a page": good.seconds.sum() / counts[good.index].sum(),
        "USD for 1,000 pages": 1000 * own.usd.sum(min_count=1) / counts.sum(),
        "Peak MB": own.peak_mb.max(),
        "Order": (own.cer.clip(upper=1) - own.cer_unordered.clip(upper=1)).mean(),
        "Tables": own.teds.mean() if own.teds.any() else np.nan,
        "Headings": own.heading_f1.mean() if own.heading_f1.any() else np.nan,
        "Assertions": own.pass_rate.mean(),
    }


def test_every_figure_under_every_combination_is_that_of_scores_csv(front, scores, tab):
    visit(tab, front.folder)
    pages = {document.name: document.pages for document in front.run.record.documents}
    checked = 0
    for tags in COMBINATIONS:
        shown = tab.evaluate(SHOW, query(filters := tags | {"case": "plain"}))
        chosen = matching(scores, filters)
        results = dict(list(chosen.groupby("backend")))
        expected = {label: expected_figures(own, pages) for label, own in results.items()}
        ranks = pd.DataFrame(expected).loc["CER"].rank(method="min")
        for (heads, *rows), values in zip(shown["boards"], shown["values"], strict=True):
            for (title, *texts), (_, *numbers) in zip(rows, values, strict=True):
                own = results[label := title.removesuffix(" (ours)")]
                figures = expected[label] | {"Rank": ranks[label]}
                for head, number in zip(heads[1:], numbers, strict=True):
                    if (name := head.partition(" (")[0]) in figures:
                        assert number == pytest.approx(figures[name], nan_ok=True), (tags, head)
                        checked += 1
                if "Rank" in heads:
                    cells = dict(zip(heads[1:], texts, strict=True))
                    causes = own.filter(like="cause_").div(own.cer_strict.clip(lower=1), axis=0)
                    assert f"cause_{cells['Main cause']}" == causes.mean().idxmax()
                    assert cells["95% range"] == paired_range(own)
        best = ranks.idxmin()
        assert shown["names"] == [front.run.title(best)]
        mean, interval, *_ = shown["facts"][0]
        assert (mean, interval) == (f"{expected[best]['CER']:.3f}", paired_range(results[best]))

        cer = chosen.pivot(index="document", columns="backend", values="cer")
        (heads, *rows), hardest = shown["lists"][0], cer.clip(upper=1).mean(axis=1).nlargest(15)
        assert [row[0] for row in rows] == list(hardest.index)
        for name, *texts in rows:
            figures = [f"{cer.at[name, head.split()[0]]:.3f}" for head in heads[1:]]
            assert [text.split()[0] for text in texts] == figures
        for tag, _, *options in (field for field in shown["options"] if field[0] in TAGS):
            others = matching(scores, {name: filters[name] for name in filters.keys() - {tag}})
            sizes = others.groupby(f"tag_{tag}").document.nunique()
            assert options == [f"{value} ({sizes.get(value, 0)})" for value in TAGS[tag]]
    assert checked == len(COMBINATIONS) * len(BACKENDS) * 12


@pytest.mark.parametrize(
    ("rank_by", "choices"),
    [
        ("cer", [{}, *EACH_CASE, *COMBINATIONS[4::7]]),
        ("teds", [{}, {"case": "plain", "script": "thai"}, {"case": "tags"}, {"case": "checks"}]),
    ],
)
def test_the_script_ranks_and_advises_as_python_does(front, tab, tmp_path, rank_by, choices):
    run, ranker = front.run, Ranker(front.run, rank_by)
    visit(tab, with_data(front, ranker, tmp_path))
    for filters in choices:
        shown, groups = tab.evaluate(SHOW, query(filters)), list(groups_of(ranker, filters))
        boards = [board for group in groups for board in all_boards(run, group)]
        assert shown["boards"] == [
            [[cell.text for cell in row] for row in (board.columns, *board.rows)]
            for board in boards
            if board.rows
        ], filters
        assert [caption for caption in shown["captions"] if caption.startswith("Ours")] == [
            board.caption for board in boards if board.caption.startswith("Ours")
        ]
        # The page's introduction has these in full.
        on_truths = {note for group in groups for note in truth_notes(run, group.ranking)}
        assert bool(on_truths) == ("Of these truths" in shown["notes"])
        for note in {note for board in boards for note in board.notes} - on_truths:
            assert note in shown["notes"], filters
        assert_same_advice(shown, run, [group.ranking for group in groups])


def assert_same_advice(shown, run, rankings):
    advice = [advise(run, ranking) for ranking in rankings]
    names = [run.title(own.best[0].backend) if own.best else None for own in advice]
    assert shown["names"] == names
    assert shown["verdicts"] == [verdict(run, *pair) for pair in zip(rankings, advice, strict=True)]


@pytest.mark.parametrize(
    ("limits", "labels"),
    [
        ({"licence": "permissive", "ocr": "no"}, ["own", "free", "quick"]),
        ({"licence": "not-agpl", "ms": 25}, ["gnu", "quick"]),
        ({"usd": 1}, ["own", "copyleft", "gnu", "free", "quick"]),
    ],
)
def test_limits_give_the_advice_of_a_run_of_the_backends_within_them(front, tab, limits, labels):
    run = replace(front.run, scores=front.run.scores[front.run.scores.backend.isin(labels)])
    ranker = Ranker(run)
    visit(tab, front.folder)
    for filters in EACH_CASE:
        documents = [doc for doc in run.record.documents if doc.tags["case"] == filters["case"]]
        if (ranking := ranker.main(documents)).standings:
            assert_same_advice(tab.evaluate(SHOW, query(filters, **limits)), run, [ranking])


def test_each_rule_on_fairness_decides_its_case(front, tab):
    visit(tab, front.folder)
    expected = {
        "plain": ("own (ours)", "Best that is not ours: reader, 0.020 (range 0.0"),
        "built-in": ("reader", "Clear winner."),
        "tags": ("reader", ""),
        "drafted-by-ours": ("reader", "Not proven: under 8 texts."),
        "drafted": ("own (ours)", "But it drafted 4 truths."),
        "copied": (None, "No advice: quick leads on truths that match its own output."),
        "uneven": ("own (ours)", "Ahead of the runner-up, but not proven against 1 backend"),
    }
    for case, (name, words) in expected.items():
        shown = tab.evaluate(SHOW, query({"case": case}))
        assert (shown["names"], words in shown["verdicts"][0]) == ([name], True), shown["verdicts"]
    # The last backend's results vary too much to put it behind, but nothing recommends it.
    assert "script" not in shown["verdicts"][0] + shown["notes"].partition("Only plain")[0]


def test_limits_do_not_make_ours_the_advice_for_want_of_a_rival(front, tab, tmp_path):
    scores = front.run.scores
    plain = {"writes_markdown": False, "is_ocr": True}
    backends = [
        backend if backend.is_ours else backend.model_copy(update=plain)
        for backend in front.run.record.backends
    ]
    record = front.run.record.model_copy(update={"backends": backends})
    teds = scores.teds.where(scores.backend != "free", 0 * scores.teds)
    run = replace(front.run, record=record, scores=scores.assign(teds=teds))
    visit(tab, with_data(front, Ranker(run), tmp_path))
    for limits in ({}, {"ocr": "no"}):
        shown = tab.evaluate(SHOW, query({"case": "tables"}, **limits))
        assert shown["verdicts"] == ["No advice: only ours writes tables here, so it has no rival."]


def test_filters_combine(front, scores, screen):
    visit(screen, front.folder)
    filters = {"layout": "two-columns", "producer": "chromium"}
    for tag in filters:
        screen.get_by_label(tag, exact=True).press("ArrowDown")
    screen.get_by_label("layout", exact=True).press("ArrowDown")
    chosen = matching(scores, filters)
    words = "layout = two-columns, producer = chromium"
    status = f"{chosen.document.nunique()} of {sum(CASES.values())} documents: {words}"
    expect(screen.get_by_role("status")).to_have_text(status)
    ranked = chosen[(chosen.tag_kind == "text") & chosen.cer.notna()].document.nunique()
    for part in ("#answers", "#boards"):
        expect(screen.locator(f"{part} h3").first).to_contain_text(f"{words}: {ranked} documents")
    listed = column(screen.locator("#documents table").first, 1)
    assert len(listed) == 15
    assert set(listed) < set(chosen.document)

    screen.get_by_label("kind", exact=True).select_option(index=2)
    screen.get_by_text("more tags").click()
    screen.get_by_label("case", exact=True).select_option(index=1)
    expect(screen.get_by_text("No document has all of these tags")).to_be_visible()
    expect(screen.locator(".explorer table:visible, .answer:visible")).to_have_count(0)
    screen.get_by_role("button", name="Reset").press("Enter")
    expect(screen.get_by_role("status")).to_have_text(f"All {sum(CASES.values())} documents")


def test_a_view_has_an_address(front, screen):
    def view():
        controls = screen.locator(".explorer :is(select, input)")
        values = controls.evaluate_all("controls => controls.map(control => control.value)")
        return values, screen.locator(".explorer").text_content()

    visit(screen, front.folder)
    board, views = screen.locator("#boards table").first, [view()]
    for step in (
        lambda: screen.get_by_label("layout", exact=True).select_option(index=2),
        lambda: screen.get_by_label("Licence").select_option("permissive"),
        lambda: board.get_by_role("button", name="ms a page").press("Enter"),
        lambda: screen.locator("#documents").get_by_role("button", name="gnu").first.press("Enter"),
        lambda: screen.get_by_role("button", name="Next").first.press("Enter"),
    ):
        step()
        assert view() not in views
        views.append(view())
    expect(screen.locator(":focus")).to_have_text("Next")
    times = list(map(float, column(board, 9)))
    assert times == sorted(times)

    screen.reload()
    screen.locator(".exploring").wait_for()
    assert view() == views[-1]
    for earlier in views[-2::-1]:
        screen.go_back()
        assert view() == earlier
    for later in views[1:]:
        screen.go_forward()
        assert view() == later

    screen.get_by_role("navigation").get_by_text("Documents").click()
    link = screen.url
    screen.goto("about:blank")
    screen.goto(link)
    expect(screen.locator("#documents h2")).to_be_in_viewport()
    assert view() == views[-1]


def test_the_answer_is_one_name_within_the_limits(front, screen):
    visit(screen, front.folder, query({"case": "built-in"}))
    card = screen.locator(".answer")
    expect(card.locator("strong")).to_have_text("reader")
    screen.get_by_label("OCR").select_option("no")
    expect(card.locator("strong")).to_have_text("copyleft")
    screen.get_by_label("Licence").select_option("permissive")
    expect(card.locator("strong")).to_have_text("free")
    cer, interval, _, *others = card.locator("dd").all_inner_texts()
    assert interval.split("-")[0] < cer < interval.split("-")[1]
    assert others == ["0", "MIT OR Apache-2.0", "sort=True"]
    for words in (
        "among the 2 of 6 ranked backends within your limits",
        "Without limits the best is reader, with CER 0.0",
        "it misses your limit on OCR. Your limits cost 0.",
    ):
        expect(card).to_contain_text(words)
    card.get_by_role("button", name="Copy").press("Enter")
    assert screen.evaluate("String(getSelection())").strip() == "free file.pdf"

    card.get_by_role("link").press("Enter")
    expect(screen.locator("#documents [aria-sort=descending]")).to_have_text("free")
    expect(screen.locator("#documents [aria-sort]")).to_be_in_viewport()

    time = screen.get_by_label("Most ms a page")
    for limit, words in (("10", "-b quick==1.0"), ("0.5", "No ranked backend meets your limits.")):
        time.fill(limit)
        time.press("Enter")
        expect(card).to_contain_text(words)


def test_the_static_advice_has_the_facts_and_a_link(front):
    (group,) = (group for group in front.groups if group.value == "latin" and group.kind == "scan")
    lines = (front.folder / "report.md").read_text().splitlines()
    row = next(line for line in lines if group_address(group, "reader") in line)
    low, high = group.ranking.standings[0].interval
    milliseconds = 1000 * group.ranking.standings[0].seconds_per_page
    assert f"| {low:.3f}-{high:.3f} | {milliseconds:.0f} | 2.00 | Apache-2.0 |" in row


def test_worst_first_covers_all_documents(front, scores, screen):
    (group,) = (group for group in front.groups if group.value == "plain")
    # It is the easiest of all on average, so it stands on the second page.
    assert "plain/4<" in (front.folder / group_address(group, page=2)).read_text()
    plain = matching(scores, {"case": "plain", "kind": "text"})
    page, _, fragment = group_address(group, "quick").partition("#")
    table = screen.locator("#document-lists table")
    for address, ending in ((page, f"#{fragment}"), ("index.html", query({"case": "plain"}))):
        visit(screen, front.folder, ending, address)
        if address == "index.html":
            table.get_by_role("button", name="quick").press("Enter")
        names = column(table, 1)
        worst = plain[plain.backend == "quick"].nlargest(len(names), "cer")
        assert (names[0], names) == ("plain/4", list(worst.document))
        link = table.locator("tbody a").first.evaluate("link => link.href")
        assert link == (front.folder / document_address("plain/4")).as_uri()


def test_where_higher_is_better_the_worst_is_the_lowest(front, scores, tab):
    visit(tab, front.folder, query({"case": "tables"}, backend="free"))
    own = matching(scores, {"case": "tables"}).query("backend == 'free'")
    assert column(tab.locator("#documents table"), 1) == list(own.sort_values("teds").document)


@pytest.mark.parametrize("fault", ["missing data", "damaged data", "no JavaScript"])
def test_no_unfiltered_figure_stands_under_a_filters_name(front, browser, tmp_path, fault, width):
    for name in ("index.html", "report.css", "report.js", "explorer.js"):
        shutil.copy(front.folder / name, tmp_path)
    if fault != "missing data":
        script = (front.folder / "explorer-data.js").read_text()
        damaged = f'{script[:-404]}"}};' if fault == "damaged data" else script
        (tmp_path / "explorer-data.js").write_text(damaged)
    size, has_scripts = {"width": width, "height": 800}, fault != "no JavaScript"
    with browser.new_context(java_script_enabled=has_scripts, viewport=size) as context:
        tab = context.new_page()
        tab.goto((tmp_path / "index.html").as_uri() + query({"layout": "two-columns"}))
        expect(tab.locator(".caution:visible")).to_have_count(1)
        assert "Every figure on this page is for all" in tab.locator("main").inner_text()
        assert "two-columns" not in tab.locator(".explorer").inner_text()
        expect(tab.locator("select:visible")).to_have_count(0)
        expect(tab.locator("#boards table").first).to_be_visible()


def test_an_address_with_a_tag_that_the_run_lacks_shows_no_figures(front, tab):
    visit(tab, front.folder, query({"colour": "red"}, ms="fast", page="x"))
    expect(tab.get_by_role("status")).to_contain_text("0 of")
    expect(tab.locator(".explorer table:visible")).to_have_count(0)


def test_the_front_page_explains_the_causes(front, screen):
    visit(screen, front.folder, query({"case": "plain"}))
    screen.get_by_role("navigation").get_by_text("Causes").click()
    table = screen.get_by_role("region", name="What the causes mean")
    meanings = dict(zip(column(table, 1), column(table, 2), strict=True))
    assert tuple(meanings) == CAUSES
    cell = screen.locator("#boards td[title]").first
    assert cell.get_attribute("title") == meanings[cell.inner_text()]
