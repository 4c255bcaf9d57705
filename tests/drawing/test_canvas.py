import re

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from tests.support import ROOT
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.glyphs import ASCII
from tilenook.drawing.theme import THEMES, Style

writes = st.tuples(st.integers(-3, 9), st.text("aé名\u0301\x1b\n👩\u200d\ufe0f", max_size=6))


@given(st.lists(writes, max_size=4))
def test_a_row_keeps_its_width_whatever_is_written_over_it(written):
    canvas = Canvas(8, 1, THEMES["dark"])
    for x, text in written:
        canvas.write(x, 0, text, Style("#ffffff"))
    row = canvas.strip(0).text
    assert cell_len(row) == 8
    assert row.isprintable()


def test_every_drawing_character_has_an_ascii_stand_in():
    source = ROOT / "src" / "tilenook"
    files = [*source.glob("tui/**/*.py"), *source.glob("drawing/*.py")]
    files += [path for path in source.glob("games/**/*.py") if "widget" in str(path)]
    assert {"tui", "drawing", "widget"} <= {path.parent.name for path in files}
    text = "".join(path.read_text() for path in files).translate(ASCII)
    assert set(re.findall(r"[^\x00-\x7f\w]", text)) == set()
