import unicodedata
from random import Random

import pytest
from samples import all_texts, is_prose, rewrap, texts_by_script

import pdfgauge


def prose(text):
    return [line for line in text.splitlines() if "\t" not in line]


def wrapped_lines(paragraphs, random, width=30):
    return rewrap("\n".join(paragraphs), random, width, hyphens=("-\n",)).splitlines()


def with_errors(text, random, rate):
    return "".join("#" if part.isalpha() and random.random() < rate else part for part in text)


def kinds(score):
    return [finding.kind for finding in score.findings]


def assert_only_order(score, text):
    # Greedy matching may misplace a few characters of a genre: a heading is also in the contents.
    assert score.cer_unordered <= (0 if is_prose(text) else 0.002), text[:20]
    assert score.lost_characters == 0, text[:20]


def test_shuffled_paragraphs_cost_only_order():
    random = Random(0)
    for text in all_texts():
        paragraphs = prose(text)
        moved = random.sample(paragraphs, len(paragraphs))
        score = pdfgauge.score("\n".join(paragraphs), "\n".join(wrapped_lines(moved, random)))
        assert_only_order(score, text)


def test_shuffled_lines_cost_only_order():
    random = Random(1)
    for text in all_texts():
        lines = wrapped_lines(prose(text), random)
        score = pdfgauge.score("\n".join(prose(text)), "\n".join(random.sample(lines, len(lines))))
        assert score.cer > 0.2
        assert_only_order(score, text)


def test_columns_read_straight_across_cost_only_order():
    random = Random(2)
    for text in texts_by_script()["latin"]:
        lines = rewrap("\n".join(prose(text)), random, 35).splitlines()
        left, right = lines[: len(lines) // 2], lines[len(lines) // 2 :]
        across = [f"{first} {second}" for first, second in zip([*left, ""], right, strict=False)]
        score = pdfgauge.score("\n".join(prose(text)), "\n".join(across))
        # What is left are the last words of paragraphs, too short to be a line.
        assert score.cer_unordered < score.cer / 20


def test_misread_letters_stay_errors_in_any_order():
    random = Random(3)
    for text in all_texts():
        # A misread label is too short to move.
        lines = [line for line in prose(text) if is_prose(text) or len(line.replace(" ", "")) >= 12]
        truth = "\n".join(lines)
        misread = with_errors(truth, random, 0.02).splitlines()
        in_order = pdfgauge.score(truth, "\n".join(misread))
        moved = pdfgauge.score(truth, "\n".join(reversed(misread)))
        assert in_order.cer_unordered == in_order.cer
        assert in_order.cer <= moved.cer_unordered < in_order.cer + 0.05, text[:20]
        assert in_order.lost_characters == 0
        # A misread line of the contents may take the place of its heading, or the reverse.
        assert moved.lost_characters <= (0 if is_prose(text) else 0.01 * len(truth)), text[:20]


@pytest.mark.parametrize("script", ["latin", "arabic", "hebrew"])
@pytest.mark.parametrize("separator", [" ", "\n"])
def test_reversed_words_are_not_mere_order(script, separator):
    for text in texts_by_script()[script]:
        output = "\n".join(separator.join(line.split()[::-1]) for line in prose(text))
        score = pdfgauge.score("\n".join(prose(text)), output)
        assert score.cer_unordered > 0.8 * score.cer


def test_a_sign_moves_with_its_line():
    lines = ["-5 degrees were measured at dawn", "The balance came to 900.00-", "Stock"]
    assert pdfgauge.score("\n".join(lines), "\n".join(lines[::-1])).cer_unordered == 0


def test_a_table_with_one_cell_on_each_line_moves_as_a_block():
    rows, text = "oak\t7\t15\nash\t4\t12\nelm\t9\t31", "Prices rise in the first week of May."
    output = "\n".join([text, *rows.split()])
    assert pdfgauge.score(f"{rows}\n{text}", output).cer_unordered == 0


@pytest.mark.parametrize("script", ["latin", "arabic", "japanese", "thai"])
def test_a_lost_page_counts_the_same_however_long_the_document(script):
    random = Random(4)
    lines = [line for text in texts_by_script()[script] for line in prose(text)]
    last = max(lines, key=len)[:60]
    others = [line for line in lines if last not in line]
    counts = set()
    for length in (2, 40):
        pages = ["\n".join(random.choices(others, k=8)) for _ in range(length)]
        score = pdfgauge.score("\f".join([*pages, last]), "\f".join(pages))
        assert kinds(score) == ["page-missing"]
        counts.add(score.lost_characters)
    assert len(counts) == 1
    assert counts.pop() > 40


def test_a_lost_copy_of_repeated_text_counts():
    page = "The same terms apply to every berth in the harbour.\n" * 5
    score = pdfgauge.score(page * 41, "\f".join([page] * 40))
    assert score.lost_characters == len("".join(page.split()))
    assert kinds(score) == ["page-missing"]


def test_a_page_of_unmapped_glyphs_is_lost_but_not_called_missing():
    first, second = texts_by_script()["latin"][:2]
    score = pdfgauge.score(first + second, first + "\f" + "\ufffd" * len(second))
    assert score.lost_characters > len(second) / 2
    assert "page-missing" not in kinds(score)


def test_cells_read_down_their_columns_are_not_lost():
    rows = [[f"r{row}", str(row * 37), str(row * 911)] for row in range(20)]
    down = "\n".join(cell for column in zip(*rows, strict=True) for cell in column)
    score = pdfgauge.score("\n".join(map("\t".join, rows)), down)
    assert score.lost_characters == 0
    assert score.cer_unordered > 0.3


def test_decomposed_letters_match_their_places():
    paragraphs = prose(texts_by_script()["korean"][0])
    output = unicodedata.normalize("NFD", "\n".join(reversed(paragraphs)))
    score = pdfgauge.score("\n".join(paragraphs), output)
    assert (score.cer_unordered, score.lost_characters) == (0, 0)


def test_misread_characters_elsewhere_do_not_stand_in_for_a_lost_line():
    lost = "桟橋の売店は夕方に閉まります"
    lines = [f"第{day}日の便は晴天なら予定どおり港を出て島へ向かいます" for day in range(len(lost))]
    misread = [line.replace("予", stray) for line, stray in zip(lines, lost, strict=True)]
    score = pdfgauge.score("\n".join([*lines, lost]), "\n".join(misread))
    assert score.lost_characters == len(lost)


def test_short_japanese_lines_in_the_wrong_order_are_not_called_vertical_text():
    lines = ["乗船", "運賃", "時刻表", "お願い"]
    assert kinds(pdfgauge.score("\n".join(lines), "\n".join(reversed(lines)))) == ["out-of-order"]
