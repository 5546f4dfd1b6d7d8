import csv
import io

import pytest

from pdfgauge.formats.extracted_table import ExtractedTable
from pdfgauge.formats.text import table_block
from pdfgauge.model.document import Cell


def table(*cells):
    return ExtractedTable([table_block(list(cells), "all")])


def test_spanning_heads_name_each_column_and_a_spanning_label_is_in_each_row():
    head = [Cell("Tree", 0, 0, 2), Cell("Age", 0, 1, 1, 2), Cell("min", 1, 1), Cell("max", 1, 2)]
    body = [Cell("Oak", 2, 0, 2), Cell("007", 2, 1), Cell("9", 2, 2), Cell("none", 3, 1, 1, 2)]
    assert table(*head, *body).to_dataframe().to_dict("list") == {
        "Tree": ["Oak", "Oak"],
        "Age min": ["007", "none"],
        "Age max": ["9", ""],
    }
    assert table(*head, *body).to_dataframe(header=False).shape == (4, 3)


@pytest.mark.parametrize(
    "text", ["-5", "-1,234.50", "+3.5 %", "-$5", "-1 234,5 €", "-1.5e-3", "(5.00)", "-", 'a,"b"']
)
def test_numbers_and_plain_text_reach_the_csv_unchanged(text):
    assert list(csv.reader(io.StringIO(table(Cell(text, 0, 0)).to_csv()))) == [[text]]


@pytest.mark.parametrize("text", ["=1+1", "-1+2", "-A1", "@SUM(A1)", " =A1", "＝1", "+44 20 7946"])
def test_a_formula_stays_text_in_the_csv(text, tmp_path):
    table(Cell(text, 0, 0)).to_csv(tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text() == f"'{text}\n"
