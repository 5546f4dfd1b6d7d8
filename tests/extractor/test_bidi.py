import pytest
from bidi import get_display
from bidi.algorithm import get_display as get_mirrored_display
from hypothesis import given
from hypothesis import strategies as st

from pdfgauge.extractor.layout.bidi import logical_order

TERMS = ["15", "٢٠٢٤", "18%", "3.75", "1,250", "2024-03-15", "12/5", "9:30", "GPS", "Web Server 2"]
TERMS += ["a.b@example.org", "(GPS)", "(45)", "COVID-19"]
WORDS = {"ar": ["وصل", "القطار", "مبكرا،", "(تقريبا)", "اليوم."], "he": ["שלום", "(בערך)", "היום."]}


@pytest.mark.parametrize("display", [get_display, get_mirrored_display])
@pytest.mark.parametrize("language", WORDS)
@given(data=st.data())
def test_it_undoes_another_librarys_reordering(language, display, data):
    words = st.sampled_from(WORDS[language])
    phrases = data.draw(st.lists(st.tuples(words, st.sampled_from(TERMS + WORDS[language]))))
    text = " ".join([*(word for phrase in phrases for word in phrase), data.draw(words)])
    assert logical_order(list(display(text, base_dir="R")), right_to_left=True) == text


@pytest.mark.parametrize("text", ["One وصل 15 قطارا two.", "Say שלום עולם, then go (now)."])
def test_right_to_left_words_in_a_left_to_right_line(text):
    assert logical_order(list(get_display(text, base_dir="L")), right_to_left=False) == text
