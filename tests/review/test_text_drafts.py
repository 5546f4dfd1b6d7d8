from pdfgauge.check.page_finding import part_like


def test_a_page_is_not_taken_for_another_page_of_the_same_form():
    form = "\n".join(f"Clause {number} of the terms applies to each order." for number in range(20))
    pages = [f"{form}\nTotal: {total}\n{form}" for total in ("1,200", "75", "9,431")]
    corrected = [page.replace("Total", "TOTAL") for page in pages]
    assert [part_like(page, "\n\n".join(corrected)) for page in pages] == corrected
    assert part_like("A page that the draft lacks.", "\n\n".join(corrected)) == ""


def test_a_page_keeps_its_first_and_last_lines_when_text_was_typed_into_it():
    lines = ["Fares", *(f"Zone {number} costs {7 * number} cents." for number in range(60)), "3"]
    corrected = "\n".join([*lines[:40], "A lost line that was typed in. " * 6, *lines[40:]])
    assert part_like("\n".join(lines), f"Before\n\n{corrected}\n\nAfter") == corrected
