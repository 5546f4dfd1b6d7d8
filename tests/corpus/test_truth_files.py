import json

import pytest

from pdfgauge.corpus.truth import Truth, parse_truth
from pdfgauge.corpus.truth_files import read_truth, write_truth
from pdfgauge.errors import InputError

TEXT = "Fees\nBoat\tFee\nSkiff\t12\nPay at the quay.\n"
ROWS = [["Boat", "Fee"], ["Skiff", "12"]]


def read(folder, text=TEXT, **keys):
    (folder / "a.txt").write_text(text, newline="")
    (folder / "a.truth.json").write_text(json.dumps(keys))
    return read_truth(folder / "a.txt")[0]


@pytest.mark.parametrize(
    ("markdown", "keys"),
    [
        ("|a|b|\n|-|-|\n|c|d|", set()),
        ("<table><tr><td>a<td>b<tr><td>c<td>d</table>", {"tabs_are_exact"}),
        ("|a|b|\n|-|-|\n| |d|", {"tables"}),
        ("a\tb\nc\td\n\ne\tf\ng\th", {"tables"}),
        ("<table><tr><td rowspan=2>a<td colspan=2>b<br>c<tr><td>d<td></table>", {"tables"}),
        ("# A\n\n<aside>B</aside>", {"floating"}),
    ],
)
def test_a_truth_is_stored_with_only_what_its_text_cannot_say(tmp_path, markdown, keys):
    truth = parse_truth(markdown, "markdown")
    write_truth(tmp_path / "a.txt", truth, {"font": "Amiri"})
    assert read_truth(tmp_path / "a.txt") == (truth, {"font": "Amiri"})
    stored = json.loads((tmp_path / "a.truth.json").read_text())
    assert set(stored) - {"format", "tags", "optional", "headings"} == keys


def test_whitespace_does_not_matter_to_what_is_declared(tmp_path):
    text = TEXT.replace("\n", " \r\n\r\n")
    truth = read(tmp_path, text, floating=[{"text": "Pay at\nthe quay."}], tables=[{"rows": ROWS}])
    assert truth.floating == ("Pay at\nthe quay.",)
    assert [cell.text for cell in truth.structure.tables[0].cells] == [*ROWS[0], *ROWS[1]]


def test_tabs_still_give_the_tables_beside_declared_headings(tmp_path):
    truth = read(tmp_path, headings=[{"level": 1, "text": "Fees"}])
    assert truth.structure.tables == Truth(TEXT).structure.tables != ()


@pytest.mark.parametrize(
    ("text", "keys", "message"),
    [
        (TEXT, {"floating": [{"text": "Pay on board."}]}, "floating block 1 is not in a.txt"),
        (TEXT, {"floating": [{"text": " "}]}, "floating block 1 has no text"),
        (TEXT, {"headings": [{"text": "Fees"}, {"text": "Dues"}]}, "heading 2 is not in a.txt"),
        (TEXT.replace("12", "125"), {"tables": [{"rows": ROWS}]}, "table 1 differs from a.txt"),
        (TEXT.replace("12", "12\nYawl\t9"), {"tables": [{"rows": ROWS}]}, "lacks a row"),
        (TEXT, {"tables": [{"rows": [[{"text": "a", "colspan": 2}, "b"]]}]}, "write null there"),
        (TEXT, {"tables": [{"rows": [[{"text": "a", "rowspan": 10**12}]]}]}, "over the limit"),
    ],
)
def test_a_declaration_that_does_not_fit_the_text_is_refused(tmp_path, text, keys, message):
    with pytest.raises(InputError, match=rf"a\.truth\.json: .*{message}"):
        read(tmp_path, text, **keys)


def test_the_hash_covers_only_what_is_declared(tmp_path):
    assert read(tmp_path, headings=[], floating=[]).sha256() == Truth(TEXT).sha256()
    declarations = [
        {},
        {"floating": [{"text": "Fees"}]},
        {"headings": [{"level": 1, "text": "Fees"}]},
        {"headings": [{"level": 2, "text": "Fees"}]},
        {"tables": [{"rows": [["", *row] for row in ROWS]}]},
        {"tables": []},
    ]
    assert len({read(tmp_path, **keys).sha256() for keys in declarations}) == len(declarations)
