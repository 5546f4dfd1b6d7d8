"""Time the reading of a tagged PDF's truth, at 100 and at 1,000 pages."""

import time

import typst

from pdfgauge.corpus.truth import Truth
from pdfgauge.formats.tagged_pdf.reader import parse_tagged_pdf

SOURCE = """
#set page(header: [Harbour Report], numbering: "1")
#for number in range(PAGES) [
  = Chapter #number
  #for _ in range(6) [#par(lorem(70))]
  #table(columns: 4, ..range(20).map(str))
  #pagebreak(weak: true)
]
"""

for pages in (100, 1000):
    pdf = typst.compile(SOURCE.replace("PAGES", str(pages)).encode())
    started = time.process_time()
    truth = Truth.of(parse_tagged_pdf(pdf))
    seconds = time.process_time() - started
    print(f"{pages} pages, {len(truth.text):,} characters: {seconds:.1f} s")
