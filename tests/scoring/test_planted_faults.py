from itertools import cycle, islice, product
from random import Random

from faults import WAYS
from samples import rewrap, texts_by_script

import pdfgauge


def trials(count, seed):
    """Every cause with every script, in turn."""
    random = Random(seed)
    for cause, script in islice(cycle(product(WAYS, texts_by_script())), count):
        truth = random.choice(texts_by_script()[script])
        way = random.choice(WAYS[cause])
        output = way(rewrap(truth, random, random.randrange(20, 50)), random)
        causes = pdfgauge.score(truth, output).causes
        yield cause, script, WAYS[cause].index(way), max(causes, key=causes.get)


def test_the_planted_fault_is_the_largest_cause():
    wrong = [trial for trial in trials(500, seed=1) if trial[0] != trial[-1]]
    assert len(wrong) <= 0.02 * 500, wrong
