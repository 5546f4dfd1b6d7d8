"""The formats in which Word prints the numbers of lists, notes and pages (ST_NumberFormat)."""

import re
from string import ascii_lowercase, ascii_uppercase

# Larger numbers are given in plain digits.
_MAX_NUMBER = 9999


def _range(first: str, length: int) -> str:
    return "".join(chr(ord(first) + offset) for offset in range(length))


_AIUEO = (
    "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン"
)
_IROHA = (
    "イロハニホヘトチリヌルヲワカヨタレソツネナラム"
    "ウヰノオクヤマケフコエテアサキユメミシヱヒモセスン"
)
_RUSSIAN = "абвгдежзиклмнопрстуфхцчшщыэюя"
_HEBREW = "אבגדהוזחטיכלמנסעפצקרשת"
_HAN = "〇一二三四五六七八九"
# After its last letter, such an alphabet goes on with doubled letters.
_ALPHABETS = {
    "lowerLetter": ascii_lowercase,
    "upperLetter": ascii_uppercase,
    "russianLower": _RUSSIAN,
    "russianUpper": _RUSSIAN.upper(),
    "arabicAlpha": "أبتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "arabicAbjad": "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ",
    "hebrew2": _HEBREW,
    "thaiLetters": "กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ",
    "hindiVowels": _range("क", 37).replace("ऩ", ""),
    "hindiConsonants": _range("अ", 16),
    "chicago": "*†‡§",
}
# These start again after their last sign.
_CYCLES = {
    "aiueo": _range("ｱ", 44) + "ｦﾝ",
    "aiueoFullWidth": _AIUEO,
    "iroha": "ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳヰﾉｵｸﾔﾏｹﾌｺｴﾃｱｻｷﾕﾒﾐｼヱﾋﾓｾｽﾝ",
    "irohaFullWidth": _IROHA,
    "ganada": "가나다라마바사아자차카타파하",
    "chosung": "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
}
# These go on in plain digits.
_SERIES = {
    "decimalEnclosedCircle": _range("①", 20),
    "decimalEnclosedCircleChinese": _range("①", 10),
    "decimalEnclosedParen": _range("⑴", 20),
    "decimalEnclosedFullstop": _range("⒈", 20),
    "ideographEnclosedCircle": _range("㈠", 10),
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "ideographZodiac": "子丑寅卯辰巳午未申酉戌亥",
}
_DIGITS = {
    "decimalFullWidth": _range("０", 10),
    "decimalFullWidth2": _range("０", 10),
    "hindiNumbers": _range("०", 10),
    "thaiNumbers": _range("๐", 10),
    "ideographDigital": _HAN,
    "japaneseDigitalTenThousand": _HAN,
    "taiwaneseDigital": "○" + _HAN[1:],
    "koreanDigital": "영일이삼사오육칠팔구",
    "koreanDigital2": "零" + _HAN[1:],
}
# The ten digits, then ten, hundred and thousand; and where a "one" before those is left out.
_COUNTING = {
    "chineseCounting": (_HAN + "十百千", "^一(?=十)"),
    "chineseCountingThousand": (_HAN + "十百千", "^一(?=十)"),
    "taiwaneseCounting": (_HAN + "十百千", "^一(?=十)"),
    "taiwaneseCountingThousand": ("零" + _HAN[1:] + "十百千", "^一(?=十)"),
    "chineseLegalSimplified": ("零壹贰叁肆伍陆柒捌玖拾佰仟", "^$"),
    "ideographLegalTraditional": ("零壹貳參肆伍陸柒捌玖拾佰仟", "^$"),
    "japaneseCounting": (_HAN + "十百千", "〇|一(?=[十百千])"),
    "japaneseLegal": ("〇壱弐参四伍六七八九拾百阡", "〇"),
    "koreanCounting": ("영일이삼사오육칠팔구십백천", "영|일(?=[십백천])"),
}
_ROMAN = dict(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        "M CM D CD C XC L XL X IX V IV I".split(),  # noqa: SIM905
        strict=True,
    )
)
_HEBREW_VALUES = dict(
    zip((400, 300, 200, *range(100, 10, -10), *range(10, 0, -1)), _HEBREW[::-1], strict=True)
)
_WORDS = {
    "cardinalText": "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen "
    "Fourteen Fifteen Sixteen Seventeen Eighteen Nineteen Twenty",
    "ordinalText": "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh "
    "Twelfth Thirteenth Fourteenth Fifteenth Sixteenth Seventeenth Eighteenth Nineteenth Twentieth",
}
_TEMPLATES = {"none": "", "decimalZero": "{:02}", "hex": "{:X}", "numberInDash": "- {} -"}
# A custom format is given by its first numbers, as in "001, 002, 003, ...".
_PADDED = re.compile(r"0{1,8}1(?=,)")
_GREEK = {"α": "αβγδεζηθικλμνξοπρστυφχψω", "Α": "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"}


def format_number(number: int, name: str) -> str:
    """Return the number in the format of this name, or in plain digits if that is unknown."""
    if name in _TEMPLATES:
        return _TEMPLATES[name].format(number)
    if name in _DIGITS:
        return str(number).translate(str.maketrans("0123456789", _DIGITS[name]))
    if padded := _PADDED.match(name):
        return str(number).zfill(len(padded[0]))
    if not 0 < number <= _MAX_NUMBER:
        return str(number)
    if alphabet := _ALPHABETS.get(name) or _GREEK.get(name[:1]):
        rounds, index = divmod(number - 1, len(alphabet))
        return alphabet[index] * (rounds + 1)
    if cycle := _CYCLES.get(name):
        return cycle[(number - 1) % len(cycle)]
    if number <= len(series := _SERIES.get(name) or _WORDS.get(name, "").split()):
        return series[number - 1]
    if name in _COUNTING:
        return _counted(number, *_COUNTING[name])
    match name:
        case "upperRoman":
            return _additive(number, _ROMAN)
        case "lowerRoman":
            return _additive(number, _ROMAN).lower()
        case "hebrew1":
            return _additive(number, _HEBREW_VALUES).replace("יה", "טו").replace("יו", "טז")
        case "ordinal":
            last = 0 if number % 100 in (11, 12, 13) else number % 10
            return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")
    return str(number)


def _additive(number: int, signs: dict[int, str]) -> str:
    text = ""
    for value, sign in signs.items():
        times, number = divmod(number, value)
        text += sign * times
    return text


def _counted(number: int, signs: str, left_out: str) -> str:
    zero, units = signs[0], ["", *signs[10:]]
    places = zip(map(int, reversed(str(number))), units, strict=False)
    text = "".join(reversed([signs[digit] + unit if digit else zero for digit, unit in places]))
    return re.sub(left_out, "", re.sub(f"{zero}+", zero, text).rstrip(zero))
