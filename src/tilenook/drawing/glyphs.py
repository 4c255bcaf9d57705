"""The ASCII fallback. Every drawing character that the app uses has a stand-in here."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    "-": "─━–—▔",
    "=": "═",
    "|": "│┃║▏▕",
    "+": "┌┐└┘╭╮╰╯├┤┬┴┼╔╗╚╝┏┓┗┛",
    "#": "█▇▆■▓",
    ":": "▅▄▀▒",
    "_": "▁▂▃",
    ".": "·…░",
    "*": "•●★◆",
    "o": "○◦□",
    "x": "×✗",
    "<": "←◂◀",
    ">": "→▸▶",
    "^": "↑▴▲",
    "v": "↓▾▼✓",
    **dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True)),
}
ASCII = str.maketrans({glyph: plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs})


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(ASCII), style, code) for text, style, code in segments]
