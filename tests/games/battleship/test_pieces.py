import pytest

from tilenook.games.battleship.pieces import Piece, distinct_rotations


def picture(piece):
    rows = ("".join("#" if (r, c) in piece.cells else "." for c in range(5)) for r in range(5))
    return " ".join(rows)


@pytest.mark.parametrize(
    ("kind", "rotation", "expected"),
    [
        ("I", 0, "..... ..... ##### ..... ....."),
        ("P", 0, "..... ..##. ..##. ..#.. ....."),
        ("T", 0, "..... .###. ..#.. ..#.. ....."),
        ("X", 0, "..... .#.#. ..#.. .#.#. ....."),
        ("Z", 0, "..... .##.. ..#.. ..##. ....."),
        ("I", 90, "..#.. ..#.. ..#.. ..#.. ..#.."),
        ("P", 90, "..... ..... .###. ..##. ....."),
        ("P", 180, "..... ..#.. .##.. .##.. ....."),
        ("T", 270, "..... .#... .###. .#... ....."),
        ("Z", 90, "..... ...#. .###. .#... ....."),
        ("3", 0, "..... ..... ..### ..... ....."),
        ("2", 90, "..... ..... ..#.. ..#.. ....."),
    ],
)
def test_pieces_turn_clockwise_about_the_cell_that_places_them(kind, rotation, expected):
    assert picture(Piece(kind, (2, 2), rotation)) == expected


def test_rotations_that_look_alike_count_once():
    assert [len(distinct_rotations(kind)) for kind in "IPTXZ5"] == [2, 4, 4, 1, 2, 2]
