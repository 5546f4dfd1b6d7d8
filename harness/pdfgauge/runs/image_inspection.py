"""What Pillow finds in an image. This runs in a worker, since a damaged file may crash it."""

from pdfgauge.errors import InputError
from pdfgauge.external.page_checks import TooLargeError, check_pixels
from pdfgauge.model.file_types import image_format
from pdfgauge.runs.pdf_inspection import Preflight
from pdfgauge.text.display import cause_of


def inspect_image(payload: tuple[bytes, int]) -> Preflight:
    """Count an image's pages, and decode the first ones. The payload is (file, how many)."""
    from pdfgauge.external.images import open_image, page_frames

    content, max_pages = payload
    if not (found := image_format(content)):
        return Preflight(refusal="it is not a PNG, JPEG or TIFF image")
    pages = 0
    try:
        with open_image(content, "it cannot be opened") as image:
            for pages, frame in enumerate(page_frames(image), 1):
                check_pixels(*frame.size)
                if pages <= max_pages:
                    frame.load()
    except (InputError, TooLargeError) as error:
        return Preflight(refusal=str(error))
    except Exception as error:  # A damaged file can trip a decoder anywhere.
        damage = f"the image is damaged or cut off ({cause_of(error)})"
        return Preflight(pages or None, damage=damage, image_format=found)
    return Preflight(pages, image_format=found)
