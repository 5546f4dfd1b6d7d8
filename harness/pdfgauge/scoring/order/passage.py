"""A stretch that an output shares with its truth, and the record of the places that are taken."""

from typing import NamedTuple


class Passage(NamedTuple):
    """`length` letters that are the same from `start` in the output and `place` in the truth."""

    start: int
    place: int
    length: int

    @property
    def end(self) -> int:
        return self.start + self.length

    @property
    def place_end(self) -> int:
        return self.place + self.length


class Coverage(bytearray):
    """A byte for each letter of the truth: 1 once a passage has that place, and else 0."""

    def is_free(self, passage: Passage) -> bool:
        """True if most of the passage's place is not yet taken."""
        return 2 * self.count(0, passage.place, passage.place_end) > passage.length

    def take(self, passage: Passage) -> Passage:
        """Take the passage's place, and return the passage without ends that were taken before."""
        place = self.find(0, passage.place, passage.place_end)
        end = self.rfind(0, passage.place, passage.place_end) + 1
        self[place:end] = b"\1" * (end - place)
        return Passage(passage.start + place - passage.place, place, end - place)
