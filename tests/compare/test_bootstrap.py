import numpy as np
import pytest

from pdfgauge.compare.bootstrap import MAX_RESAMPLED_SOURCES, intervals_of, sums_by_source


def interval_of(errors):
    """The interval of errors that come in pairs of one text."""
    texts = [str(number // 2) for number in range(len(errors))]
    return intervals_of(*sums_by_source({"a": errors}, texts))["a"]


def test_one_more_text_than_the_bootstrap_takes_gives_nearly_the_same_interval():
    errors = np.random.default_rng(0).beta(0.3, 2, MAX_RESAMPLED_SOURCES + 1).repeat(2)
    low, high = interval_of(errors[:-2])
    assert interval_of(errors) == pytest.approx((low, high), abs=0.08 * (high - low))


def test_a_rare_failure_among_many_texts_gives_no_error_below_zero():
    low, high = interval_of(np.array([1.0] + [0.0] * 999))
    assert low == 0 < 0.001 < high
