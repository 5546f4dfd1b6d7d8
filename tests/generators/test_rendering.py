import json
import os
import socket

import pytest

import pdfgauge
from pdfgauge.corpus.documents import load_corpus
from pdfgauge.corpus.manifest import MANIFEST
from pdfgauge.files import sha256_of
from pdfgauge.progress import ignore_progress
from pdfgauge.runs.generation import generate
from pdfgauge_generators.direct.encodings import ENCODINGS
from pdfgauge_generators.fonts import find_family
from pdfgauge_generators.planning import plan_suite
from pdfgauge_generators.producers.registry import PRODUCERS
from pdfgauge_generators.rendering import render_corpus


def contents(folder):
    """Return each file's digest, since pytest takes many minutes to show how bytes differ."""
    # LibreOffice may swap the UniqueIDs of the Type 1 fonts that it makes of Noto CJK.
    varying = set(folder.glob("*/libreoffice_*-cjk-*.pdf"))
    return {
        str(path.relative_to(folder)): "" if path in varying else sha256_of(path)
        for path in folder.glob("*/*")
    }


def render_sample_of_core(folder, tags, seed=0, jobs=3):
    """Render the first fixture that has each value of each tag, and return how many those are."""
    fixtures = plan_suite("core", seed=seed)
    names = {
        name
        for tag in tags
        for name in {fixture.tags.get(tag): fixture.name for fixture in fixtures[::-1]}.values()
    }
    sample = [fixture for fixture in fixtures if fixture.name in names]
    render_corpus(sample, folder, "core", seed, jobs, ignore_progress)
    return len(sample)


def test_core_renders(tmp_path):
    assert generate("core", tmp_path) == len(load_corpus(tmp_path).documents)
    manifest = json.loads((tmp_path / MANIFEST).read_text())
    assert set(PRODUCERS) < set(manifest["renderers"])
    assert manifest["fonts"]["Amiri-Regular"][0].isdigit()


def test_each_factor_renders_to_the_same_bytes_twice(tmp_path):
    tags = ["producer", "genre", "encoding", "scan"]
    count = render_sample_of_core(tmp_path, tags, jobs=2)
    first = contents(tmp_path)
    render_sample_of_core(tmp_path, tags)
    assert contents(tmp_path) == first
    assert len(first) == 3 * count


def test_each_genre_and_layout_renders_with_a_seed(tmp_path):
    count = render_sample_of_core(tmp_path, ["producer", "genre", "layout", "script"], seed=5)
    assert count == len(load_corpus(tmp_path).documents) >= 30


def test_markup_stays_text_in_every_producer_and_nothing_is_fetched(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"//127.0.0.1:{server.getsockname()[1]}"
        markup = rf"""</style></p> <img src="http:{address}"> &amp; <w:br/> ]]> "); #panic() $x$ @a
            \input{{x}} \end{{document}} 50% ^^41 ~ a_b *c* -- ``d'' // e /* [f] {{g|h}} \ """
        (tmp_path / "odd text.txt").write_text(markup)
        (tmp_path / "head.md").write_text(
            '# </style> "q" \\\\par #x\n\nA first line.\n\nA last line.'
        )
        (tmp_path / "suite.toml").write_text(
            '[[set]]\ntexts = ["odd text.txt", "head.md"]\nproducers = "*"\n'
            'layouts = ["one-column", "running-heads"]\nfonts = "Liberation Sans"'
        )
        generate(tmp_path / "suite.toml", tmp_path / "corpus")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    run = pdfgauge.run(tmp_path / "corpus", "pymupdf", output=tmp_path / "run")
    # Impress and Calc render only their genres.
    assert len(run.scores) == 2 * len(PRODUCERS.keys() - {"impress", "calc"}) + 4
    assert run.scores.cer.max() == 0
    assert r"\input{x}" in run.output("odd-text/lualatex_one-column_liberation-sans", "pymupdf")


def test_a_users_text_is_rendered_in_their_font(pdfgauge_command, tmp_path):
    text = "# وصول السفن\n\n" + "وصلت السفينة (رقم 73) إلى الميناء قبل الغروب.\n\n" * 12
    (tmp_path / "Mine.MD").write_text(text, encoding="utf-8-sig", newline="\r\n")
    font = find_family("Amiri").regular.path
    done = pdfgauge_command("generate", "Mine.MD", "-o", "out", "--font", font)
    assert done.returncode == 0, done.err
    documents = load_corpus(tmp_path / "out").documents
    assert {(document.tags["font"], document.tags["language"]) for document in documents} == {
        ("Amiri", "ar")
    }
    assert (
        len({(document.tags["producer"], document.tags["layout"]) for document in documents}) == 16
    )
    assert {document.truth.text for document in documents} == {text[2:].replace("\n\n", "\n")}


def test_every_encoding_draws_a_page_that_ocr_can_read(tmp_path):
    (tmp_path / "short.txt").write_text("The office finds the flood difficult to fight off.")
    (tmp_path / "suite.toml").write_text(
        '[[set]]\ntexts = "short.txt"\nproducers = "pikepdf"\nencodings = "*"'
    )
    generate(tmp_path / "suite.toml", tmp_path / "corpus")
    run = pdfgauge.run(tmp_path / "corpus", ["tesseract", "pdftotext"], output=tmp_path / "run")
    cer = run.scores.pivot(index="document", columns="backend", values="cer")
    assert cer.tesseract.max() == 0
    unrecoverable = [
        document.name for document in run.record.documents if document.tags["kind"] != "text"
    ]
    assert len(unrecoverable) == sum(not encoding.is_recoverable for encoding in ENCODINGS.values())
    assert list(cer.index[cer.pdftotext > 0]) == unrecoverable


def test_a_truth_that_the_user_edited_is_not_overwritten(tmp_path):
    (tmp_path / "suite.toml").write_text('[[set]]\ntexts = "en-price-list"\nproducers = "pikepdf"')
    generate(tmp_path / "suite.toml", tmp_path / "out")
    truth = next((tmp_path / "out").rglob("*.txt"))
    truth.write_text("corrected")
    with pytest.raises(pdfgauge.InputError, match="holds other files"):
        generate(tmp_path / "suite.toml", tmp_path / "out")
    assert truth.read_text() == "corrected"


def test_a_missing_renderer_names_its_package(pdfgauge_command, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/fc-list").symlink_to("/usr/bin/fc-list")
    (tmp_path / "s.toml").write_text('[[set]]\ntexts = "en-*"\nproducers = "libreoffice"')
    environment = os.environ | {"PATH": str(tmp_path / "bin")}
    done = pdfgauge_command("generate", "s.toml", "-o", "out", env=environment)
    assert done.returncode == 2
    assert "libreoffice-writer" in done.err
    assert not (tmp_path / "out").exists()
