"""What counts as a change, and how changes are weighed against a given OCR reference."""

import pytest

from pdfgauge.check.ocr_reference import OcrReference
from pdfgauge.diff.changes import changes_between, lost_structure
from pdfgauge.diff.verdicts import State
from pdfgauge.diff.weighing import WeighedChange, likeliest_pages, next_pages, state_of

PAGE = (
    "The first office of the river board opened in the spring, and its five officers measured "
    "the flood at every bridge.\nThey found 1250 damaged fields and a balance of -480 pounds."
)
PLAIN, MARKDOWN = (False, False), (True, True)
TABLE = "| Town | Fields |\n|---|---|\n| Ashby | 12 |"


def kinds(old, new, is_markdown=PLAIN):
    return [change.kind for change in changes_between([old], [new], 1, is_markdown)]


def weighed(old, new, seen=(), is_ocr=False):
    """Return the changes of the pages, of which OCR has read those in `seen`."""
    changes = changes_between(["\f".join(old)], ["\f".join(new)], len(old), PLAIN)
    items = [WeighedChange(change, [change.page], is_ocr) for change in changes]
    for item, text in zip(items, seen, strict=False):
        item.add_reference(item.change.page, OcrReference("en", 0.95, text, text))
    return items


@pytest.mark.parametrize(
    ("old", "new", "is_markdown"),
    [
        ("one two\nthree", " one   two three\r\n\n", PLAIN),
        ("a hyphen-\nated word", "a hyphenated\nword", PLAIN),
        ("山あいの\n図書館", "山あ\nいの図書館", PLAIN),
        ("Contents . . . . . 3", "Contents 3", PLAIN),
        ("Title\nsome bold text", "# Title\n\nsome **bold** text", (False, True)),
        ("# Title\n\n- one\n- two", "## Title\n\n* one\n* two", MARKDOWN),
    ],
)
def test_layout_and_notation_are_no_change(old, new, is_markdown):
    assert kinds(old, new, is_markdown) == kinds(new, old, is_markdown[::-1]) == []


def test_each_kind_of_change_is_told():
    assert kinds("the office", "the oﬃce") == kinds("山あいの", "山\nあ\nい\nの") == ["forms"]
    assert kinds("1250 48", "125048") == ["spacing"]
    assert kinds("one two", "two one") == ["order"]
    assert kinds("one two", "one") == ["less text"]
    assert kinds(TABLE, "Town Fields\n\nAshby 12", MARKDOWN) == ["structure"]


@pytest.mark.parametrize(
    "damaged",
    [
        PAGE.replace("of the river board", "oftheriverboard"),
        PAGE.replace("1250", "1230"),
        PAGE.replace("-480", "480"),
        PAGE.replace("ffi", "ﬃ").replace("fi", "ﬁ"),
        PAGE.partition("\n")[0],
        f"{PAGE}\n{PAGE}",
        " ".join(reversed(PAGE.split())),
        "",
    ],
)
def test_damage_is_worse_and_its_reverse_is_better(damaged):
    assert state_of(weighed([PAGE], [damaged], [PAGE])) is State.WORSE
    assert state_of(weighed([damaged], [PAGE], [PAGE])) is State.BETTER


def test_what_ocr_does_not_see_is_unsure():
    longer = f"{PAGE}\nPrinted by Hale and Sons, Leeds"
    assert state_of(weighed([PAGE], [longer], [PAGE])) is State.UNSURE
    assert state_of(weighed([longer], [PAGE], [PAGE])) is State.UNSURE


def test_ocr_judges_only_gross_differences_between_ocr_outputs():
    assert state_of(weighed([PAGE], [PAGE.replace("1250", "1230")], [PAGE], True)) is State.UNSURE
    assert state_of(weighed([PAGE], [PAGE[:20]], [PAGE], True)) is State.WORSE


def test_without_ocr_a_lost_page_is_worse_even_if_it_had_symptoms():
    assert state_of(weighed([PAGE.replace("fi", "ﬁ")], [""])) is State.WORSE


def test_lost_text_is_not_also_blamed_on_order_or_on_symptoms():
    ligatures = PAGE.replace("fi", "ﬁ")
    (item,) = weighed([f"{ligatures} The end came soon."], [ligatures], [PAGE])
    assert not any([item.by_order, *item.symptoms.values()])


def test_neither_mended_ligatures_nor_other_pages_hide_damage():
    wrong = PAGE.replace("1250", "1230")
    assert state_of(weighed([PAGE.replace("fi", "ﬁ")], [wrong], [PAGE])) is State.WORSE
    assert state_of(weighed(["", PAGE], [PAGE, wrong], [PAGE, PAGE])) is State.UNSURE


def test_a_small_gain_beside_an_order_that_cannot_be_judged_is_unsure():
    swapped = "\n".join(reversed(PAGE.split("\n")))
    assert state_of(weighed([PAGE.replace("fi", "ﬁ")], [swapped], [PAGE])) is State.UNSURE


def test_only_the_pages_that_the_verdict_needs_are_read():
    glued, slightly = PAGE.replace(" ", ""), PAGE.replace("the flood", "theflood")
    old, new = [PAGE] * 5, [PAGE, slightly, glued, PAGE[:40], PAGE.replace("fi", "ﬁ")]
    items = weighed(old, new)
    wanted = next_pages(items, 3)
    assert sorted(page for _, page in wanted) == [2, 3]
    for item, page in wanted:
        item.add_reference(page, OcrReference("en", 0.95, PAGE, PAGE))
    assert next_pages(items, 3) == []


def test_a_change_in_an_output_without_pages_is_found_by_the_text_layer():
    pages = ["Nothing else happened.", PAGE, "The end."]
    whole = "\n".join(pages)
    for edit in (("1250", "1230"), ("river board", "board river")):
        (change,) = changes_between([whole], [whole.replace(*edit)], 3, PLAIN)
        assert (change.page, likeliest_pages(change, pages)) == (None, [1])


def test_a_page_on_which_some_attempts_agree_is_no_change():
    assert not changes_between(["a b\fc d", "b a\fd c"], ["b a\fc d"], 2, PLAIN)


def test_a_page_break_that_moves_is_no_change():
    assert not changes_between(["one two\fthree four"], ["one two three\ffour"], 2, PLAIN)


def test_only_the_loss_of_all_of_several_headings_or_tables_counts():
    tables, headings, plain = f"{TABLE}\n\n" * 3, "# Town\n\n" * 3, "Town"
    assert lost_structure([headings + tables], [plain]) == ["headings", "tables"]
    for old, new in [(plain, tables), (TABLE, plain), (tables, TABLE), (tables, headings)]:
        assert lost_structure([old], [new]) == []
    assert lost_structure([tables], [plain, tables]) == []


def test_mended_text_beside_a_lost_table_is_not_better():
    old, new = f"{PAGE.replace('fi', 'ﬁ')}\n\n{TABLE}", f"{PAGE}\n\nTown Fields\n\nAshby 12"
    (change,) = changes_between([old], [new], 1, MARKDOWN)
    assert state_of([WeighedChange(change, [0], False)]) is State.UNSURE
