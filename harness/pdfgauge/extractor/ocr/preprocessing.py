"""Preprocessing a scan for OCR: denoising, whitening the paper, scaling and deskewing."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter
from scipy import ndimage

from pdfgauge.extractor.ocr.connected_components import Components, Mask

Grey = NDArray[np.uint8]

WHITE = 255
# In pixels.
_SMALLEST_LETTER, _LARGEST_LETTER = 15, 40
_MAX_PIXELS = 40_000_000
# In grey levels.
_MIN_GRAIN = 4
_FAINTEST_INK = 45
_MAX_DEGREES = 15
# In the area of one letter.
_HALFTONE_DOTS = 3
_POINTS_FOR_SKEW = 12_000


@dataclass(frozen=True)
class PreprocessedImage:
    """A scan that was enlarged by `scale`, then rotated anticlockwise by `skew` degrees."""

    grey: Grey
    ink: Mask
    letter_size: float
    scale: float
    skew: float


def preprocess(scan: Image.Image) -> PreprocessedImage | None:
    """Return a greyscale scan made ready for OCR, or None if it has no ink."""
    grey = np.array(_denoised(scan))
    _invert_dark_panels(grey)
    grey = _normalize_background(grey)
    components = Components.of(ink := _ink_of(grey))
    if not (size := components.letter_size):
        return None
    grey = _descreened(grey, components)
    scale = min(max(size, _SMALLEST_LETTER), _LARGEST_LETTER) / size
    scale = min(scale, math.sqrt(_MAX_PIXELS / grey.size))
    skew = _skew(ink)
    image = Image.fromarray(grey)
    if scale != 1:
        wanted = (max(round(scale * image.width), 1), max(round(scale * image.height), 1))
        image = image.resize(wanted, Image.Resampling.LANCZOS)
    if skew:
        image = image.rotate(skew, Image.Resampling.BICUBIC, expand=True, fillcolor=WHITE)
    grey = np.array(image)
    return PreprocessedImage(grey, _ink_of(grey), size * scale, scale, skew)


def _denoised(scan: Image.Image) -> Image.Image:
    sample = np.asarray(scan)[::8].astype(np.int16)
    # Most of a page is paper, where neighbours differ only by grain.
    grain = (
        float(np.percentile(np.abs(sample[:, 2:] - sample[:, :-2]), 70)) if scan.width > 2 else 0
    )
    if grain < _MIN_GRAIN:
        return scan
    return scan.filter(ImageFilter.GaussianBlur(min(0.35 + grain / 90, 1.2)))


def _descreened(grey: Grey, components: Components) -> Grey:
    """Return the image without halftone shading: blurred, its dots are a tint like any other."""
    size = int(components.letter_size)
    dots = components.boxes[components.long < size / 5] // size
    counts = np.zeros([side // size + 1 for side in grey.shape])
    np.add.at(counts, (dots[:, 1], dots[:, 0]), 1)
    if not (is_shaded := ndimage.uniform_filter(counts, 3) > _HALFTONE_DOTS).any():
        return grey
    blurred = Image.fromarray(grey).filter(ImageFilter.GaussianBlur(size / 14))
    mask = ndimage.binary_dilation(is_shaded, iterations=3).repeat(size, 0).repeat(size, 1)
    tintless = _normalize_background(np.asarray(blurred))
    return np.where(mask[: len(grey), : grey.shape[1]], tintless, grey)


def _invert_dark_panels(grey: Grey) -> None:
    """Invert light-on-dark areas in place, such as a table's header or a whole page."""
    components = Components.of(grey < _otsu_threshold(grey))
    is_large = (components.short > _SMALLEST_LETTER) & (components.long > 4 * _SMALLEST_LETTER)
    for index in np.flatnonzero(is_large):
        where, dark = components.window(index)
        if dark.mean() < 0.5:
            continue
        panel = ndimage.binary_fill_holes(dark)
        if panel.mean() < 0.8 or len(Components.of(letters := panel & ~dark).boxes) < 3:
            continue
        window = grey[where]
        ground = np.median(window[dark])
        # A shadow has holes too, but they are hardly lighter than it is.
        if np.median(window[letters]) > ground + 1.5 * _FAINTEST_INK:
            light = (window[panel] - ground) / max(float(window[panel].max() - ground), 1)
            window[panel] = WHITE * (1 - light.clip(0, 1))


def _normalize_background(grey: Grey) -> Grey:
    """Return the image without shadows and tints, and with its darkest ink black."""
    image = Image.fromarray(grey)
    coarse = np.asarray(image.reduce(max(max(grey.shape) // 400, 2)))
    paper = ndimage.uniform_filter(ndimage.grey_closing(coarse, size=(9, 9)), 3)
    even = np.asarray(Image.fromarray(paper).resize(image.size, Image.Resampling.BILINEAR))
    share = grey / np.maximum(even, 2 * _FAINTEST_INK).astype(np.float32)
    sample: NDArray[np.floating] = share[::3, ::3]
    # Leave out the black border of a page that was scanned with the lid open.
    if (is_paper := even[::3, ::3] >= 2 * _FAINTEST_INK).any():
        sample = sample[is_paper]
    white = min(float(np.percentile(sample, 35)), 1)
    inked = sample[sample < white - _FAINTEST_INK / WHITE]
    black = float(np.percentile(inked, 5)) if inked.size else white - 1
    return np.asarray(((share - black) * (WHITE / (white - black))).clip(0, WHITE), np.uint8)


def _ink_of(grey: Grey) -> Mask:
    return grey < _otsu_threshold(grey)


def _otsu_threshold(grey: Grey) -> int:
    """Return the grey level that best separates ink from paper, by Otsu's method."""
    counts = np.array(Image.fromarray(grey).histogram(), float)
    below, sums = counts.cumsum(), (counts * np.arange(WHITE + 1)).cumsum()
    variance = (sums[-1] * below - sums * below[-1]) ** 2 / (below * (below[-1] - below) + 1)
    return min(int(variance.argmax()) + 1, WHITE - _FAINTEST_INK)


def _skew(ink: Mask) -> float:
    """Return the angle at which the projection profile of rows, or of columns, is sharpest."""
    rows, columns = np.nonzero(ink)
    random = np.random.default_rng(0)
    chosen = random.integers(len(rows), size=_POINTS_FOR_SKEW)
    # Whole pixels would favour the angles of their own grid.
    xs, ys = (axis[chosen] + random.random(_POINTS_FOR_SKEW) for axis in (columns, rows))
    unit = max(max(ink.shape) / 800, 1)

    def sharpness(degrees: float) -> float:
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        profiles = (
            np.bincount(((places - places.min()) / unit).astype(int))
            for places in (ys * cos - xs * sin, xs * cos + ys * sin)
        )
        return max(
            float(np.square(np.diff(profile, prepend=0, append=0)).sum()) for profile in profiles
        )

    rough = max(np.arange(-_MAX_DEGREES, _MAX_DEGREES + 0.1, 0.5), key=sharpness)
    best = float(max(rough + np.arange(-0.4, 0.41, 0.05), key=sharpness))
    # Rotating blurs the image, so it is done only for a clear gain.
    return round(best, 2) if sharpness(best) > 1.15 * sharpness(0) else 0
