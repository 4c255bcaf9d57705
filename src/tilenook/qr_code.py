"""A link as a QR code."""

from functools import lru_cache


@lru_cache(maxsize=1024)
def qr_image(link: str) -> str:
    """As a data URI."""
    import segno

    return str(segno.make_qr(link, error="l").svg_data_uri(border=3, light="#fff", omitsize=True))


def qr_lines(link: str) -> list[str]:
    """Two rows of the code to a line. The blocks are its light squares."""
    import segno

    rows = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=2)]
    pairs = zip(rows[::2], [*rows[1::2], [1] * len(rows)], strict=True)
    return [
        "".join("█▄▀ "[top + 2 * low] for top, low in zip(*pair, strict=True)) for pair in pairs
    ]
