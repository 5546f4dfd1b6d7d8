"""What the gate makes of damage to tables, pages and order, and of garbage, by its defaults."""

import random
import re
import string
from itertools import product

import pytest

import pdfgauge
from pdfgauge.compare.baseline import Baseline
from pdfgauge.compare.gate import judge
from pdfgauge.compare.policy import Policy
from pdfgauge.report.gate_text import as_markdown, for_terminal
from pdfgauge.report.regressions import Describer

SEEDED = random.Random(0)
WORDS = ["".join(parts) for parts in product(["ba", "ke", "mi", "no", "ru", "sta", "l"], repeat=4)]
PAGES = [
    "\n".join(" ".join(SEEDED.choices(WORDS, k=9)) + "." for _ in range(30)) for _ in range(39)
]
ROWS = [
    ["Date", "Item", "Debit", "Credit", "Balance"],
    ["3 May", "Rent", "$900.00", "", "-$796.50"],
    ["7 May", "Salary", "", "$2,100.00", "$1,303.50"],
    ["9 May", "Groceries", "$64.20", "", "$1,239.30"],
    ["12 May", "Refund", "", "$18.00", "$1,257.30"],
]
LAST_PAGE = "Signed for the harbour office by its treasurer, who has checked these accounts."


def statement(rows=ROWS, between_rows="\n", end=(LAST_PAGE,)):
    return "\n\f".join([between_rows.join(map("\t".join, rows)), *PAGES, *end]) + "\n"


def garbage(length, seed):
    return "".join(random.Random(seed).choices(string.punctuation, k=length))


TRUTH = statement()
SWAPPED = [
    ROWS[0],
    *([date, item, credit, debit, rest] for date, item, debit, credit, rest in ROWS[1:]),
]
PAGE = PAGES[0]
SHUFFLED = "\n".join(reversed(PAGE.splitlines()))


@pytest.fixture
def store(own_corpus, tmp_path):
    """Store a run of documents whose outputs are given by name. None makes the extraction fail."""
    (outputs := tmp_path / "outputs").mkdir()

    def run(truth, **texts):
        for name, output in texts.items():
            (own_corpus(name) / f"{name}.txt").write_text(truth)
            (outputs / f"{name}.txt").unlink(missing_ok=True)
            if output is not None:
                (outputs / f"{name}.txt").write_text(output)
        backend = f"tool=dir:{outputs}"
        return pdfgauge.run(tmp_path / "mine", backend, output=tmp_path / "run", jobs=1)

    return run


def test_damage_that_cer_hides_fails_the_gate(pdfgauge_command, store, tmp_path):
    damaged = {
        "swapped": (statement(SWAPPED), "cell_recall"),
        "flattened": (statement(between_rows=" ").replace("\t", " "), "teds"),
        "unsigned": (TRUTH.replace("-$796.50", "$796.50"), "value_recall"),
        "shortened": (statement(end=()), "lost_characters"),
    }
    gate = ("gate", "run", "--baseline", "baseline.json")
    store(TRUTH, **dict.fromkeys([*damaged, "sound"], TRUTH))
    assert pdfgauge_command(*gate, "--accept").returncode == 0
    for name, (output, _) in damaged.items():
        (tmp_path / f"outputs/{name}.txt").write_text(output)
    assert pdfgauge_command("run", "mine", "-b", "tool=dir:outputs", "-o", "run").returncode == 0

    done = pdfgauge_command(*gate)
    assert (done.returncode, done.out.splitlines()[-1]) == (1, "FAILED: 4 worse, 1 unchanged")
    told = dict(re.findall(r"(?s)WORSE: tool on (\w+)\n(.*?)Reproduce", done.out))
    for name, (_, metric) in damaged.items():
        assert metric in told[name]
        assert not re.search(r"\bcer\b", told[name])
    assert "a page or a passage was lost" in told["shortened"]
    assert "A page is missing" in told["shortened"]
    assert "Cause: A table's values are under the wrong head" in told["swapped"]
    assert not re.search("Rent|796|treasurer", done.out)


def test_a_change_of_garbage_passes(pdfgauge_command, store):
    truth = PAGE[:1000].strip().ljust(1000, "a")
    gate = ("gate", "run", "--baseline", "baseline.json")
    store(truth, a=truth[:2])
    pdfgauge_command(*gate, "--accept")
    store(truth, a="#" * 1042)
    done = pdfgauge_command(*gate)
    assert (done.returncode, done.out.splitlines()[-1]) == (0, "PASSED: 1 still unreadable")
    assert "cer 0.9980 → 1.0420" in done.out
    assert pdfgauge_command(*gate, "--ceiling", "cer=1").returncode == 1


def test_only_what_was_unreadable_cannot_get_worse(store):
    junk = garbage(len(PAGE), seed=1)
    cases = {
        "garbage": (junk, junk + garbage(500, seed=2), "still unreadable"),
        "failing": (junk, None, "newly failing"),
        "repaired": (junk, PAGE + garbage(500, seed=2), "better"),
        "spoilt": (PAGE, junk, "worse"),
        "shuffled": (SHUFFLED, junk, "worse"),
        "buried": (PAGE + junk + junk, junk + junk, "worse"),
        "fragment": (PAGE[: len(PAGE) // 6], "", "worse"),
        "reordered": (SHUFFLED.replace("ke", "ka", 9), PAGE.replace("ke", "ka", 9), "better"),
        "reordered-and-cut": (SHUFFLED, PAGE[: len(PAGE) // 2], "worse"),
    }
    baseline = Baseline.of(store(PAGE, **{name: case[0] for name, case in cases.items()}))
    run = store(PAGE, **{name: case[1] for name, case in cases.items()})
    verdicts = judge(run, baseline, Policy.from_settings()).verdicts
    states = {verdict.document: verdict.state for verdict in verdicts}
    assert states == {name: case[2] for name, case in cases.items()}


def test_the_summary_starts_with_the_means_and_then_the_worst(store):
    truth = "\n\f".join(PAGES[:10])
    before = {"cut": truth, "misread": truth, "tripled": truth * 3}
    after = {
        "cut": "\n\f".join(PAGES[:9]),
        "misread": truth.replace("a", "o").replace("e", "i"),
        "tripled": truth * 4,
    }
    baseline = Baseline.of(earlier := store(truth, **before))
    run = store(truth, **after, new="")
    outcome = judge(run, baseline, Policy.from_settings())
    assert [verdict.document for verdict in outcome.regressions] == ["misread", "cut", "tripled"]

    compared = run.scores[run.scores.document != "new"]
    old, new = (scores.cer.clip(upper=1).mean() for scores in (earlier.scores, compared))
    row = rf"tool +cer +3 +{old:.4f} +{new:.4f} +\+{new - old:.4f} +worse\n"
    describe = Describer(run, include_content=False)
    assert re.match(rf"Means.*\n.*\n.*\n{row}", for_terminal(outcome, describe))
    assert re.search(rf"(?s)FAILED.*{row}.*misread", as_markdown(outcome, describe))
