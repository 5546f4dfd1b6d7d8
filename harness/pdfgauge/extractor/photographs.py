"""Telling a photograph from a picture that may hold text, without loading OCR."""

from PIL import Image, ImageChops

from pdfgauge.extractor.params import ExtractorParams


def may_hold_text(preview: Image.Image, params: ExtractorParams) -> bool:
    """Return whether a grey image has even paper, or else sharp edges on a smooth background."""
    if _commonest_share(preview, params.paper_shades) > params.paper_share:
        darkest, lightest = preview.getextrema()
        return darkest != lightest
    width, height = preview.size
    steps = ImageChops.difference(
        preview.crop((1, 1, width, height)), preview.crop((0, 0, width - 1, height - 1))
    ).histogram()
    return (
        has_background(preview, params)
        and sum(steps[: params.flat_step]) > params.flat_share * sum(steps)
        and sum(steps[params.edge_step :]) >= params.min_edge_pixels
    )


def has_background(image: Image.Image, params: ExtractorParams) -> bool:
    """Return whether much of a grey image has about one shade, unlike most photographs."""
    return _commonest_share(image, params.background_shades) > params.background_share


def _commonest_share(image: Image.Image, shades: int) -> float:
    """Return the largest share of pixels that fits in a range of `shades` grey levels."""
    counts = image.histogram()
    return max(sum(counts[start : start + shades]) for start in range(256)) / sum(counts)
