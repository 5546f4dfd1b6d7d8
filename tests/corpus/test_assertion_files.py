from dataclasses import replace
from pathlib import Path

import pytest

from pdfgauge.corpus.assertion_files import parse_assertions
from pdfgauge.corpus.assertions import Assertion
from pdfgauge.corpus.documents import load_corpus
from pdfgauge.corpus.truth import Truth
from pdfgauge.corpus.truth_files import read_truth, write_truth
from pdfgauge.errors import InputError

TOML = """
Present = "Total"
absent = ["Draft", {text = "3", last = 20, name = "page number"}]
order = ["first", "then"]

[cell]
text = "7"
under = "Qty"
beside = ["Wood", "oak"]
"""
ASSERTIONS = (
    Assertion("present", ("Total",)),
    Assertion("absent", ("Draft",)),
    Assertion("absent", ("3",), "page number", last=20),
    Assertion("order", ("first", "then")),
    Assertion("cell", ("7",), under=("Qty",), beside=("Wood", "oak")),
)


def test_a_single_item_may_stand_for_a_list():
    assert parse_assertions(TOML, Path()) == ASSERTIONS


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("# nothing\npresent = []", "holds no assertion"),
        ("present = Total", "not TOML"),
        ("present = Total", 'Example: present = ["Total due"'),
        ('[[order]]\nbefore = "a"\nafter = "b"', 'Example: order = [["Summary", "Results"]]'),
        ('cell = ["412", "2024", "Revenue"]', "cell 1: needs keys"),
        ('presnt = "a"', "unknown key 'presnt'; choose from present, absent, order, cell"),
        ('present = ["a", 900]', "present 2: `text` must be one text in quotes"),
        ('present = [["a", "b"]]', "present 1: `text` must be one text in quotes"),
        ('absent = " \\u200b"', "absent 1: `text` is empty"),
        ('absent = "...."', "count as layout"),
        ('present = "C:\\files"', "control character"),
        ('order = [["a"]]', "order 1: needs two texts"),
        ('[[cell]]\nunder = "a"', "cell 1: has no `text`"),
        ('[[cell]]\ntext = "a"\nunder = []', "`under` is empty"),
        ('[[cell]]\ntext = "a"\nabsent = "b"', "move that line above"),
        ('present = {text = "a", under = "b"}', "unknown key 'under'"),
        ('present = {text = "a", page = true}', "`page` must be a whole number"),
        ('present = {text = "a", ignore_case = "no"}', "true or false"),
        ('present = {text = "ab", max_edits = 2}', "over half the length"),
        ('present = "a"\nPRESENT = "b"', "twice"),
        pytest.param("present = " + "[" * 5000, "nested too deeply", id="nested"),
        pytest.param("present = [" + '"a",' * 10_001 + "]", "over the limit", id="many"),
    ],
)
def test_a_bad_file_gets_one_line(toml, cause):
    with pytest.raises(InputError, match=r"^a\.checks\.toml: [^\n]*$") as error:
        parse_assertions(toml, Path("a.checks.toml"))
    assert cause in str(error.value)


def test_assertions_join_another_truth_or_stand_alone(own_corpus):
    own_corpus("alone")
    folder = own_corpus("both")
    (folder / "alone.txt").unlink()
    (folder / "alone.checks.toml").write_text('present = "駅前の店"', "utf-8-sig")
    (folder / "both.CHECKS.toml").write_text(TOML, newline="\r\n")
    alone, both = load_corpus(folder).documents
    assert (alone.truth_kind, alone.truth.is_whole) == ("checks", False)
    assert (both.truth_kind, both.truth.is_whole) == ("txt", True)
    assert both.truth.assertions == ASSERTIONS
    assert alone.tags["script"] != both.tags["script"]


@pytest.mark.parametrize("truth", [Truth("Total\n"), Truth("", is_whole=False)])
def test_assertions_are_stored_and_hashed_without_their_names(truth, tmp_path):
    asserted = replace(truth, assertions=ASSERTIONS)
    write_truth(tmp_path / "a.txt", asserted, {})
    assert read_truth(tmp_path / "a.txt")[0] == asserted
    renamed = tuple(replace(assertion, name="new") for assertion in ASSERTIONS)
    assert replace(truth, assertions=renamed).sha256() == asserted.sha256()
    others = [replace(truth, assertions=changed) for changed in ((), ASSERTIONS[::-1])]
    assert asserted.sha256() not in [other.sha256() for other in others]


@pytest.mark.parametrize("kind", ["present", "absent", "order", "cell"])
def test_the_example_in_a_message_is_valid(kind):
    with pytest.raises(InputError) as error:
        parse_assertions(f"{kind} = 1", Path())
    example = str(error.value).partition("Example: ")[2]
    assert parse_assertions(example, Path())[0].kind == kind


def test_a_truth_without_letters_has_no_script(own_corpus):
    folder = own_corpus("a")
    for path in folder.glob("a.t*"):
        path.unlink()
    (folder / "a.checks.toml").write_text('present = "1,250.00"')
    assert load_corpus(folder).documents[0].tags["script"] == "unknown"
