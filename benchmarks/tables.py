"""The metrics of structure, for agreement and speed: .venv/bin/python benchmarks/tables.py"""

import resource
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[1] / "tests"))

import structure_faults as faults


def seconds(call, *arguments, repeat=1):
    """The least processor time of several calls."""
    times = []
    for _ in range(repeat):
        started = time.process_time()
        call(*arguments)
        times.append(time.process_time() - started)
    return min(times)


def agreement():
    gaps = []
    for seed in range(500):
        truth, output = faults.damaged_pair(Random(seed))
        ours = faults.score(faults.html(truth), faults.html(output)).teds
        gaps.append(ours - faults.reference_teds(truth, output))
    apart = {seed: round(gap, 3) for seed, gap in enumerate(gaps) if abs(gap) > 0.001}
    print(f"{len(gaps) - len(apart)} of {len(gaps)} pairs agree within 0.001. The others: {apart}")


def findings():
    trials = list(faults.planted_faults(Random(0), 1000))
    missed = Counter(kind for kind, _, named in trials if kind not in named)
    wrong = Counter((kind, *sorted(named - {kind})) for kind, _, named in trials if named - {kind})
    print(f"Of {len(trials)} faults, {sum(fell for _, fell, _ in trials)} lower their metric.")
    print(f"{missed.total()} are not named: {dict(missed)}")
    print(f"{wrong.total()} get another name, or a second one: {dict(wrong)}")


def damaged(table, random):
    """One misread cell in every third row, and rows lost and run together."""
    rows = [
        faults.misread([row, row], random)[1] if random.random() < 1 / 3 else row for row in table
    ]
    for _ in range(1 + len(table) // 100):
        rows = faults.rows_joined(faults.row_lost(rows, random), random)
    return rows


def speed():
    random = Random(0)
    for height, width in ((30, 8), (1000, 10), (10_000, 10)):
        truth = faults.random_table(random, "latin", height, width)
        output = damaged(truth, random)
        texts = faults.html(truth), faults.html(output)
        ours = seconds(faults.score, *texts, repeat=5 if height == 30 else 1)
        print(f"score of {height:,} x {width}: {ours:.3f} s")
        if height == 30:
            theirs = seconds(faults.reference_teds, truth, output, repeat=3)
            print(f"  table-recognition-metric: {theirs:.2f} s, {theirs / ours:.0f} times as long")
    tables = [faults.random_table(random, "latin", 5, 4) for _ in range(2000)]
    outputs = [faults.misread(table, random) for table in tables]
    texts = ["\n\n".join(map(faults.html, side)) for side in (tables, outputs)]
    print(f"score of {len(tables):,} tables of 5 x 4: {seconds(faults.score, *texts):.1f} s")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000} MB")


if __name__ == "__main__":
    for part in (agreement, findings, speed):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
