"""Numbers in inline markup stay the numbers that a reader sees."""

import pytest

from pdfgauge.extractor.web.reader import read_web

FRACTION = "<mfrac><mn>1</mn> <mn>4</mn></mfrac>"
CASES = {
    "10<sup>9</sup> and CO<sub>2</sub>": "10⁹ and CO₂",
    "10<sup>–3</sup> or 10<sup>-</sup><sup>3</sup>": "10⁻³ or 10⁻³",
    "in 1987<sup><a href=#n>4</a></sup><sup>5</sup>": "in 1987⁴ ⁵",
    "in 1987<sup>4,5</sup> and 1990<sup>[6]</sup>": "in 1987⁴,⁵ and 1990[6]",
    "2<sup>1.5</sup>, 2<sup>n</sup>, 2<sup>n+1</sup>": "2^1.5, 2^n, 2^(n+1)",
    "١٠<sup>٦</sup>": "١٠^٦",
    "the 4<sup>th</sup> at $7<sup>.50</sup>": "the 4th at $7.50",
    "10<span style='VERTICAL-ALIGN: super'>4</span>": "10⁴",
    "H<span style='vertical-align:sub'>2</span>O": "H₂O",
    "10<span class='note superscript'>4</span>": "10⁴",
    "Report <span class=sub>2019</span>": "Report 2019",
    "<del>45</del><ins>30</ins>": "45 30",
    "<s>45 EUR</s>30 EUR": "45 EUR 30 EUR",
    "<span style='text-decoration: line-through'>45</span>-5": "45 -5",
    "<span class=old>$45</span><span class=new>$30</span>": "$45 $30",
    "<span>45</span><span>30</span>": "45 30",
    "7<span style='font-size: 60%'>50</span>": "7 50",
    "<a href=/1>1</a><a href=/2>2</a>": "1 2",
    "<b>1</b>9<span>8</span>7<wbr>0": "19870",
    "<span style='color: red'>19</span><span style='font-size: 11pt'>87</span>": "1987",
    "<span class=sign>$</span><span class=whole>7</span><span class=rest>.50</span>": "$7.50",
    f"<math><mn>3</mn>{FRACTION}</math>": "3 1/4",
    f"<math><msup><mn>2</mn>{FRACTION}</msup></math>": "2^(1/4)",
    "<math><mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><mn>2</mn></mfrac></math>": "(a+1)/2",
    "<math><msubsup><mi>x</mi><mn>1</mn><mn>2</mn></msubsup></math>": "x₁²",
    "<math><mn>2</mn><msqrt><mn>3</mn></msqrt></math>": "2√3",
    "<math><mroot><mn>8</mn><mn>3</mn></mroot></math>": "8^(1/3)",
    f"<math><semantics>{FRACTION}<annotation>\\frac14</annotation></semantics></math>"
    "<span class=katex-html>41</span>": "1/4",
}


@pytest.mark.parametrize(("markup", "text"), CASES.items())
def test_numbers_are_neither_glued_nor_cut(markup, text):
    page = read_web(f"<p>{markup}<table><tr><th>Size<td>{markup}</table>".encode())
    assert page.text == f"{text}\n\nSize\t{text}\n"
