import subprocess
import sys

import pytest

from pdfgauge.corpus.truth import OptionalPart, parse_truth
from pdfgauge.formats.markdown import parse_markdown, plain_text


def test_headings_keep_their_levels_and_list_items_their_markers():
    markdown = "# Tides\n\nThe **high** tide.\n\n3) Moor\n   - gently\n\n### Notes\n\n    code\n"
    blocks = parse_markdown(markdown).blocks
    assert [(block.role, block.level, block.marker, block.text) for block in blocks] == [
        ("heading", 1, "", "Tides"),
        ("paragraph", 0, "", "The high tide."),
        ("list-item", 0, "3)", "Moor"),
        ("list-item", 0, "•", "gently"),
        ("heading", 3, "", "Notes"),
        ("paragraph", 0, "", "code"),
    ]


def test_a_table_keeps_its_empty_cells():
    table, after = parse_markdown("| | Low |\n|-|-|\n| Mon |\n\nAfter").blocks
    cells = [(cell.row, cell.column, cell.text) for cell in table.cells]
    assert cells == [(0, 0, ""), (0, 1, "Low"), (1, 0, "Mon"), (1, 1, "")]
    assert (table.role, after.text) == ("table", "After")


@pytest.mark.parametrize(
    ("markdown", "truth", "text"),
    [
        ("- - a\n-\n- b", "● x", "● ● a\n● \n● b\n"),
        ("- a", "", "a\n"),
        ("a\fb", "", "a\n\fb\n"),
        ("| | |\n|-|-|\n| a<br>b | |", "", "a\nb\t\t\n"),
        ("<div>a &amp; <b>b</b></div>\n\n![logo](x.png)", "", "a & b\n"),
    ],
)
def test_plain_text_is_what_a_reader_sees(markdown, truth, text):
    assert plain_text(markdown, truth) == text


@pytest.mark.parametrize(
    "text",
    [
        "<ALL>",
        "a<b and c>d",
        "Write to <name@example.org> or <address>",
        "<Table of fees>",
        "<title> and <script> stay, with all after them",
        "An <!-- unclosed comment",
        "From $5 to $8, or $5-$8, or 5$/10$",
        "Set $HOME/$USER",
        "Pay $5 for the x^2 key and US$ 4",
        "Match [^a-z] here",
        r"$\begin{cases} x \end{cases}$",
        "$x^{2$",
    ],
)
def test_text_that_only_looks_like_markup_stays(text):
    assert plain_text(text, text) == f"{text}\n"


def test_an_unknown_tag_does_not_stop_markdown_and_stays_inside_html():
    assert (
        plain_text("<ALL>\n**a**\n\n<div><b>b</b> <c@d.org></div>", "") == "<ALL>\na\nb <c@d.org>\n"
    )


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        (r"$9 \mathrm{~km}^{3}$ and $40 \%$", "9 km³ and 40%"),
        (r"\(\text{CO}_2\) at $20^{\circ}\mathrm{C}$", "CO₂ at 20°C"),
        (r"$ \alpha \leq 0.05 $, $n=5$, $\varOmega$", "α ≤ 0.05, n=5, Ω"),
        (r"$$3\times 10^{-4}$$ $\frac{1}{2}$ $a*b*c_i$", "3×10⁻⁴ 1/2 a*b*ci"),
        (r"$^{1}$Institute, $\$5$", "¹Institute, $5"),
        (r"\(a\) and \(see below\)", "(a) and (see below)"),
        (r"f(x) for \(x\)", "f(x) for x"),
        ("- [ ] sail\n- [x] moor", "□ sail\n[x] moor"),
        ("1. a\n1. b\n1. c\n7. d", "1. a\n2. b\n3. c\n7. d"),
        (
            "Ebb[^1] tide[^x]\n\n[^1]: 干潮\n[^x]: Two\n[^7]: Uncited",
            "Ebb¹ tide²\n¹ 干潮\n² Two\n7 Uncited",
        ),
    ],
)
def test_notation_is_spelled_as_the_truth_spells_it(markdown, text):
    assert plain_text(markdown, text) == f"{text}\n"


def test_notes_float_and_their_marks_are_optional():
    truth = parse_truth(
        "In 1990[^1] it sank.\n\n[^1]: 脚注\n[^2]: Uncited\n\n    and long.", "markdown"
    )
    assert truth.text == "In 1990 it sank.\n脚注\nUncited\nand long.\n"
    assert truth.floating == ("脚注", "Uncited\nand long.")
    assert truth.optional == (OptionalPart("note-mark", "1", 2), OptionalPart("note-mark", "2"))


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("---\nlang: en\ntags:\n  - a\n---\n# A\f---\nlang: en\n---\nB", "A\n\fB\n"),
        ("---\nReal text\n\n---\nB", "Real text\nB\n"),
        ("---\nNote: keep dry\n---\nB", "Note: keep dry\nB\n"),
        ("```markdown\n# A\n```\n\f```\n# B\n```", "A\n\fB\n"),
        ("```md\n# A\n```\n\n```md\n# B\n```", "A\nB\n"),
        ("```markdown\n# A\f# B\n```", "A\n\fB\n"),
        ("```markdown\n# A, cut off", "A, cut off\n"),
        ("```markdown\n# A\n```\n# code\n```\n```", "A\n# code\n"),
        ("```python\n# code\n```", "# code\n"),
        ("```\n# one\n```\nand\n```\n# two\n```", "# one\nand\n# two\n"),
        ("A\f```\n# code\n```", "A\n\f# code\n"),
        ("```markdown\n# sample\n```\nAfter", "# sample\nAfter\n"),
    ],
)
def test_wrappers_are_notation_but_content_is_not(markdown, text):
    assert plain_text(markdown, "") == text


def test_cells_beyond_the_head_are_kept():
    assert plain_text("|a|b|\n|-|-|\n|c|d\\|e|f| |", "") == "a\tb\t\t\nc\td|e\tf\t\n"


@pytest.mark.parametrize("gap", ["\f", "\n\f\n", "\n\n"])
def test_a_page_break_or_blank_line_does_not_break_an_html_table(gap):
    markdown = (
        f"<table>\n    <tr><td>a</td></tr>{gap}    <tr><td>b{gap}c</td></tr>\n</table>\n\nAfter"
    )
    document = parse_markdown(markdown)
    assert [[cell.text for cell in block.cells] for block in document.blocks] == [["a", "b\nc"], []]
    assert len(document.pages) == 1 + markdown.count("\f")


def test_a_header_stays_in_an_output():
    assert plain_text("<header>Port</header>\n\nA", "") == "Port\nA\n"


def test_plain_text_is_scored_without_the_parsers():
    code = (
        "import sys, pdfgauge; pdfgauge.score('a\\tb\\nc\\td', 'a b'); "
        "print({'markdown_it', 'selectolax'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("marker", ["> ", "- ", "> 1. "])
def test_absurd_nesting_loses_no_text(marker):
    assert plain_text(f"{marker * 500}deep\n\nAfter", "").endswith("deep\nAfter\n")


@pytest.mark.parametrize("truth", ["Note: keep dry\nB\n", "B\n"])
def test_front_matter_with_a_capital_is_text_only_if_the_truth_has_its_key(truth):
    assert plain_text("---\nNote: keep dry\n---\nB", truth) == truth


@pytest.mark.parametrize("markdown", ["$p<0.05$", "$p < 0.05$"])
@pytest.mark.parametrize("truth", ["p<0.05\n", "p < 0.05\n"])
def test_an_operator_in_tex_is_spaced_as_in_the_truth(markdown, truth):
    assert plain_text(markdown, truth) == truth
