import numpy as np
import pytest
from scipy.stats import permutation_test

from pdfgauge.compare.randomization import is_proven


@pytest.mark.parametrize("ties", [10, 1000])
def test_a_lead_on_five_texts_is_not_proven_and_one_on_six_is(ties):
    assert not is_proven(np.array([0.9] * 5 + [0.0] * ties))
    assert is_proven(np.array([0.9] * 6 + [0.0] * ties))


def test_neither_a_tie_nor_a_deficit_is_a_lead():
    assert not is_proven(np.full(30, 1e-15))
    assert not is_proven(np.full(30, -0.5))


@pytest.mark.parametrize("texts", [8, 18, 60, 300])
def test_of_two_equal_backends_one_is_proven_ahead_once_in_forty_times(texts):
    generator = np.random.default_rng(0)
    gaps = generator.beta(0.3, 2, (2000, texts)) * generator.choice([-1, 1], (2000, texts))
    assert np.mean([is_proven(row) for row in gaps]) == pytest.approx(0.025, abs=0.01)


def test_it_agrees_with_the_exact_test_of_scipy():
    verdicts = set()
    for gaps in np.random.default_rng(0).normal(0.6, 1, (40, 10)):
        exact = permutation_test([gaps], np.sum, permutation_type="samples", alternative="greater")
        if abs(exact.pvalue - 0.025) > 0.007:
            verdicts.add((is_proven(gaps), exact.pvalue < 0.025))
    assert verdicts == {(True, True), (False, False)}
