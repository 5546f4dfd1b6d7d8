import json
import os

import pytest
from misbehaving import MARKDOWN, OBEDIENT
from processes import all_end

import pdfgauge
from pdfgauge.runs.store import load_run


def test_a_run_stores_outputs_scores_and_what_made_them(own_corpus, tmp_path):
    folder = own_corpus("sub/river")
    run = pdfgauge.run(folder, ["pypdf", "PyPDF"], output=tmp_path / "run")
    (result,) = run.scores.itertuples()
    assert (result.document, result.backend, result.status) == ("sub/river", "pypdf", "ok")
    stored = [run.folder / "truths/sub/river.txt", run.folder / "outputs/pypdf/sub/river.txt"]
    assert pdfgauge.cer(*(path.read_text() for path in stored)) == result.cer < 0.01
    record = (run.folder / "run.json").read_text()
    assert json.loads(record)["backends"][0]["version"][0].isdigit()
    assert str(tmp_path) not in record


def test_a_users_scans_are_told_from_their_text_pdfs(own_corpus, tmp_path):
    own_corpus("text")
    own_corpus("ocr", "*/*ocr-layer")
    folder = own_corpus("scan", "*/*100dpi")
    run = pdfgauge.run(folder, "pypdf", output=tmp_path / "run")
    kinds = {document.name: document.tags["kind"] for document in run.record.documents}
    assert kinds == {"text": "text", "ocr": "text", "scan": "scan"}


def test_a_language_that_ocr_lacks_is_unsupported_and_unscored(own_corpus, tmp_path):
    run = pdfgauge.run(own_corpus("a"), "tesseract", lang="am", output=tmp_path / "run")
    assert list(run.scores.status) == ["unsupported"]
    assert run.scores.cer.isna().all()


def test_a_markdown_backend_is_read_as_markdown(own_corpus, tmp_path):
    cer = pdfgauge.run(own_corpus("a"), ["pypdf", MARKDOWN], output=tmp_path / "run").scores.cer
    assert cer[0] == cer[1]


def test_the_run_goes_on_after_each_kind_of_failure(own_corpus, tmp_path):
    for order in ("exit", "fine", "hang", "raise", "segfault"):
        folder = own_corpus(order)
        (folder / f"{order}.pdf").write_text(f"{order} {tmp_path / 'pids'}")
    run = pdfgauge.run(folder, [OBEDIENT], timeout=3, jobs=1, output=tmp_path / "run")
    assert list(run.scores.status) == ["error", "ok", "timeout", "error", "error"]


def test_names_stay_text_in_the_spreadsheet_and_come_back_whole(own_corpus, tmp_path):
    names = ["'=x", "007", "=1+1", "NA", 'تقرير, "ب"']
    for name in names:
        folder = own_corpus(name)
    run = pdfgauge.run(folder, "pypdf", output=tmp_path / "run")
    assert list(run.scores.document) == names
    assert "\n'=1+1," in (run.folder / "scores.csv").read_text()


def test_several_corpora_keep_their_documents_apart(own_corpus, tmp_path):
    own_corpus("one/a")
    folder = own_corpus("two/a")
    run = pdfgauge.run([folder / "one", folder / "two"], "pypdf", output=tmp_path / "run")
    assert list(run.scores.document) == ["one/a", "two/a"]


def test_an_earlier_run_is_replaced_but_nothing_else(own_corpus, tmp_path):
    folder, output = own_corpus("a"), tmp_path / "run"
    pdfgauge.run(folder, "pypdf", output=output)
    pdfgauge.run(folder, "pdfminer", output=output)
    assert [path.name for path in (output / "outputs").iterdir()] == ["pdfminer"]
    (output / "outputs/notes.txt").write_text("mine")
    with pytest.raises(pdfgauge.InputError, match=r"holds other files \(outputs/notes\.txt\)"):
        pdfgauge.run(folder, "pypdf", output=output)
    assert list(load_run(output).scores.backend) == ["pdfminer"]


def test_a_run_that_lost_rows_is_not_opened(own_corpus, tmp_path):
    run = pdfgauge.run(own_corpus("a"), ["pypdf", "pdfminer"], output=tmp_path / "run")
    lines = (run.folder / "scores.csv").read_text().splitlines()
    (run.folder / "scores.csv").write_text("\n".join(lines[:-1]))
    with pytest.raises(pdfgauge.InputError, match="its rows are not the results"):
        load_run(run.folder)


def test_commands_that_flood_garble_or_leave_children(own_corpus, tmp_path):
    pids = tmp_path / "pids"
    commands = [
        "flood=cmd:yes",
        "garble=cmd:printf 'caf\\351 \\377'",
        f"leave=cmd:sh -c 'setsid sleep 600 & echo $! > {pids}; echo river'",
        "shout=cmd:sh -c 'yes | head -c 300000000 >&2; echo river'",
    ]
    run = pdfgauge.run(own_corpus("a"), commands, timeout=30, memory=250, output=tmp_path / "run")
    assert list(run.scores.status) == ["error", "ok", "ok", "ok"]
    assert "over the limit" in run.scores.message[0]
    assert run.output("a", "garble") == "caf\ufffd \ufffd"
    assert all_end(pids)


def test_a_document_that_changes_during_the_run_is_left_out(own_corpus, tmp_path, caplog):
    own_corpus("a")
    folder = own_corpus("b", "de-protokoll/*100dpi")
    editor = f"cmd:sh -c 'echo more >> {folder / 'b.pdf'}'"
    run = pdfgauge.run(folder, ["pypdf", editor], jobs=1, output=tmp_path / "run")
    assert set(load_run(run.folder).scores.document) == {"a"}
    assert "edited or removed during the run: b" in caplog.text


@pytest.mark.parametrize(
    "name",
    ["n" * 249, "報" * 83, os.fsdecode("報告".encode("sjis") * 60)],
    ids=["ascii", "utf-8", "legacy"],
)
def test_the_longest_names_are_run_and_replaced(own_corpus, tmp_path, name):
    for _ in range(2):
        run = pdfgauge.run(own_corpus(name), "pypdfium2", output=tmp_path / "run")
    (document,) = run.record.documents
    assert run.rescore(document.name, "pypdfium2").cer == run.scores.cer[0] < 0.02
    assert run.pdf(document)
