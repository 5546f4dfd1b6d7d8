"""A PNG, JPEG or TIFF file as a source of pages."""

from collections.abc import Container, Iterator
from itertools import count

from PIL import Image

from pdfgauge.errors import InputError
from pdfgauge.external.images import is_thumbnail_or_mask, quietly, upright
from pdfgauge.external.page_checks import POINTS_PER_INCH, check_pixels
from pdfgauge.extractor.page_content import PageContent, Picture, SourcePage, unreadable_page
from pdfgauge.model.document import Page
from pdfgauge.text.display import cause_of


def image_pages(
    image: Image.Image, name: str, wanted: Container[int]
) -> Iterator[SourcePage | Page]:
    """Yield a SourcePage for each frame, or an empty Page if it is unwanted or unreadable.

    Raise InputError if the first page is unreadable, or if there is none.
    """
    number = 0
    # The other frames of a PNG or a JPEG are an animation or a preview.
    for frame in count() if image.format == "TIFF" else [0]:
        try:
            with quietly():
                image.seek(frame)
                if is_thumbnail_or_mask(image):
                    continue
                if is_wanted := number + 1 in wanted:
                    check_pixels(*image.size)
                    scan, dpi = upright(image, "L")
        except EOFError:
            if not number:
                raise InputError(f"{name}: holds only thumbnails or masks, and no page") from None
            return
        except Exception as error:  # A damaged file can trip a decoder anywhere.
            if (number := number + 1) == 1:
                raise InputError(
                    f"{name}: the image is damaged or cut off ({cause_of(error)})"
                ) from None
            yield unreadable_page(number, cause_of(error))
            if image.tell() < frame:
                return
            continue
        number += 1
        if not is_wanted:
            yield Page(number)
            continue
        width, height = (round(side * POINTS_PER_INCH / dpi, 2) for side in scan.size)
        box = (0, 0, width, height)
        content = PageContent(number, width, height, box, pictures=[Picture(box, *scan.size)])
        yield SourcePage(content, lambda *_, scan=scan: scan)
