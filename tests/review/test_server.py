import json
from io import BytesIO
from urllib.parse import urlsplit

import httpx2
import pikepdf
import pytest
from drawn import drawn, text_at

import pdfgauge
from pdfgauge.check.checker import Checker
from pdfgauge.check.drafts import write_drafts
from pdfgauge.corpus.truth_files import record_drafter
from pdfgauge.progress import ignore_progress
from pdfgauge.report.site.builder import write_report
from pdfgauge.report.terminal import comparison

TOPICS = ["harbour", "orchard", "library"]


def prose(topic):
    return [f"The {topic} report has line {number} on the {topic}." for number in range(10, 22)]


def pdf_of(*contents, password=""):
    with pikepdf.new() as whole:
        parts = [pikepdf.open(BytesIO(drawn(content))) for content in contents]
        whole.pages.extend(part.pages[0] for part in parts)
        lock = pikepdf.Encryption(user=password, owner=password) if password else None
        whole.save(file := BytesIO(), encryption=lock)
    return file.getvalue()


def page_on(topic, order=list):
    return "".join(
        order([text_at(30, 390 - 16 * row, line) for row, line in enumerate(prose(topic))])
    )


def client_at(address):
    origin = f"http://{urlsplit(address).netloc}"
    return httpx2.Client(base_url=address, headers={"Origin": origin}, trust_env=False, timeout=120)


def call(client, name, body=None):
    return client.post(name, content=json.dumps(body)).raise_for_status().json()


def write_draft(folder, *backends):
    (line,) = write_drafts(folder, Checker.ready(backends, pages=1, jobs=1), ignore_progress)
    return line


def text_of(work):
    return "\n".join(block["text"] for block in work["blocks"])


def test_the_disputed_page_is_picked_and_run_scores_that_page_alone(review, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    # pypdf follows the order of drawing, which on page 2 is from the bottom up.
    pages = page_on("harbour"), page_on("orchard", reversed), page_on("library")
    (folder / "long.pdf").write_bytes(pdf_of(*pages, password="open"))
    options = ("-b", "pypdf", "-b", "pdftotext", "--password", "open", "--picks")
    with client_at(review(folder, *options, "1")) as client:
        assert call(client, "overview")["pages"] == [{"page": ["long", 2], "state": ""}]
        opened = call(client, "open", ["long", 2])
        assert "UNLOCKED copy" in opened["notice"]
        assert client.post("open", json=["long", 4]).text.endswith("long.pdf: has 3 pages")
        work, truth = opened["work"], folder / "reviewed-pages/long-p2.gt.md"
        assert text_of(work).splitlines() == prose("orchard")
        (dispute, *_) = call(client, "disputes", work)
        assert (dispute["note"], len(dispute["boxes"])) == ("This line comes earlier in pypdf.", 1)
        # An untouched draft is not saved by accident.
        assert call(client, "save", [work, False]) is None
        assert not truth.parent.exists()
        version = call(client, "save", [work, True])["version"]

        run = pdfgauge.run(folder, ["pypdf", "pdftotext"], jobs=1, output=tmp_path / "run")
        said = " ".join(comparison(run).split())
        assert "Truths were drafted by pdftotext (1)." in said
        assert "drafts saved with no correction: reviewed-pages/long-p2." in said
        assert "picked 1 page on which backends disagree" in said
        cer = run.scores.set_index("backend").cer
        assert cer["pdftotext"] == 0 < cer["pypdf"]

        work["blocks"][0]["text"] += " More."
        truth.write_text(edited := truth.read_text() + "\nFrom elsewhere.\n")
        call(client, "keep", work | {"version": version})
        refusal = client.post("save", json=[work | {"version": version}, True])
        assert "long-p2.gt.md: changed since you began" in refusal.text
        assert truth.read_text() == edited

    with client_at(review(folder, *options, "0")) as client:
        assert call(client, "overview")["pages"] == [{"page": ["long", 2], "state": "unsaved"}]
        assert "More." in text_of(call(client, "open", ["long", 2])["work"])
        call(client, "discard", ["long", 2])
        assert text_of(call(client, "open", ["long", 2])["work"]).endswith("From elsewhere.")


def test_an_edited_text_draft_is_used_and_ours_drafts_nothing(review, tmp_path):
    (tmp_path / "long.pdf").write_bytes(pdf_of(*map(page_on, TOPICS)))
    backends = ("-b", "pdfgauge", "-b", "pypdf")
    assert "from pypdf" in write_draft(tmp_path, "pdfgauge", "pypdf")
    draft = tmp_path / "long.txt.draft"
    edited = draft.read_text().replace("line 15", "LINE 15").replace("\n", "\r\n")
    draft.write_bytes(edited.encode("utf-8-sig"))
    with client_at(review(tmp_path, *backends, "--picks", "0")) as client:
        opened = call(client, "open", ["long", 2])
    assert text_of(opened["work"]) == "\n".join(prose("orchard")).replace("line 15", "LINE 15")
    assert opened["work"]["drafted_by"] == "pypdf"
    drafters = {reading["label"] for reading in opened["readings"] if reading["draft"]}
    assert drafters == {"pypdf", "tesseract"}


def test_ours_is_not_ranked_against_a_truth_that_it_drafted(tmp_path):
    (folder := tmp_path / "mine").mkdir()
    (folder / "a.pdf").write_bytes(pdf_of(page_on("harbour")))
    # The record of an earlier draft, which has been deleted, is replaced.
    record_drafter(folder / "a.truth.json", "pypdf")
    write_draft(folder, "other=pdfgauge")
    (folder / "a.txt.draft").rename(folder / "a.txt")
    run = pdfgauge.run(folder, ["pdfgauge", "pdftotext"], jobs=1, output=tmp_path / "run")
    assert "Ours, not ranked, since it drafted truths" in comparison(run)
    write_report(run, tmp_path / "site")
    assert "Truths were drafted by pdfgauge (1)" in (tmp_path / "site/index.html").read_text()


def test_only_its_own_page_gets_an_answer(review, tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf_of(page_on("harbour")))
    address = review(tmp_path, "-b", "pypdf", "--picks", "0")
    assert urlsplit(address).hostname == "127.0.0.1"
    with client_at(address) as client:
        assert "default-src 'none'" in client.get("").headers["Content-Security-Policy"]
        refused = [
            client.get(f"http://{urlsplit(address).netloc}/"),
            client.post(f"{address[:-2]}é/overview", content="null"),
            client.get("", headers={"Host": "elsewhere.example"}),
            client.post("overview", content="null", headers={"Origin": "http://elsewhere.example"}),
        ]
        assert [response.status_code for response in refused] == [403] * 4
        assert client.post("table", json="a " * 2_000_000).status_code == 413
        for name, body in [("open", ["../a", 1]), ("open", ["a", 0]), ("keep", {})]:
            assert client.post(name, json=body).status_code == 400


@pytest.mark.parametrize(
    ("names", "message"), [([], "holds no PDF files"), (["a.pdf", "a.txt"], "has a truth already")]
)
def test_a_folder_with_nothing_to_review_is_refused(names, message, tmp_path, pdfgauge_command):
    for name in names:
        (tmp_path / name).touch()
    done = pdfgauge_command("review", ".")
    assert (done.returncode, message in done.err) == (2, True)
