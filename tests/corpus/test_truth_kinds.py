import pytest

import pdfgauge
from pdfgauge.corpus.documents import load_corpus
from pdfgauge.corpus.truth_files import read_truth, write_truth
from pdfgauge.errors import InputError

MARKDOWN = """<header>Quay notes</header>

# Fares

<aside>Dogs travel free.</aside>

| Ticket | Price |
|---|---|
| Single | 4,50 |
| Day, off-peak | 7,00 |
"""
TABLE = "<table><tr><th>Ticket<th>Price<tr><td>Single<td>4,50<tr><td>Day, off-peak<td>7,00</table>"
HTML = f"""<!doctype html><title>Not on the page</title><style>h1 {{}}</style>
<header>Quay notes</header><h1>Fares</h1><aside>Dogs travel free.</aside>{TABLE}"""
ROWS = "Ticket\tPrice\nSingle\t4,50\nDay, off-peak\t7,00\n"


@pytest.fixture
def beside(own_corpus):
    """Return the one document of a folder in which a.pdf has these files beside it."""
    folder = own_corpus("a")
    (folder / "a.txt").unlink()

    def load(files, truth=None):
        for name, content in files.items():
            (folder / name).write_bytes(content.encode())
        (document,) = load_corpus(folder, truth=truth).documents
        return document

    return load


@pytest.mark.parametrize(("name", "content"), [("a.gt.md", MARKDOWN), ("A.GT.HTML", HTML)])
def test_markup_gives_headings_tables_floating_blocks_and_optional_parts(beside, name, content):
    truth = beside({name: content}).truth
    output = f"Quay notes\n\n## Fares\n\n{TABLE}\n\nDogs travel free."
    score = pdfgauge.score(truth, output, markdown=True)
    assert (score.cer, score.teds, score.heading_f1) == (0, 1, 1)


def test_a_stated_order_decides_between_truths(beside):
    files = {"a.tables.csv": ROWS, "a.txt": "Fares", "a.gt.html": HTML, "a.gt.md": MARKDOWN}
    taken = [beside({name: content}).truth_kind for name, content in files.items()]
    assert taken == ["tables", "txt", "html", "md"]
    assert beside({}, truth="TABLES").truth_kind == "tables"
    with pytest.raises(InputError, match=r"--truth: cannot take 'odt'; choose from md, html, txt"):
        beside({}, truth="odt")


def test_a_plain_markdown_file_counts_only_on_request(beside):
    with pytest.raises(InputError, match="--truth md"):
        beside({"a.md": MARKDOWN})
    assert beside({"a.txt": "Fares"}).truth_kind == "txt"
    assert beside({}, truth="md").truth_kind == "md"


def test_the_json_beside_any_truth_gives_its_tags(beside):
    files = {"a.gt.md": MARKDOWN, "a.truth.json": '{"tags": {"port": "north"}}'}
    assert beside(files).tags["port"] == "north"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tables.html", f"<p>Some words before</p>{TABLE}"),
        ("a.tables.csv", 'Ticket,Price\nSingle,"4,50"\n"Day, off-peak","7,00"'),
        ("a.tables.csv", 'Ticket, Price\n\nSingle, "4,50"\n,\n"Day,\noff-peak", "7,00"\n'),
        ("a.tables.csv", "\ufeffTicket;Price\r\nSingle;4,50\r\nDay, off-peak;7,00\r\n"),
        ("a.tables.csv", "sep=|\n" + ROWS.replace("\t", "|")),
        ("a.tables.csv", ROWS),
        ("a.tables.csv", f"Fares\t\n\t\n{ROWS}Source: the harbour office\n"),
    ],
)
def test_tables_alone_give_the_table_metrics_and_no_cer(beside, tmp_path, name, content):
    truth = beside({name: content}).truth
    score = pdfgauge.score(truth, f"Fares\n\n{ROWS}\nDogs travel free.")
    assert {name for name, value in score.metrics.items() if value is not None} == {
        "teds",
        "row_recall",
        "cell_recall",
    }
    assert (score.teds, score.cell_recall, score.findings) == (1, 1, [])
    write_truth(tmp_path / "stored.txt", truth, {})
    assert read_truth(tmp_path / "stored.txt")[0] == truth


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tables.html", "<p>Fares</p>", "holds no table"),
        ("a.tables.csv", ",,\n", "holds no table"),
        ("a.tables.csv", 'Ticket,Price\n"Single,4\nDay,7', "not valid CSV"),
        ("a.tables.csv", "1,5;2,5\n3,5;4,5", "its cells may be separated by ',' or ';'"),
        ("a.tables.csv", "a," * 1001 + "\nb,b" * 1000, "over the limit of 1,000,000"),
        ("a.gt.md", "F\0a\0", "holds NUL"),
    ],
    ids=lambda value: value[:20],
)
def test_a_truth_that_cannot_be_read_is_named_with_the_cause(beside, name, content, message):
    with pytest.raises(InputError, match=f"{name}: {message}"):
        beside({name: content})


def test_a_truth_in_html_is_no_document(own_corpus):
    folder = own_corpus("paper")
    for name in ("page.html", "page.gt.html", "page.gt.txt", "lost.tables.html"):
        (folder / name).write_text(HTML)
    found = [(entry.name, entry.truth_kind) for entry in load_corpus(folder).documents]
    assert found == [("paper", "txt"), ("page", "html")]


def test_score_reads_a_truth_by_its_ending(pdfgauge_command, tmp_path):
    (tmp_path / "truth.md").write_text(MARKDOWN)
    (tmp_path / "out.txt").write_text(f"Fares\n{ROWS}Dogs travel free.")
    assert pdfgauge_command("score", "truth.md", "out.txt").out.split()[:2] == ["cer", "0.0000"]
