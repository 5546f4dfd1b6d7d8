"""Every notation of one document reads the same and scores perfectly."""

from random import Random

import pytest

import pdfgauge
from pdfgauge.corpus.truth import Truth, parse_truth
from pdfgauge.corpus.truth_files import read_truth, write_truth
from pdfgauge.scoring.output import Output

WORDS = [
    "harbour",
    "oak",
    "quay",
    "Gebühr",
    "ميناء",
    "سفينة",
    "港町",
    "灯台",
    "नाव",
    "7.50",
    "1990",
    "8%",
]
# Pieces of Markdown that need not make sense together.
PIECES = [
    *WORDS,
    *[
        "\n",
        "\n\n",
        "\n\n",
        " ",
        " ",
        "\t",
        "\f",
        "1. ",
        "\n1. ",
        "\n2) ",
        "\n- ",
        "\n  - ",
        "- [x] ",
    ],
    *[
        "\n# ",
        "\n> ",
        "\n```\n",
        "[^1]",
        "[^b]",
        "\n[^1]: ",
        "\n[^b]: ",
        "**",
        "-",
        "•",
        "1",
        "<br>",
    ],
    *["\n|a|b|\n|-|-|\n", "|", "<table><tr><td>", "<td colspan=2>", "<td rowspan=2>", "<tr><td>"],
    *["</table>", "<aside>", "</aside>", "<sup>2</sup>", "$x^2$", "<ALL>", "<li>", "<h2>"],
]


def random_document(random):
    def words(most):
        return " ".join(random.choices(WORDS, k=random.randint(1, most)))

    blocks = []
    for _ in range(random.randint(1, 3)):
        width = random.randint(2, 4)
        rows = [[words(2) for _ in range(width)] for _ in range(random.randint(2, 4))]
        for row in rows[1:]:
            row[random.randrange(width)] = ""
        blocks += [(random.randint(1, 3), words(3)), (0, words(12)), ("table", rows)]
    return blocks


def table_notations(rows):
    def html(rows, tag, attributes=""):
        cells = ("".join(f"<{tag}{attributes}>{text}</{tag}>" for text in row) for row in rows)
        return "".join(f"  <tr>{row}</tr>\n" for row in cells)

    pipes = [f"| {' | '.join(row)} |" for row in rows]
    rule = "|:-:" * len(rows[0]) + "|"
    head, foot = html(rows[:1], "th", ' style="color: red"'), html(rows[-1:], "td")
    return [
        "\n".join([pipes[0], rule, *pipes[1:]]),
        "\n".join(["| " * len(rows[0]) + "|", rule, *pipes]),
        "\n".join(map("\t".join, rows)),
        f"<table>\n{html(rows, 'td')}</table>",
        f"<TABLE border=1>{html(rows, 'TD').replace('</TD>', '')}</TABLE>",
        f"<table><thead>{head}</thead><tfoot>{foot}</tfoot>{html(rows[1:-1], 'td')}</table>",
    ]


def written(blocks, random):
    def notations(kind, content):
        if kind == "table":
            return table_notations(content)
        if not kind:
            return [content, f"<p>{content}</p>", f"**{content}**"]
        setext = [f"{content}\n{'=-'[kind - 1] * 3}"] if kind < 3 else []
        return [f"{'#' * kind} {content}", f"<h{kind}>{content}</h{kind}>", *setext]

    text = "\n\n".join(random.choice(notations(*block)) for block in blocks)
    for wrapper in ("---\nlang: en\n---\n{}", "```markdown\n{}\n```\n", "\ufeff{}"):
        text = wrapper.format(text) if random.random() < 0.3 else text
    return text.replace("\n", random.choice(["\n", "\r\n"]))


@pytest.mark.parametrize("seed", range(40))
def test_any_notation_of_a_document_reads_the_same_and_scores_perfectly(seed):
    random = Random(seed)
    blocks = random_document(random)
    truth, output = written(blocks, random), written(blocks, random)
    first, second = (Output.read(text, Truth(""), markdown=True) for text in (truth, output))
    assert first.text == second.text
    for structure in (first.structure, second.structure):
        headings = [(heading.level, heading.text) for heading in structure.headings]
        assert headings == blocks[::3]
        assert [[(c.row, c.column, c.text) for c in table.cells] for table in structure.tables] == [
            [
                (row, column, text)
                for row, texts in enumerate(rows)
                for column, text in enumerate(texts)
            ]
            for _, rows in blocks[2::3]
        ]
    score = pdfgauge.score(truth, output, truth_format="markdown", markdown=True)
    assert (score.cer, score.cer_strict, score.row_recall, score.findings) == (0, 0, 1, [])
    assert (score.teds, score.cell_recall, score.heading_f1) == (1, 1, 1)


def test_any_markdown_is_perfect_against_itself_and_its_truth_can_be_stored(tmp_path):
    for seed in range(300):
        random = Random(seed)
        markdown = "".join(random.choices(PIECES, k=random.randint(1, 25)))
        assert pdfgauge.cer(markdown, markdown, truth_format="markdown", markdown=True) == 0, (
            markdown
        )
        truth = parse_truth(markdown, "markdown")
        write_truth(tmp_path / "a.txt", truth, {})
        assert read_truth(tmp_path / "a.txt")[0] == truth, markdown
