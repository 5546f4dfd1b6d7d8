"""What is read from a page, with no browser."""

import json
import subprocess
import sys
import time

import pytest

from pdfgauge.errors import InputError
from pdfgauge.extractor.web.html_reader import read_markup
from pdfgauge.extractor.web.page import is_url, is_web_page
from pdfgauge.extractor.web.reader import read_web
from pdfgauge.extractor.web.sources import MAX_BYTES
from pdfgauge.model.document import Cell

STORY = "The ferry leaves the north quay at seven, and returns before the tide turns. " * 4 + "End."
MENU = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ("Home", "News", "Sport"))
SCRIPT = '<script src="bundle.js"></script><script>var secret = "source";</script>'


def read(html):
    return read_web(html.encode())


@pytest.mark.parametrize(
    "page",
    [
        "<nav>{menu}</nav><main><h1>Ferry</h1><p>{story}</p></main><footer>Our address</footer>",
        "<h1>Ferry</h1><main>{story}</main><aside>About us</aside>",
        "<div class=has-sidebar><h1>Ferry</h1>{story}<div class=sideBar>About us</div></div>",
        "<div><ul>{menu}</ul></div><div><h1>Ferry</h1><p>{story}</div><div>© Us</div>",
        "<table><tr><td>{menu}<td>Ferry<br><br>{story}</table>",
        '<html xmlns="http://www.w3.org/1999/xhtml"><script src="a"/><h1>Ferry</h1><p>{story}</p>',
        "<nav><h1>Ferry</h1><p>{story}",
        "<form><h1>Fer<b>ry</b></h1><p hidden>No</p><p style='DISPLAY: none'>No<p>{story}</form>",
        "<body style='display:none'><h1>Ferry</h1><div role=tabpanel hidden>{story}</div>",
        "<h1>Ferry</h1>" + "<div>" * 3000 + "{story}",
    ],
    ids=lambda page: page[:30],
)
def test_only_the_article_is_given(page):
    found = read(page.format(menu=MENU, story=STORY) + SCRIPT + "<style>p {color: red}</style>")
    assert (found.text, found.warnings, found.is_incomplete) == (f"Ferry\n\n{STORY}\n", [], False)


@pytest.mark.parametrize(
    "part",
    [
        "<div class=menu>Soup of the day</div>",
        "<section id=comments><h2>Comments</h2>Soup of the day</section>",
        "<article><aside>Soup of the day</aside></article>",
        "<div><pre><a href=/a>Soup of the day</a></pre></div>",
        "<table><tr><td><a href=/a>Soup of the day</a><td>4</table>",
        "<h3><button>Soup of the day</button></h3>",
        "<div>Soup of the day</div>",
        "<div class='body ad-free'>Soup of the day</div>",
        f"<article><header><h2><a href=/a>Soup of the day</a></h2></header><p>{STORY}</article>",
        f"<article><p>{STORY}<aside class=footnote><a href=/a>Soup of the day</a></aside>",
        "<button>Soup of the day</button><div role=region hidden>Leek</div>",
        "<button>More</button><div role=region hidden>Soup of the day</div>",
        "<p><span style='display: none'><math><mtext>Soup of the day</mtext></math></span>",
        "<div style='--icon-display: none'>Soup of the day</div>",
        f"<div class=content-sidebar-wrap>Soup of the day. {STORY}</div>",
    ],
    ids=lambda part: part[:40],
)
def test_content_that_looks_like_furniture_is_kept(part):
    assert "Soup of the day" in read(f"<div><h1>Ferry</h1><p>{STORY}</p></div>{part}").text


def test_an_index_keeps_its_links_and_a_doubtful_choice_is_told():
    assert read(f"<div><h1>Index</h1></div><div><ul>{MENU}</ul></div>").text.endswith("Sport\n")
    assert "all of its text" in read(f"<nav>{MENU}</nav>").warnings[0]
    comments = f"<div class=comments>{STORY}</div>" * 5
    assert "left out" in read(f"<h1>Ferry</h1><p>{STORY}</p>{comments}").warnings[0]
    assert read("<frameset><frame src=a.html></frameset>").is_incomplete


def test_a_title_alone_is_not_the_content():
    page = read("<h1>For sale</h1>" + f"<div class=ad>{STORY}</div>" * 3)
    assert page.text.count(STORY) == 3
    assert "all of its text" in page.warnings[0]


def test_a_page_that_hides_most_of_its_text_says_so():
    page = read(f"<h1>Ferry</h1><div hidden><p>{STORY}<p>{STORY}</div>")
    assert page.text == "Ferry\n"
    assert "is hidden" in page.warnings[0]


def test_a_short_reply_in_a_thread_is_kept():
    post = '<div class="post bg{}"><h3><a href=/p>Re: the ferry times</a></h3><p>{}</div>'
    assert "Thanks" in read(post.format(1, STORY) + post.format(2, "Thanks")).text


def test_streamed_parts_replace_their_stand_ins():
    slot = '<!--$?--><template id="B:{}"></template><p>Loading...</p><!--/$-->'
    page = read(
        f'<main>{slot.format(0)}<p>Last</p></main><div hidden id="S:0"><h1>Ferry</h1>'
        f'{slot.format(1)}</div><div hidden id="S:1">{STORY}</div>{SCRIPT}'
    )
    assert (page.text, page.warnings) == (f"Ferry\n\n{STORY}\n\nLast\n", [])


def test_thousands_of_unclosed_mains_take_no_time():
    start = time.process_time()
    assert read(SCRIPT + "<main>abc" * 4000).text.count("abc") == 4000
    assert time.process_time() - start < 3


def test_tables_have_a_line_a_row_with_spanned_places_empty():
    table = (
        "<table><caption>料金</caption><tr><th>区分<th>品名<th>円"
        "<tr><td rowspan=2>印刷<td>案内<td>1<tr><td><p>封筒</p><td>"
        "<tr><td colspan=2>計<td>3</table>"
    )
    assert read(table).text == "料金\n\n区分\t品名\t円\n印刷\t案内\t1\n\t封筒\t\n計\t\t3\n"


def test_the_content_is_also_a_document_of_blocks():
    page = read(
        "<h1>Ferry</h1><p>Daily<ul><li><h3>Fares</h3><li><p>Bikes</ul>"
        "<table><tr><th rowspan=9>Qu&shy;ay<th colspan=2>Times<tr><td><td>7:00</table>"
    )
    assert [(block.role, block.level) for block in page.document.blocks] == [
        ("heading", 1),
        ("paragraph", 0),
        ("heading", 3),
        ("list-item", 0),
        ("table", 0),
    ]
    assert page.document.blocks[-1].cells == [
        Cell("Quay", 0, 0, row_span=2),
        Cell("Times", 0, 1, column_span=2),
        Cell("", 1, 1),
        Cell("7:00", 1, 2),
    ]
    assert page.document.text == page.text
    assert "document" not in json.loads(page.as_json())


def test_long_cells_do_not_make_a_table_a_layout():
    assert read("<table>" + f"<tr><td>Q<td>{STORY}" * 4).text == f"Q\t{STORY}\n" * 4


def test_spacing_ruby_and_invisible_characters():
    html = "<p><ruby>提灯<rt>ちょうちん</rt></ruby>が\n  ともる"
    html += "<p>a\nb&nbsp;c&shy;d&rlm;<br>e<pre> f\n  g"
    assert read(html).text == "提灯がともる\n\na b cd\ne\n\n f\n  g\n"


@pytest.mark.parametrize(
    ("head", "codec", "text"),
    [
        ("<meta charset=windows-1256>", "cp1256", "مرحبا بكم"),
        ('<meta http-equiv=Content-Type content="text/html; charset=Shift_JIS">', "cp932", "①髙橋"),
        ('<?xml version="1.0" encoding="EUC-JP"?>', "euc_jp", "日本語"),
        ("<meta charset=iso-8859-1>", "cp1252", "“café”"),
        ("<meta charset=windows-1256>", "utf-8-sig", "مرحبا"),
        ("<meta charset=iso-8859-1>", "utf-8", "café"),
        ("", "utf-16", "日本語"),
    ],
)
def test_declared_encodings(head, codec, text):
    data = f"{head}<html><p>{text}".encode(codec)
    assert is_web_page("download", data)
    assert read_web(data).text == text + "\n"


@pytest.mark.parametrize(
    "body",
    [
        "<noscript>You need to enable JavaScript to run this app.</noscript><div id=root></div>",
        "<div>Please enable JavaScript to continue.</div>",
        f"<nav>{MENU}</nav><div>読み込み中…</div><footer>© Us</footer>",
        "<h1>Shop</h1><app-root>Loading...</app-root>",
        "<a href=#c>Skip to content</a><div id=react-root></div>",
        "<div ng-view></div><p>Shop 2020</p>",
        "<div id=app><h1>{{ title }}</h1><p>{{ item.text }}</p></div>",
        "<div id=app>Wird geladen…</div>",
        "<p>This site requires JavaScript.</p>",
    ],
)
def test_a_shell_requires_rendering(body):
    page = read(body + SCRIPT)
    assert (page.text, page.requires_render, page.is_incomplete) == ("", True, True)
    assert json.loads(page.as_json()).items() >= {"format": 1, "requires_render": True}.items()


@pytest.mark.parametrize(
    "text",
    ["本日休業", "Loading bay 4 is closed.", "How to enable JavaScript</h1><p>Open the settings."],
)
def test_a_short_page_with_a_script_is_no_shell(text):
    page = read(f"<h1>{text}{SCRIPT}")
    assert (page.text[:4], page.requires_render) == (text[:4], False)


@pytest.mark.parametrize("text", ["It requires basic JavaScript.", "Interactive JavaScript class"])
def test_a_sentence_about_javascript_is_no_shell(text):
    assert read(f"<p>{text}{SCRIPT}").text == text + "\n"


def test_what_scripts_wrote_is_given_however_little():
    html = f"<main></main><p>Closed today.</p>{SCRIPT}"
    assert read_markup(html, "page").requires_render
    assert read_markup(html, "page", is_final=True).text == "Closed today.\n"


def test_what_counts_as_a_page():
    assert is_web_page("A.HTM", b"")
    assert not is_web_page("a.html", b"%PDF-1.7")
    assert not is_web_page("a.svg", b'<?xml version="1.0"?><svg>')
    assert [is_url(source) for source in ("HTTPS://a", "http.pdf", "file:///a")] == [
        True,
        False,
        False,
    ]


def test_bad_input_is_named(tmp_path):
    (tmp_path / "large.html").write_bytes(b" " * (MAX_BYTES + 1))
    (tmp_path / "binary.html").write_bytes(b"\x89PNG\0\0")
    for name, cause in {"large": "limit of 20 MB", "binary": "NUL", "absent": "No such"}.items():
        with pytest.raises(InputError, match=f"{name}.html: .*{cause}"):
            read_web(tmp_path / f"{name}.html")
    for url in ("http://", "http://127.0.0.1:99999/", "page.html"):
        with pytest.raises(InputError, match="not a valid http"):
            read_web(url)


def test_a_missing_extra_is_named():
    code = (
        "import sys; sys.modules['w3lib'] = None; "
        "from pdfgauge.extractor.web.reader import read_web; read_web(b'<p>a')"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "InputError: the page: web pages need the `web` extra" in done.stderr
