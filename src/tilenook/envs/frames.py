"""A game as an array of pixels, for `render_mode="rgb_array"`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tilenook.core.errors import MissingExtra
from tilenook.drawing.svg import INK, PAPER

_SIDE = 480


def draw_frame(squares: Sequence[Sequence[tuple[str, str]]]) -> NDArray[np.uint8]:
    """`squares` are the board's rows, with a label and a colour for each cell."""
    try:
        from PIL import Image, ImageDraw
    except ImportError:
        raise MissingExtra("Rendering as an array", "rl") from None
    image, pitch = Image.new("RGB", (_SIDE, _SIDE), PAPER), _SIDE / len(squares)
    pen, gap = ImageDraw.Draw(image), max(pitch / 24, 0.5)
    for row, line in enumerate(squares):
        for column, (label, colour) in enumerate(line):
            x, y = column * pitch, row * pitch
            pen.rectangle((x + gap, y + gap, x + pitch - gap - 1, y + pitch - gap - 1), colour)
            if label:
                size = pitch * min(0.6, 1.3 / len(label))
                pen.text((x + pitch / 2, y + pitch / 2), label, INK, anchor="mm", font_size=size)
    return np.array(image)
