import csv
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import lxml.html
import pytest
from markdown_it import MarkdownIt
from PIL import Image

import pdfgauge
from pdfgauge.report.site.addresses import document_address
from pdfgauge.report.site.builder import write_report

ROOT = Path(__file__).parents[3]


def everything_in(folder):
    return b"\n".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_every_link_leads_somewhere(site):
    for page in site[1].rglob("*.html"):
        for link in {link for _, _, link, _ in lxml.html.parse(page).getroot().iterlinks()}:
            assert link == "data:," or (page.parent / link.partition("#")[0]).exists(), link


def test_a_private_corpus_shows_only_when_asked(own_corpus, tmp_path, pdfgauge_command):
    corpus = own_corpus("lease")
    failing = "cmd:sh -c 'echo Floodplain hunter2 >&2; exit 1'"
    pdfgauge.run(corpus, ["pypdf", failing], output=tmp_path / "run")
    shutil.rmtree(corpus)
    (folder := tmp_path / "site").mkdir()
    (folder / "notes.md").write_text("mine")
    (folder / "empty").mkdir()

    done = pdfgauge_command("report", "run", "-o", "site", "--include-content")
    assert done.out == "Report: site/index.html\n"
    assert all(content in everything_in(folder) for content in (b"Floodplain", b"%PDF", b"WEBP"))
    assert b"hunter2" not in everything_in(folder)

    assert pdfgauge_command("report", "run", "-o", "site").returncode == 0
    for private in (b"Floodplain", b"%PDF", b"WEBP", b"hunter2", bytes(tmp_path)):
        assert private not in everything_in(folder)
    assert "--include-content" in (folder / "index.html").read_text()
    assert (folder / "notes.md").read_text() == "mine"
    assert (folder / "empty").is_dir()


@pytest.mark.parametrize("name", ["index.html", "charts/causes.svg"])
def test_a_file_that_is_not_ours_is_not_overwritten(own_corpus, tmp_path, name):
    run = pdfgauge.run(own_corpus("a"), "pypdf", output=tmp_path / "run")
    (path := tmp_path / "site" / name).parent.mkdir(parents=True)
    path.write_text("mine")
    with pytest.raises(pdfgauge.InputError, match=f"{name}: is not as pdfgauge wrote it"):
        write_report(run, tmp_path / "site")
    assert everything_in(tmp_path / "site") == b"mine"


def test_names_stay_text_in_markdown_xml_and_csv(own_corpus, tmp_path):
    names = ["=1+1", "[a](b) <i>|`$x^$` *c*"]
    for name in names:
        corpus = own_corpus(f"{name}/{name}")
    run = pdfgauge.run(corpus, "pypdf", output=tmp_path / "run")
    folder = write_report(run, tmp_path / "site").parent
    html = MarkdownIt().enable("table").render((folder / "report.md").read_text())
    cells = [cell.text for cell in lxml.html.fromstring(html).iter("td")]
    drawn = "".join(ElementTree.parse(folder / "charts/groups-text.svg").getroot().itertext())
    assert all(f"folder: {name}" in cells and name in drawn for name in names)
    with (folder / "exports/scores.csv").open(newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.startswith("=")]


def test_two_runs_are_compared(own_corpus, tmp_path, pdfgauge_command):
    for name in ("broken", "fixed", "same"):
        corpus = own_corpus(name)
    truth = (corpus / "same.txt").read_text()
    for when, damaged in (("old", "fixed"), ("new", "broken")):
        outputs = shutil.copytree(corpus, tmp_path / f"{when}-outputs")
        (outputs / f"{damaged}.txt").write_text(truth.replace("the ", "the"))
        pdfgauge.run(corpus, f"mine=dir:{outputs}", output=tmp_path / when)
    done = pdfgauge_command("report", "new", "--against", "old", "-o", "site", "--include-content")
    assert done.returncode == 0, done.err
    text = (tmp_path / "site/report.md").read_text()
    assert re.search(r"(?s)### Broken.*`broken`.*spacing.*### Fixed.*`fixed`.*spacing", text)
    assert "`same`" not in text
    assert "earlier run" in (tmp_path / "site" / document_address("broken")).read_text()

    pdfgauge.run(corpus, f"mine=dir:{corpus}", profile="simple", output=tmp_path / "other")
    refused = pdfgauge_command("report", "new", "--against", "other", "-o", "site")
    assert (refused.returncode, "signature" in refused.err) == (2, True)
    assert (tmp_path / "site/report.md").read_text() == text


def test_a_damaged_pdf_and_a_long_text_get_their_pages(own_corpus, tmp_path):
    corpus = own_corpus("a")
    (corpus / "a.pdf").write_bytes(b"%PDF-1.7 cut off")
    (corpus / "a.txt").write_text(text := " ".join(map(str, range(20_000))))
    run = pdfgauge.run(corpus, ["pypdf", f"dir:{corpus}"], output=tmp_path / "run")
    folder = write_report(run, tmp_path / "site", include_content=True).parent
    page = lxml.html.parse(folder / document_address("a")).getroot()
    assert "could not be drawn" in page.text_content()
    perfect, failed = page.find_class("result")
    assert failed.find_class("failure")
    assert perfect.find(".//ins") is None
    assert (folder / "documents" / perfect.find(".//a").get("href")).read_text() == text


def test_publishing_refreshes_the_results_and_the_readme(site, tmp_path):
    shutil.copy(ROOT / "README.md", tmp_path)
    script = ROOT / "scripts/publish.py"
    subprocess.run([sys.executable, script, site[0].folder, "site"], cwd=tmp_path, check=True)
    readme, report = ((tmp_path / name).read_text() for name in ("README.md", "results/report.md"))
    rows = re.findall(r"^\| \d \| `(\S+)` \| (\S+) \|", readme, re.MULTILINE)
    assert len(rows) == 3
    for name, cer in rows:
        assert re.search(rf"`{name}` \| \d \| {re.escape(cer)} ", report.replace("**", ""))
    assert len(Image.open(tmp_path / "results/report.png").getcolors(100_000)) > 10
    for picture in re.findall(r"\]\((.*\.svg)\)", report):
        assert (tmp_path / "results" / picture).is_file()


def test_our_own_extractor_is_marked_and_its_best_rival_named(own_corpus, tmp_path):
    corpus = own_corpus("a", "ar-annual-report/libreoffice*")
    run = pdfgauge.run(corpus, ["mine=pdfgauge", "pypdf"], output=tmp_path / "run")
    text = write_report(run, tmp_path / "site").with_name("report.md").read_text()
    assert "`mine (ours)`" in text
    assert "`mine`" not in text.partition("## Method")[0].replace("on mine", "")
    assert "Best that is not ours: pypdf" in text
    with pytest.raises(pdfgauge.InputError, match="for another pdfgauge"):
        pdfgauge.run(corpus, "pdfgauge==0.1.0", output=tmp_path / "run")
