"""Stories: the runs of passages that are read down a column or a box without a break."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from pdfgauge.extractor.layout.columns import segments_of
from pdfgauge.extractor.layout.passages import Passage, is_under, runs_on
from pdfgauge.extractor.page_content import Style
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box


def mark_stories(passages: list[Passage]) -> None:
    """Give each passage its story, which goes down the page and jumps over no other text."""
    story: list[Passage] = []
    for passage in passages:
        if (
            not story
            or not is_under(story[-1], passage)
            or _is_divided(story[-1], passage, passages)
        ):
            story = []
        story.append(passage)
        passage.story = story


def _is_divided(upper: Passage, lower: Passage, passages: list[Passage]) -> bool:
    """Return whether other text stands between two passages, or flows round the upper one."""
    return any(
        (other.overlap_across(upper) > 0 and other.top > upper.bottom)
        or (other.overlap_across(upper) > upper.width / 2 and other.top < upper.top)
        for other in passages
        if upper.bottom < other.bottom < lower.top
    )


def stories_of(passages: list[Passage]) -> list[list[Passage]]:
    return [passage.story for passage in passages if passage is passage.story[0]]


def usual_width(story: list[Passage]) -> float:
    """Return the width of the column that a story is in, which may start under a wide title."""
    return _main_passage(story).width


def with_foot_notes_last(
    passages: list[Passage], params: ExtractorParams, right_to_left: bool
) -> list[Passage]:
    """Move to the end the small text at a column's foot, if a sentence runs on past it."""
    notes: dict[Passage, None] = {}
    for index, body in enumerate(passages):
        following = passages[index + 1 :]
        small = list(takewhile(partial(Passage.is_smaller, other=body, params=params), following))
        for rest in following[len(small) : len(small) + 1]:
            if rest.top < body.bottom and runs_on(body, rest, params, right_to_left):
                notes |= {note: None for note in small if is_under(body, note)}
                last_body = body
    if not notes:
        return passages
    kept = [passage for passage in passages if passage not in notes]
    # The last column's own notes stay behind those of the others.
    end = max(at for at, one in enumerate(kept, 1) if not one.is_smaller(last_body, params))
    return [*kept[:end], *notes, *kept[end:]]


def with_stories_whole(
    passages: list[Passage], fills: Sequence[Box], params: ExtractorParams
) -> list[Passage]:
    """Return the passages, with the rest of each story moved up behind its start."""
    stories = stories_of(passages)
    fills = fills[: params.max_passages]
    for index, story in enumerate(stories):
        while story and (rest := _rest_of(story, stories[index + 1 :], passages, fills, params)):
            for passage in rest:
                passage.story = story
            story += rest
            rest.clear()
    return [passage for story in stories for passage in story]


def floating_groups(
    passages: list[Passage], fills: Sequence[Box], params: ExtractorParams
) -> dict[Passage, int]:
    """Return a number for the passages of each margin note, inset and box beside the main story."""
    stories = stories_of(passages)
    main = max(stories, key=lambda story: sum(passage.length for passage in story))
    body = _main_passage(main)
    if body.is_table or body.lines <= params.min_interleaved_lines:
        return {}
    boxes = [fill for fill in fills[: params.max_passages] if not _holds(fill, body)]

    def floats(story: list[Passage]) -> bool:
        first = story[0]
        is_inset = any(
            other.length > first.length
            and other.story is not story
            and other.overlap_down(first) > first.size / 2
            and other.overlap_across(first) > first.width / 2
            for other in passages
        )
        is_boxed = any(
            all(_holds(box, other) == (other.story is story) for other in passages)
            for box in boxes
            if _holds(box, first)
        )
        return is_inset or is_boxed or _is_margin_note(story, main, params)

    floating = [story for story in stories if story is not main and floats(story)]
    return {passage: number for number, story in enumerate(floating, 1) for passage in story}


def _rest_of(
    story: list[Passage],
    later: list[list[Passage]],
    passages: list[Passage],
    fills: Sequence[Box],
    params: ExtractorParams,
) -> list[Passage] | None:
    """Return the story that stands right under this one, if it belongs to it."""
    last = story[-1]
    below = [
        passage for passage in passages if is_under(last, passage) and passage.story is not story
    ]
    first = min(below, key=lambda passage: passage.top, default=None)
    if not first or first is not first.story[0]:
        return None
    if _is_one_column(story, first.story, passages, params):
        return first.story
    later = [other for other in later if other]
    place = next((place for place, other in enumerate(later) if other[0] is first), None)
    if place is None:
        return None
    gap = (first.top - last.bottom) / last.size
    is_same_type = last.has_size_of(first, params)
    is_wrapped = min(first.lines, last.lines) > 2 and is_same_type and gap < params.max_leading
    if is_wrapped:
        return first.story
    between = later[:place]
    # A title over two columns goes with neither.
    if between and is_under(last, between[0][0]):
        return None
    if any(first.overlap_across(other[-1]) > 0 and other[0].top < first.top for other in between):
        return None
    if all(_is_margin_note(other, story, params) for other in between):
        return first.story
    is_near = gap < params.max_box_heading_gap
    is_headed = is_near and _heads(story, first, params)
    return first.story if is_headed or _share_a_box(last, first, between[0][0], fills) else None


def _is_one_column(
    upper: list[Passage], lower: list[Passage], passages: list[Passage], params: ExtractorParams
) -> bool:
    """Return whether two stories are set alike, and the space between them ends at their column."""
    above, below = _main_passage(upper), _main_passage(lower)
    last, first = upper[-1], lower[0]
    is_alike = (
        min(above.lines, below.lines) > 1
        and above.has_size_of(below, params)
        and above.overlap_across(below) > params.full_line_share * max(above.width, below.width)
        and first.top - last.bottom < params.max_box_heading_gap * above.size
    )
    # A space that crosses the page divides rows of boxes, or one article from the next.
    return is_alike and any(
        other.top < last.bottom and first.top < other.bottom and other.overlap_across(above) <= 0
        for other in passages
    )


def _main_passage(story: list[Passage]) -> Passage:
    return max(story, key=lambda passage: passage.length)


def _is_margin_note(note: list[Passage], story: list[Passage], params: ExtractorParams) -> bool:
    """Return whether a story is narrow and in small type, unlike a heading in the margin."""
    main, body = _main_passage(note), _main_passage(story)
    return (
        main.lines > 2
        and main.is_smaller(body, params)
        and main.width < params.min_column_ratio * usual_width(story)
    )


def _heads(story: list[Passage], body: Passage, params: ExtractorParams) -> bool:
    """Return whether a story is only a heading for the text under it."""
    heading = story[0]
    if len(story) > 1 or heading.lines > 2 or heading.is_table or heading.length > body.length:
        return False
    is_larger = body.is_smaller(heading, params)
    return is_larger or (_is_bold(heading) and not _is_bold(body))


def _is_bold(passage: Passage) -> bool:
    return all(part.style & Style.BOLD for item in passage.items for part in segments_of(item))


def _share_a_box(upper: Passage, lower: Passage, other: Passage, fills: Sequence[Box]) -> bool:
    """Return whether a shaded box holds the first two passages and not the third."""
    return any(
        _holds(fill, upper) and _holds(fill, lower) and not _holds(fill, other) for fill in fills
    )


def _holds(box: Box, passage: Passage) -> bool:
    left, top, right, bottom = box
    middle = (passage.top + passage.bottom) / 2
    return left <= passage.left and passage.right <= right and top < middle < bottom
