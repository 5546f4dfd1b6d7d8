import unicodedata

import pytest

from pdfgauge.corpus.documents import corpus_hash, load_corpus
from pdfgauge.errors import InputError


def test_a_folder_as_people_keep_it(own_corpus):
    for name in ("a", "sub/a", "v1.2", "Loud", "café", "lonely", ".hidden/x"):
        folder = own_corpus(name)
    (folder / "Loud.pdf").rename(folder / "Loud.PDF")
    (folder / "Loud.txt").rename(folder / "loud.TXT")
    (folder / "café.pdf").rename(folder / unicodedata.normalize("NFD", "café.pdf"))
    (folder / "lonely.txt").unlink()
    (folder / "._a.pdf").write_bytes(b"resource fork")
    (folder / "a.json").write_text("the user's own metadata")
    corpus = load_corpus(folder)
    assert [document.name for document in corpus.documents] == [
        "Loud",
        "a",
        "café",
        "v1.2",
        "sub/a",
    ]
    assert corpus.without_truth == ["lonely.pdf"]
    assert corpus.documents[-1].tags == {"script": "latin", "folder": "sub"}


def test_a_linked_folder_is_read_once_and_a_broken_link_is_named(own_corpus, tmp_path, caplog):
    own_corpus("real/a")
    folder = own_corpus("moved/b")
    (folder / "moved").rename(tmp_path / "elsewhere")
    for name, target in {
        "linked": "../elsewhere",
        "again": "real",
        "real/loop": "..",
        "up": "..",
    }.items():
        (folder / name).symlink_to(target)
    (folder / "data.v2").symlink_to("nowhere")
    assert [document.name for document in load_corpus(folder).documents] == ["real/a", "linked/b"]
    for name in ("again", "real/loop", "up", "data.v2"):
        assert f": {folder / name}\n" in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_how_a_truth_was_saved_does_not_change_the_corpus(own_corpus, encoding):
    folder = own_corpus("a")
    before = corpus_hash(load_corpus(folder).documents)
    text = (folder / "a.txt").read_text()
    (folder / "a.txt").write_text(f"\n{text}\n", encoding=encoding, newline="\r\n")
    assert corpus_hash(load_corpus(folder).documents) == before
    (folder / "a.txt").write_text(text + "more")
    assert corpus_hash(load_corpus(folder).documents) != before


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "سلام".encode("cp1256"), r"a\.txt: not valid utf-8.*--encoding"),
        ("a.txt", "text".encode("utf-16-le"), r"a\.txt: holds NUL"),
        ("a.PDF", b"", r"has the same name as a\.PDF"),
        ("a.truth.json", b'{"format": 9}', r"a\.truth\.json: not in a format"),
        ("a.truth.json", b'{"optional": [{"kind": "x", "text": ""}]}', r"optional\.0\.kind.*ruby"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(own_corpus, name, content, message):
    folder = own_corpus("a")
    (folder / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_corpus(folder)
