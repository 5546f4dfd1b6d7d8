"""What is read from a page, with no browser."""

import json
import subprocess
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pdfgauge.errors import InputError
from pdfgauge.extractor.web.html_reader import read_markup
from pdfgauge.extractor.web.loading import MAX_BYTES
from pdfgauge.extractor.web.page import is_url, is_web_page
from pdfgauge.extractor.web.reader import read_web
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
        "<div class=has-sidebar><div><h1>Ferry</h1><p>{story}</div><div class=side>About us</div>",
        "<title>Ferry | Courier</title><h1><a href=/>Courier</a></h1><div>Ferry</div><p>{story}",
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


ARTICLES = {
    "middle": "<article><h1>Ferry</h1><p>1. {story}</p>{part}<p>2. {story}</p></article>",
    "start": "<article><h1>Ferry</h1>{part}<p>1. {story}</p><p>2. {story}</p></article>",
    "end": "<article><h1>Ferry</h1><p>1. {story}</p><p>2. {story}</p>{part}</article>",
    "wrapped": "<h1>Ferry</h1><div class=entry-content><p>1. {story}<p>2. {story}</p>{part}</div>",
    "short": "<main><h1>Ferry</h1><p>It is late.</p>{part}</main>",
}


def article(part, place="middle"):
    body = ARTICLES[place].format(story=STORY, part=part)
    return read(f"<nav>{MENU}</nav>{body}<footer>Our address</footer>")


@pytest.mark.parametrize("place", ARTICLES)
@pytest.mark.parametrize(
    "part",
    [
        "<div class=menu>Leek soup</div>",
        "<div class=card><p>Lunch</p><div class=card-footer>Leek soup</div></div>",
        "<blockquote><p>Delicious<footer>Leek soup</footer></blockquote>",
        "<div class=sidebar><img src=warning.png><p class=sidebar-title>Leek soup</p></div>",
        "<section id=comments><h2>Comments</h2>Leek soup</section>",
        "<p class=meta>Leek soup, or <a href=/a>see the menu</a></p>",
        "<div><pre><a href=/a>Leek soup</a></pre></div>",
        "<div class=widget><table><tr><td><a href=/a>Leek soup</a><td>4</table></div>",
        "<ul><li><a href=/a>Leek soup</a><li><a href=/b>Pea soup</a></ul>",
        "<h3><button>Leek soup</button></h3>",
        "<div><button>Leek soup</button><div role=region hidden>With bread</div></div>",
        "<button>More</button><div role=region hidden>Leek soup</div>",
        "<p><span style='display: none'><math><mtext>Leek soup</mtext></math></span></p>",
        "<h3><button aria-expanded=false>More</button></h3><div hidden>Leek soup</div>",
        "<div><button aria-controls=a>Leek soup</button><div id=a>With bread</div></div>",
        "<figure><img src=a><img src=b><figcaption>Leek soup</figcaption></figure>",
        "<div class=note><div class=icon></div>Leek soup: £4</div>",
        "<div class=note><div class=icon></div>Leek soup is hot!</div>",
        "<div class=plan><img src=a><h3>Leek soup</h3><p><img src=b>$4</div>",
        "<div class=note><p>Leek soup has <a href=/a>celery and milk</a>"
        "<p>Ask <a href=/b>the kitchen staff</a> first</div>",
        "<div class=sources><ol><li><a href=/a>Leek soup</a>.<li><a href=/b>Peas</a>.</ol></div>",
        "<div style='--icon-display: none'>Leek soup</div>",
    ],
    ids=lambda part: part[:40],
)
def test_nothing_in_the_article_is_dropped_for_its_name(part, place):
    page = article(part, place)
    assert "Leek soup" in page.text
    assert "Our address" not in page.text
    assert "Sport" not in page.text


@pytest.mark.parametrize(
    "part",
    [
        f"<div class=share><h3>Share</h3><ul>{MENU}</ul></div>",
        "<div class=slot>Advertisement<script>show()</script></div>",
        "<div class=slider><img src=a><img src=b><p>The quay at dawn<p>The quay at dusk</div>",
        "<div class=related>" + "<div><a href=/a><img src=a>Desk</a> $299</div>" * 2 + "</div>",
    ],
)
def test_links_slots_and_galleries_in_the_article_are_left_out(part):
    assert article(part).text == f"Ferry\n\n1. {STORY}\n\n2. {STORY}\n"


def test_beside_the_body_statements_are_kept_and_bylines_are_not():
    page = read(
        "<article><header><h1>Ferry</h1><div class=byline>By Ann Reed</div></header>"
        "<div class=sidebar>Do not swim here.</div>"
        f"<div class=entry-content><p>1. {STORY}<p>2. {STORY}</div>"
        "<div class=card-footer>$12 a day</div></article>"
        f"<div id=comments><p>3. {STORY}</div>"
    )
    assert page.text == f"Ferry\n\nDo not swim here.\n\n1. {STORY}\n\n2. {STORY}\n\n$12 a day\n"


@pytest.mark.parametrize("outer", ["article", "main"])
@pytest.mark.parametrize(
    "part",
    [
        "<aside><h2>You need</h2><ul><li>Leek soup<li>Two slices of <a href=/a>bread</a></aside>",
        "<div class=plan><h3>Leek soup</h3><p>$4</p><a href=/a>Order</a></div>",
        "<div class=alert>Leek soup is hot!</div>",
    ],
)
def test_beside_the_body_lists_prices_and_warnings_are_kept(part, outer):
    page = read(
        f"<{outer}><header><h1>Ferry</h1></header>{part}"
        f"<div class=entry-content><p>1. {STORY}<p>2. {STORY}</div>"
        f"<div><p>Ann Reed lives here.<p><a href=/ann>More by Ann</a></div></{outer}>"
    )
    assert "Leek soup" in page.text
    assert "Ann" not in page.text


def test_a_picture_keeps_its_caption():
    page = article("<figure><img src=a><figcaption>The <a href=/q>quay</a></figcaption></figure>")
    assert (page.blocks[2].role, page.blocks[2].text) == ("caption", "The quay")


def test_text_above_a_late_heading_is_kept():
    page = read(f"<main><p>1. {STORY}<h1>Fares</h1><p>2. {STORY}<p>3. {STORY}</main>")
    assert page.text.startswith(f"1. {STORY}\n\nFares\n")


def test_an_index_keeps_its_links():
    chapters = "".join(f"<li><a href=/{number}>Chapter {number}</a>" for number in range(20))
    page = read(f"<h1>Index</h1><p>The chapters are:</p><div class=toc><ul>{chapters}</ul></div>")
    assert (page.text.count("Chapter"), page.warnings) == (20, [])


@pytest.mark.parametrize(
    "entry",
    [
        "<div class=year><h2>Reports</h2><ul><li><a href=/a>Annual report</a></ul></div>",
        "<div class=name><a href=/a>Annual report</a></div>",
    ],
)
def test_an_index_with_a_long_introduction_keeps_its_entries(entry):
    page = article(entry * 40)
    assert (page.text.count("Annual report"), page.warnings) == (40, [])


def test_links_that_outweigh_the_text_are_not_left_out_in_silence():
    card = "<a href=/a><img src=a><h3>Annual report</h3><p>What the harbour earned</p></a>"
    page = article(f"<div class=related>{card * 40}</div>")
    assert "Annual report" not in page.text
    assert "links, which were left out" in page.warnings[0]


def test_a_changelog_keeps_the_releases_that_cite_links():
    release = "<section><h2><a href=/v>2.0</a></h2><ul><li>Fix (<a href=/i>#1234</a>)</section>"
    assert article(release * 3).text.count("Fix (#1234)") == 3


def test_list_items_have_no_number_that_the_page_does_not_show():
    page = read("<ol><li>a<li value=5>b<li>c</ol><ol reversed><li>d<li>e</ol>")
    assert [block.marker for block in page.blocks] == ["1.", "5.", "6.", "", ""]


def test_a_page_with_no_main_content_is_given_whole_with_a_warning():
    page = read(f"<div><h1>Index</h1></div><div><ul>{MENU}</ul></div>")
    assert page.text == "Index\n\nHome\n\nNews\n\nSport\n"
    assert "all of its text" in page.warnings[0]
    assert read("<frameset><frame src=a.html></frameset>").is_incomplete


def test_headings_alone_are_no_main_content():
    entries = "<dt>handler<dd><a href=/a>setHandler</a><br>" * 30
    page = read(f"<div><h1>Library</h1><h2>Index of names</h2></div><div><dl>{entries}</dl></div>")
    assert page.text.count("setHandler") == 30


def test_a_listing_keeps_every_price():
    card = "<article><img src=a><h3><a href=/p>Table</a></h3><p>Oak<div class=meta>${}</article>"
    page = read("<h1>For sale</h1><div>" + "".join(map(card.format, range(1, 5))))
    assert [block.text for block in page.blocks if "$" in block.text] == ["$1", "$2", "$3", "$4"]


def test_a_page_that_hides_most_of_its_text_says_so():
    page = read(f"<h1>Ferry</h1><div hidden><p>{STORY}<p>{STORY}</div>")
    assert page.text == "Ferry\n"
    assert "is hidden" in page.warnings[0]


def test_every_post_of_a_thread_is_kept():
    post = "<div><img src=a><img src=b><div class=post-content><p>{}<p>Bye</div></div>"
    page = read("<h1>Times</h1>" + "".join(map(post.format, [2 * STORY, "Thanks", "Welcome"])))
    assert page.text.endswith("Thanks\n\nBye\n\nWelcome\n\nBye\n")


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


def test_a_page_that_nests_without_end_is_refused():
    with pytest.raises(InputError, match="nested over 2,048 deep"):
        read("<ul><li>a" * 100_000)


def test_spans_cannot_blow_a_table_up():
    start = time.process_time()
    page = read("<table><tr>" + "<td rowspan=9999 colspan=50>a" * 1000 + "<tr><td>b" * 1000)
    assert (page.text.count("a"), page.text.count("b")) == (1000, 1000)
    assert time.process_time() - start < 5


TAGS = ["p", "div", "td", "tr", "table", "caption", "ol", "li", "pre", "a", "h1", "br", "sup"]
TAGS += ["del", "math", "mfrac", "mroot", "svg", "x:y", "a²"]
MARKUP = [f"<{end}{tag}>" for tag in TAGS for end in ("", "/")]
MARKUP += ["<a href='&#1;'>", "<ol start=x>", "<!-- -->", "1", " ", "&#1;", "\uffff", "\U000f0000"]


@given(st.lists(st.sampled_from(MARKUP), max_size=30))
def test_any_markup_is_read_without_a_trace_of_ours(pieces):
    page = read("".join(pieces))
    assert all(block.text.strip() for block in page.blocks)
    assert not {"\0", "\uffff", "\U00040000"} & set(page.markdown)


def test_a_table_is_whole_whatever_its_parts_are_called():
    table = (
        "<table><thead class=nav><tr><th><div><button>Wood</button></div><th class=comments>Note"
        "<tfoot class=footer><tr><td>All<td><time>2 days</time>"
        "<tbody><tr class=share><td>Oak<td><ul><li>1<li>2</ul></table>"
    )
    assert article(table).tables[0].rows == [["Wood", "Note"], ["Oak", "1 2"], ["All", "2 days"]]


def test_markdown_has_the_structure_and_keeps_signs_as_text():
    page = read(
        "<h1>Ferry</h1><p>Use *all* of &lt;b&gt;<ol start=3><li>Pay<ul><li>Cash</ul><li>Board</ol>"
        "<pre>if a:\n  <span class=n>1</span><span class=n>0</span></pre>"
        "<table><tr><th>Sign<th>Use<tr><td>a|b<td>or</table>"
    )
    assert page.markdown == (
        "# Ferry\n\nUse \\*all\\* of \\<b>\n\n3. Pay\n   - Cash\n4. Board\n\n"
        "```text\nif a:\n  10\n```\n\n| Sign | Use |\n| --- | --- |\n| a\\|b | or |\n"
    )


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
    assert [(block.role, block.level) for block in page.blocks] == [
        ("heading", 1),
        ("paragraph", 0),
        ("heading", 3),
        ("list-item", 0),
        ("table", 0),
    ]
    assert page.blocks[-1].cells == [
        Cell("Quay", 0, 0, row_span=2),
        Cell("Times", 0, 1, column_span=2),
        Cell("", 1, 1),
        Cell("7:00", 1, 2),
    ]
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
        with pytest.raises(InputError, match=r"could not be fetched: .*(host|port|protocol)"):
            read_web(url)


@pytest.mark.parametrize("module", ["trafilatura", "w3lib"])
def test_a_missing_extra_is_named(module):
    code = (
        f"import sys; sys.modules['{module}'] = None; "
        "from pdfgauge.extractor.web.reader import read_web; read_web(b'<p>a')"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "InputError: the page: web pages need the `web` extra" in done.stderr
