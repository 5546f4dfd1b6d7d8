"""Planting one known fault in a wrapped text. Each cause has several ways to do it."""

import re
import unicodedata

from pdfgauge.text.characters import PRESENTATION_FORMS, RADICALS

_FORM_OF = {plain: form for form, plain in (PRESENTATION_FORMS | RADICALS).items() if plain}
_FORM_OF |= {digit: chr(ord(digit) + 0xFEE0) for digit in "0123456789"}
_HAS_FORM = re.compile("|".join(map(re.escape, sorted(_FORM_OF, key=len, reverse=True))))


def _some_lines(text, random, change):
    lines = text.splitlines()
    long_ones = [index for index, line in enumerate(lines) if len(line) >= 15]
    for index in random.sample(long_ones, random.choice([1, 3, len(long_ones)])):
        lines[index] = change(lines[index])
    return "\n".join(lines)


def _some_letters(text, random, change):
    rate = random.choice([0.01, 0.03, 0.1])
    places = [index for index, character in enumerate(text) if character.isalpha()]
    chosen = set(random.sample(places, max(round(rate * len(places)), 5)))
    return "".join(
        change(letter) if index in chosen else letter for index, letter in enumerate(text)
    )


def _another_letter(text, random, other_than=""):
    return random.choice([letter for letter in text if letter.isalpha() and letter != other_than])


def _keeping_digits(line):
    return re.sub(r"[0-9A-Za-z]+", lambda run: run[0][::-1], line[::-1])


def _is_right_to_left(text):
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)


def _reverse(text, random):
    ways = [lambda line: line[::-1]]
    if _is_right_to_left(text):
        ways += [_keeping_digits, lambda line: " ".join(reversed(line.split()))]
    return _some_lines(text, random, random.choice(ways))


def _interleave(text, random):
    lines = text.splitlines()
    half = (len(lines) + 1) // 2
    pairs = zip(lines[:half], [*lines[half:], ""], strict=False)
    return "\n".join(random.choice([" ", "\n"]).join(pair) for pair in pairs)


def _shuffle_lines(text, random):
    lines = text.splitlines()
    return "\n".join(random.sample(lines, len(lines)))


def _move_block(text, random):
    lines = text.splitlines()
    cut = random.randrange(2, len(lines) - 2)
    return "\n".join(lines[cut:] + lines[:cut])


def _read_across(text, random):
    lines = text.splitlines()
    longest = max(map(len, lines))
    return "\n".join("".join(line[at : at + 1] for line in lines[::-1]) for at in range(longest))


def _lose_spaces(text, random):
    if text.count(" ") < 20:
        return _some_lines(text, random, " ".join)
    return re.sub(" ", lambda space: random.choice([" ", ""]), text)


def _drop_stretch(text, random):
    start = random.randrange(len(text) - 20)
    return text[:start] + text[start + random.randrange(20, len(text) // 2) :]


def _add_junk(text, random):
    junk = "".join(_another_letter(text, random) for _ in range(random.randrange(10, 80)))
    return random.choice(
        [f"{junk}\n{text}", f"{text}\n{junk}", text.replace("\n", f"\n{junk}\n", 1)]
    )


def _unmap(text, random):
    stand_in = random.choice(
        [lambda letter: f"(cid:{ord(letter)})", lambda letter: "\ufffd", lambda letter: "\ue012"]
    )
    return _some_letters(text, random, stand_in)


def _double_letters(line):
    return "".join(character if character.isspace() else 2 * character for character in line)


WAYS = {
    "invisible": [
        lambda text, random: _some_lines(text, random, lambda line: f"\u202b{line}\u202c"),
        lambda text, random: _some_letters(
            text, random, lambda letter: letter + random.choice("\u200b\u200e\ufeff")
        ),
    ],
    "forms": [lambda text, random: _HAS_FORM.sub(lambda plain: _FORM_OF[plain[0]], text)],
    "reversed": [_reverse],
    "order": [_interleave, _shuffle_lines, _move_block, _read_across],
    "spacing": [
        _lose_spaces,
        lambda text, random: _some_letters(text, random, lambda letter: letter + " "),
        lambda text, random: _some_lines(text, random, " ".join),
    ],
    "unmapped": [_unmap],
    "duplicated": [
        lambda text, random: _some_lines(text, random, lambda line: f"{line}\n{line}"),
        lambda text, random: _some_lines(text, random, _double_letters),
        lambda text, random: text + "\n" + text,
    ],
    "missing": [
        _drop_stretch,
        lambda text, random: _some_letters(text, random, lambda letter: ""),
        lambda text, random: _some_lines(text, random, lambda line: ""),
    ],
    "extra": [
        _add_junk,
        lambda text, random: _some_letters(
            text, random, lambda letter: letter + _another_letter(text, random, letter)
        ),
    ],
    "misread": [
        lambda text, random: _some_letters(
            text, random, lambda letter: _another_letter(text, random, letter)
        )
    ],
}
