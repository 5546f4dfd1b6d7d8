import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import all_texts

from pdfgauge import clean
from pdfgauge.text.cleanup import clean_pieces
from pdfgauge.text.scripts import language_of, script_of


@pytest.mark.parametrize(
    ("dirty", "cleaned"),
    [
        ("\ufeff\u202bנמל\u200b\u202c", "נמל"),
        ("قـــلـم", "قلم"),
        ("ﺳﻼﻡ ﬂour", "سلام flour"),
        ("⻄⽇⻘", "西日青"),
        ("︵雨︶", "（雨）"),
        ("har\ufffebour", "har-\nbour"),
        ("\n\n a   b \r\n\r\n\r\n\r\nc\n\n", "a b\n\nc\n"),
        (
            "題名\n" + "\n".join("港を出た船は北へ進む。") + "\n次の行",
            "題名\n港を出た船は北へ進む。\n次の行",
        ),
    ],
)
def test_clean_repairs(dirty, cleaned):
    assert clean(dirty) == cleaned


@pytest.mark.parametrize(
    "text",
    [
        "خانه\u200cها قَلَم ١٢ ۱۲",
        "١٤٤٦ هـ الـAPI",
        "ＡＢＣ　ｶﾅ m² ½ “Case”",
        "a\t\tb\fnext page",
        "\n".join("月火水木金土日"),
        "\n".join("男女男男女男女女"),
        "٥٠ ﷼",
        "\n".join("123456789"),
        "\n".join("ABCDEFGHIJ"),
    ],
)
def test_clean_keeps(text):
    assert clean(text) == text


def test_clean_leaves_every_corpus_text_alone():
    assert [clean(text) for text in all_texts()] == all_texts()


def test_full_nfkc_on_request():
    assert clean("ＡＢＣ m²", nfkc=True) == "ABC m2"


@pytest.mark.parametrize(
    ("text", "script", "language"),
    [
        ("وصلت السفينة GPS", "arabic", "ar"),
        ("کشتی به بندر رسید", "arabic", "fa"),
        ("船は港に着いた", "japanese", "ja"),
        ("在庫は次の通り。" + "部品 120円 " * 30, "japanese", "ja"),
        ("轮船抵达码头", "chinese", "zh-Hans"),
        ("輪船抵達碼頭", "chinese", "zh-Hant"),
        ("ጀልባው ደረሰ", "other", None),
        ("12", "latin", "en"),
    ],
)
def test_script_and_language(text, script, language):
    assert (script_of(text), language_of(text)) == (script, language)


_TRICKY = [
    *"ab 日本港町の\n\n\r\f-ﻻـب\u200b\ufffe\u0301ﬁ\u1100\u1161ｶﾞ",
    "ab",
    "ab\n",
    "\n".join("日本港町の海山川"),
]


@given(st.lists(st.lists(st.sampled_from(_TRICKY)).map("".join)), st.booleans())
@settings(max_examples=1500)
def test_cleaning_in_pieces_equals_cleaning_the_whole(pieces, nfkc):
    stretches, cleaned = zip(*clean_pieces(pieces, nfkc=nfkc), strict=True)
    assert "".join(stretches) == "".join(pieces)
    assert "".join(cleaned) == clean("".join(pieces), nfkc=nfkc)
