"""Options that several commands share."""

from typing import Annotated

from typer import Option

Profile = Annotated[
    str, Option(metavar="P", help="default, or simple: the widely used recipe, for comparing.")
]
Unit = Annotated[str, Option(metavar="U", help="What CER counts: codepoint or grapheme.")]
Tokenizer = Annotated[
    str | None, Option(metavar="FILE_OR_MODEL", help="Measure token_ratio with this tokenizer.")
]
Encoding = Annotated[
    str, Option(metavar="NAME", help="Encoding of your text files, where no BOM gives it.")
]
Jobs = Annotated[int | None, Option(metavar="N", help="Processes at once. Default: every core.")]
By = Annotated[
    list[str] | None, Option(metavar="TAG", help="Rank for each value of this tag. Repeatable.")
]
