import json

import pytest

from pdfgauge.corpus.documents import load_corpus
from pdfgauge.corpus.truth_files import read_truth, write_truth
from pdfgauge.errors import InputError
from pdfgauge.scoring.scorer import score

POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"
TABLE = '<tr><td colspan="2">Wood</td></tr><tr><td>oak</td><td>12</td></tr>'


def write(path, text="content"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def omnidocbench(folder, *elements, cuts=(), names=("a.pdf_1.jpg",)):
    labels = [
        {"category_type": category, "anno_id": number, "order": number} | fields
        for number, (category, fields) in enumerate(elements)
    ]
    relations = [
        {"source_anno_id": source, "target_anno_id": target, "relation_type": "truncated"}
        for source, target in cuts
    ]
    attributes = {
        "data_source": "book",
        "language": "simplified_chinese",
        "special_issue": ["watermark"],
    }
    pages = [
        {
            "layout_dets": labels[::-1],
            "extra": {"relation": relations},
            "page_info": {"image_path": name, "page_attribute": attributes},
        }
        for name in names
    ]
    write(folder / "OmniDocBench.json", json.dumps(pages))
    write(folder / "images" / names[0])
    return folder


def opendataloader(folder, *elements, names=("a.pdf",)):
    labels = [
        {"category": category, "content": {"html" if category == "Table" else "text": text}}
        for category, text in elements
    ]
    pages = {name: {"elements": labels} for name in names}
    write(folder / "ground-truth/reference.json", json.dumps(pages))
    write(folder / "pdfs" / names[0])
    return folder


def only_document(folder):
    [document] = load_corpus(folder).documents
    stored = folder / ".stored/a.txt"
    write_truth(stored, document.truth, document.tags)
    assert read_truth(stored)[0].sha256() == document.truth_sha256
    return document


def test_omnidocbench_gives_order_roles_and_tags(tmp_path):
    folder = omnidocbench(
        tmp_path,
        ("title", {"text": "Fares"}),
        ("text_block", {"text": "In the har-"}),
        ("figure", {}),
        ("figure_caption", {"text": "A red boat at sea"}),
        ("text_block", {"text": "bour boats wait."}),
        ("table", {"html": f"<html><body><table>{TABLE}</table></body></html>"}),
        ("header", {"text": "Port Guide", "order": None}),
        ("text_block", {"text": "Advertisement", "ignore": True}),
        cuts=[(4, 1)],
    )
    document = only_document(folder)
    truth = document.truth
    assert truth.text == "Fares\nIn the har-\nbour boats wait.\nA red boat at sea\nWood\noak\t12\n"
    assert truth.floating == ("A red boat at sea",)
    output = (
        "Port Guide\n\n### Fares\n\nIn the harbour boats wait.\n\n"
        f"<table>{TABLE}</table>\n\nA red boat at sea\n\nAdvertisement"
    )
    scored = score(truth, output, markdown=True)
    assert (scored.cer, scored.teds, scored.heading_f1) == (0, 1, 1)
    tags = {"source": "book", "language": "zh-Hans", "watermark": "yes", "untranscribed": "yes"}
    assert (document.name, document.file_type) == ("a.pdf_1", "image")
    assert tags.items() <= document.tags.items()


@pytest.mark.parametrize(
    ("label", "output"),
    [
        (r"Add $ 9 \mathrm{~km}^{3} $ , or $ x $ .", "Add 9 km³, or x."),
        (r"面积8万 $ km^{2} $ ，占 $ \textcircled{1} $", "面积8万km²，占①"),
        ("It costs $5 or $8.", "It costs $5 or $8."),
        ("\\t - oak\n\\t - ash", "• oak\n• ash"),
    ],
)
def test_omnidocbench_text_is_read_as_it_prints(tmp_path, label, output):
    truth = only_document(omnidocbench(tmp_path, ("text_block", {"text": label}))).truth
    assert score(truth, output).cer == 0


@pytest.mark.parametrize("formula", ["", r"$$\hat{y}=\alpha-2x_{1}$$ (3)", "y = α − 2x\n1\n(3)"])
def test_a_display_formula_is_free_in_tex_in_print_and_left_out(tmp_path, formula):
    folder = omnidocbench(
        tmp_path,
        ("text_block", {"text": "The tax in 2021 is"}),
        ("equation_isolated", {"latex": "$$\n\\hat{y} = \\alpha - 2 x_{1}\n$$"}),
        ("equation_caption", {"text": "(3)"}),
        ("text_block", {"text": "each half-year."}),
    )
    truth = only_document(folder).truth
    assert score(truth, f"The tax in 2021 is\n{formula}\neach half-year.").cer == 0
    assert score(truth, f"The tax in 2021 is\n{formula}\neach.").cer > 0.2


def test_omnidocbench_prefers_pdfs_and_names_missing_pages_once(tmp_path, caplog):
    names = ("a.jpg", "b.jpg", "c.png", "d.jpg")
    folder = omnidocbench(tmp_path / "clone/demo", ("title", {"text": "Fares"}), names=names)
    write(folder / "pdfs/b.pdf")
    write(tmp_path / "own.pdf")
    write(tmp_path / "own.txt")
    found = [(document.name, document.file_type) for document in load_corpus(tmp_path).documents]
    assert found == [("clone/demo/a", "image"), ("clone/demo/b", "pdf"), ("own", "pdf")]
    [message] = caplog.messages
    assert "2 of its 4 documents cannot be found" in message


def test_opendataloader_gives_roles_and_frees_the_text_of_charts(tmp_path):
    folder = opendataloader(
        tmp_path,
        ("Header", "Port Guide"),
        ("Heading1", "Fares"),
        ("Chart", "Tonnes sold\n5 10"),
        ("Table", TABLE),
        ("Footnote", "1 Dogs travel free."),
    )
    truth = only_document(folder).truth
    assert truth.text == "Fares\nWood\noak\t12\n1 Dogs travel free.\n"
    assert truth.floating == ("1 Dogs travel free.",)
    assert score(truth, f"Port Guide\n10\nsold\n5\nTonnes\n{truth.text}").cer == 0


def test_a_formula_does_not_excuse_a_wrong_cell(tmp_path):
    table = "<table><tr><td>Wood<td>Qty<tr><td>oak<td>12</table>"
    truth = only_document(opendataloader(tmp_path, ("Equation", "x=5"), ("Table", table))).truth
    scored = score(truth, "Wood\tQty\noak\t125")
    assert (scored.cer, scored.cell_recall) == (pytest.approx(1 / 15), 0.5)


def test_opendataloader_falls_back_on_its_markdown(tmp_path):
    write(tmp_path / "ground-truth/markdown/01030000000001.md", "# Fares")
    write(tmp_path / "pdfs/01030000000001.pdf")
    assert only_document(tmp_path).truth.text == "Fares\n"


def test_a_clone_without_git_lfs_is_explained(tmp_path):
    folder = opendataloader(tmp_path / "clone", ("Paragraph", "Boats sail."))
    write(folder / "pdfs/a.pdf", POINTER)
    with pytest.raises(InputError, match=r"only as Git LFS pointers.*git lfs pull"):
        load_corpus(tmp_path)


def test_bad_labels_are_refused_with_their_place(tmp_path):
    omnidocbench(tmp_path, ("title", {"text": ["Fares"]}))
    with pytest.raises(InputError, match=r"OmniDocBench\.json: 0\.layout_dets\.0\.text: "):
        load_corpus(tmp_path)


def test_a_users_own_folder_is_no_benchmark(tmp_path):
    write(tmp_path / "model.json", '[{"layout_dets": [], "page_info": {}}]')
    write(tmp_path / "omnidocbench-scores.json", "{}")
    write(tmp_path / "ground-truth/reference.json", '{"a.pdf": "Fares"}')
    for name in ("ground-truth/markdown/a.md", "images/logo.png", "pdfs/a.pdf", "pdfs/a.txt"):
        write(tmp_path / name)
    assert only_document(tmp_path).truth_kind == "txt"
