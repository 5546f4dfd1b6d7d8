"""A page's tags, as they are read through the parent tree."""

import playa
from pikepdf import Array, Dictionary, Name
from tagged import TaggedPdf

from pdfgauge.extractor.sources.structure_tree import StructureTree


def tags_of(pdf, *children, loop=None):
    """Return the tags by `mcid`, which counts the texts from 1 as they were drawn."""
    owners = {}

    def link(element):
        for kid in element.K:
            if "/S" in kid:
                kid.P = element
                link(kid)
            else:
                owners[int(kid.MCID)] = element

    link(body := pdf.tag("Sect", *children))
    if loop:
        body.P = loop
    entry = Array([owners.get(mcid) for mcid in range(max(owners) + 1)])
    pdf.root.ParentTree = Dictionary(Kids=[pdf.pdf.make_indirect(Dictionary(Nums=[7, entry]))])
    pdf.pages[0].StructParents = 7
    with playa.parse(pdf.save(body)) as document:
        return StructureTree(document.catalog).tags(document.pages[0].attrs)


def test_tags_give_the_place_the_block_and_its_role():
    pdf = TaggedPdf()
    pdf.root.RoleMap = Dictionary(Subhead=Name.H2)
    text = pdf.tag("P", "Boats", pdf.tag("Span", "lie here"))
    item = pdf.tag("LI", pdf.tag("Lbl", "1."), pdf.tag("LBody", "Ropes"))
    tags = tags_of(pdf, pdf.tag("Subhead", "Harbour"), text, pdf.tag("L", item))
    assert sorted(tags, key=lambda mcid: tags[mcid].place) == [5, 2, 1, 3, 4]
    assert tags[5].heading_level == 2
    assert tags[1].element == tags[2].element != tags[5].element
    assert tags[3].list_item == tags[4].list_item != tags[1].list_item


def test_a_cell_stands_after_those_that_span_its_row():
    pdf = TaggedPdf()
    tall = "Oak", {"A": Dictionary(O=Name.Table, RowSpan=2)}
    tags = tags_of(pdf, pdf.tag("Table", pdf.row(700, tall, "7"), pdf.row(680, None, "4")))
    assert [tags[mcid].cell[1:5] for mcid in (1, 2, 3)] == [
        (0, 0, 2, 1),
        (0, 1, 1, 1),
        (1, 1, 1, 1),
    ]


def test_a_tag_inside_itself_leaves_the_page_untagged():
    pdf = TaggedPdf()
    text = pdf.tag("P", "Boats")
    assert tags_of(pdf, text, loop=text) == {}
