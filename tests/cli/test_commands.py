import json
import os
import subprocess
import sys

import pytest


def test_run_prints_the_table_and_names_the_pdfs_without_truth(pdfgauge_command, own_corpus):
    own_corpus("lonely")
    folder = own_corpus("a")
    (folder / "lonely.txt").unlink()
    done = pdfgauge_command("run", folder, "-b", "pypdf", "--no-cache")
    assert done.returncode == 0
    assert "lonely.pdf" in done.err
    assert "pypdf" in done.out
    (stored,) = (folder.parent / "pdfgauge-runs").iterdir()
    assert pdfgauge_command("table", stored).out == done.out


def test_missing_programs_are_left_out_with_the_line_that_installs_them(
    pdfgauge_command, own_corpus
):
    folder, bare = own_corpus("a"), os.environ | {"PATH": ""}
    done = pdfgauge_command("run", folder, env=bare)
    assert done.returncode == 0
    assert "pdftotext, pdftotext-layout, tesseract" in done.err
    assert "apt-get install --no-install-recommends poppler-utils poppler-data" in done.err
    assert "pdfplumber" in done.out
    assert pdfgauge_command("run", folder, "-b", "tesseract", env=bare).returncode == 2
    assert "apt-get install" in pdfgauge_command("backends", env=bare).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run nowhere", "nowhere: no such folder"),
        ("run empty", "empty: holds no PDF files"),
        ("run mine -b pypdff", "unknown backend 'pypdff' (did you mean pypdf?)"),
        ("run mine -o mine", "mine: holds other files"),
        ("run mine -o mine/a.txt", "mine/a.txt: is a file"),
        ("run mine --by colour", "unknown tag 'colour'"),
        ("run mine --only script=runic", "choose from latin"),
        ("run mine --only script", "TAG=VALUE"),
        ("run mine --jobs 0", "--jobs must be at least 1"),
        ("run mine --memory 0", "--memory must be"),
        ("run mine --scheduler nonsense://x", "--scheduler nonsense://x: cannot connect"),
        ("run mine --timeout 0", "--timeout must be"),
        ("run mine --encoding klingon", "unknown encoding"),
        ("table mine", "mine: not a finished run"),
        ("score mine/a.txt gone.txt", "gone.txt: No such file"),
        ("score mine/a.pdf mine/a.txt", "mine/a.pdf: not valid utf-8"),
        ("clean mine", "mine: Is a directory"),
        ("generate huge -o out", "huge: name core, full"),
        ("generate mine/a.txt -o out --jobs 0", "--jobs must be at least 1"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(
    pdfgauge_command, own_corpus, tmp_path, arguments, message
):
    own_corpus("a")
    (tmp_path / "empty").mkdir()
    before = sorted(tmp_path.rglob("*"))
    done = pdfgauge_command(*arguments.split())
    assert (done.returncode, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err
    assert sorted(tmp_path.rglob("*")) == before


def test_score_gives_one_result_however_the_truth_was_saved(pdfgauge_command, tmp_path):
    truth, text = tmp_path / "truth.txt", "وصلت السفينة\nقمح\t730\t15\n"
    (tmp_path / "output.txt").write_text("وصلت السفينة قمح 73015")

    def score(encoding, *options, newline="\r\n"):
        truth.write_text(text, encoding=encoding, newline=newline)
        return pdfgauge_command("score", truth, "output.txt", "--json", *options)

    plain = score("utf-8", newline="\n").out
    assert json.loads(plain)["causes"]["spacing"] == json.loads(plain)["cer"] == 1 / 23
    assert score("utf-8-sig").out == score("utf-16").out == plain
    assert "truth.txt: not valid utf-8" in (refusal := score("cp1256").err)
    assert "--encoding" in refusal
    assert score("cp1256", "--encoding", "windows-1256").out == plain


def test_score_explains_without_letting_the_output_steer_the_terminal(pdfgauge_command, tmp_path):
    (tmp_path / "truth.txt").write_text("a fine day")
    (tmp_path / "output.txt").write_bytes("a \x1b[2Jﬁne \ud800".encode("utf-8", "surrogatepass"))
    done = pdfgauge_command("score", "truth.txt", "output.txt")
    assert "Remedy: run `pdfgauge clean`" in done.out
    assert "<U+001B>" in done.out
    assert "\x1b" not in done.out


def test_clean_reads_a_file_or_a_pipe(pdfgauge_command, tmp_path):
    dirty = "\ufeffﬁne  Ａ\r\n".encode()
    (tmp_path / "dirty.txt").write_bytes(dirty)
    assert pdfgauge_command("clean", "dirty.txt").out == "fine Ａ\n"
    assert pdfgauge_command("clean", "--nfkc", stdin=dirty).out == "fine A\n"


@pytest.mark.parametrize("arguments", ["--help", "score a.txt a.txt", "clean a.txt"])
def test_light_commands_import_nothing_heavy(pdfgauge_command, tmp_path, arguments):
    (tmp_path / "a.txt").write_text("text")
    done = pdfgauge_command(*arguments.split(), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.err.splitlines()}
    heavy = (
        "pandas numpy scipy matplotlib playa pypdf pypdfium2 pymupdf pdfminer pdfgauge.extractor"
    )
    assert (done.returncode, "typer" in imported) == (0, True)
    assert not imported & set(heavy.split())


def test_workers_need_only_the_standard_library():
    script = "import sys; a = {*sys.modules}; import pdfgauge.workers.server; "
    script += "import pdfgauge.backends.extraction; "
    script += "print(*{*sys.modules} - a)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"pdfgauge"}


def test_no_command_trips_over_a_broken_file(pdfgauge_command, own_corpus):
    whole = (own_corpus("good") / "good.pdf").read_bytes()
    broken = {"empty": b"", "cut": whole[: len(whole) // 2], "other": bytes(range(256))}
    for name, content in broken.items():
        (own_corpus(name) / f"{name}.pdf").write_bytes(content)
        (own_corpus(f"drafts/{name}") / f"drafts/{name}.pdf").write_bytes(content)
        (own_corpus("good") / f"drafts/{name}.txt").unlink()
    commands = {
        "run mine -b pypdf -b pdftotext -b pdfgauge-ocr -o run": {0},
        "table run": {0},
        "report run -o site --include-content": {0},
        "gate run --baseline baseline.json --accept": {0},
        "check mine/drafts -b pypdf": {0},
        "draft mine/drafts -b pypdf": {0},
    }
    for path in (f"mine/{name}.pdf" for name in broken):
        commands |= dict.fromkeys([f"gate run --baseline {path}", f"generate {path} -o x"], (2,))
        commands |= dict.fromkeys([f"score {path} {path}", f"clean {path}"], (0, 2))
        commands[f"extract {path}"] = {0, 2, 5}
    for command, codes in commands.items():
        done = pdfgauge_command(*command.split())
        assert (command, done.returncode in codes, "Traceback" in done.err) == (
            command,
            True,
            False,
        )
