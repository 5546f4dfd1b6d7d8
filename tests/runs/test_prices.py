import pytest

import pdfgauge
from pdfgauge.runs.prices import Price, parse_prices
from pdfgauge.runs.store import load_run


def test_a_price_is_for_pages_or_for_tokens():
    pages, tokens = parse_prices({"a": 0.002, "b": "in:0.15, OUT:0.60"}).values()
    assert pages.cost(3, 10, 10) == pytest.approx(0.006)
    assert tokens.cost(3, 2_000_000, 500_000) == pytest.approx(0.6)
    assert pages.cost(None, 10, 10) is None
    assert tokens.cost(3, None, None) is None


@pytest.mark.parametrize("value", ["", "-1", "nan", "inf", "1e308", "0,5", "in:1", "in:1,out:-2"])
def test_a_bad_price_is_refused(value):
    with pytest.raises(pdfgauge.InputError, match="write LABEL=USD_A_PAGE"):
        parse_prices({"a": value})


def test_the_price_of_an_unknown_label_is_refused(own_corpus, tmp_path):
    with pytest.raises(pdfgauge.InputError, match=r"--price a==1@b:c: no such .* from pypdf"):
        pdfgauge.run(own_corpus("a"), "pypdf", output=tmp_path / "run", prices={"a==1@b:c": 1})


def test_prices_are_stored_and_the_option_replaces_the_settings(
    own_corpus, pdfgauge_command, tmp_path
):
    settings = '[tool.pdfgauge]\nprices = { "dir:mine" = 0.5, absent = "in:1,out:2" }'
    (tmp_path / "pyproject.toml").write_text(settings)
    command = "run", own_corpus("a"), "-b", "dir:mine", "-b", "x=dir:mine", "-o", "run"
    for options, label, usd in [((), "dir:mine", 0.5), (("--price", "x=dir:mine=2"), "x", 2)]:
        done = pdfgauge_command(*command, *options)
        assert done.returncode == 0, done.err
        run = load_run(tmp_path / "run")
        assert run.backends[label].price == Price(per_page=usd)
        costs = run.scores.set_index("backend")["usd"].dropna().to_dict()
        assert costs == {label: usd * run.record.documents[0].pages}
