"""Telling a photograph from a picture that may hold text, without loading OCR."""

from PIL import Image, ImageChops

# The thresholds are for one pixel a point. Shares are of all pixels, and shades are out of 255.
_PAPER_SHARE, _PAPER_SHADES = 0.6, 21
_GROUND_SHARE, _GROUND_SHADES = 0.45, 41
_FLAT_SHARE, _FLAT_STEP = 0.3, 4
_EDGE_PIXELS, _EDGE_STEP = 100, 60


def may_hold_text(preview: Image.Image) -> bool:
    """Return whether a grey image has even paper, or else sharp edges on a smooth ground."""
    if commonest_share(preview, _PAPER_SHADES) > _PAPER_SHARE:
        darkest, lightest = preview.getextrema()
        return darkest != lightest
    width, height = preview.size
    steps = ImageChops.difference(
        preview.crop((1, 1, width, height)), preview.crop((0, 0, width - 1, height - 1))
    ).histogram()
    return (
        has_ground(preview)
        and sum(steps[:_FLAT_STEP]) > _FLAT_SHARE * sum(steps)
        and sum(steps[_EDGE_STEP:]) >= _EDGE_PIXELS
    )


def has_ground(image: Image.Image) -> bool:
    """Return whether much of a grey image has about one shade, unlike most photographs."""
    return commonest_share(image, _GROUND_SHADES) > _GROUND_SHARE


def commonest_share(image: Image.Image, shades: int) -> float:
    """Return the largest share of the pixels that lies within so many neighbouring shades."""
    counts = image.histogram()
    return max(sum(counts[start : start + shades]) for start in range(256)) / sum(counts)
