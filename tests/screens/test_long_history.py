import pytest

from tests.players import play_randomly, start
from tests.screens.test_controllers import opened
from tilenook.screens.play import Resign
from tilenook.store import Store
from tilenook.store.drills import NewDrill, Topic


@pytest.mark.parametrize("path", ["/", "/practice", "/game/{id}"])
def test_a_page_takes_no_more_of_sqlites_steps_for_ten_times_the_history(monkeypatch, path):
    monkeypatch.setattr("tilenook.store.reviews._GAMES_DRAWN_ON", 10)
    store, steps = Store(), []
    for seeds in range(1, 31), range(31, 301):
        with store.database.writing():
            for seed in seeds:
                (match := play_randomly(start(seed=seed), 1)).resign(0)
                game_id = store.games.add(match, [0]).id
                store.drills.add([NewDrill(f"{seed}", game_id, "2048", "corner", "", b"{}")])
        game_id, counted = store.games.add(play_randomly(start(seed=0), 1), [0]).id, []
        screen = opened(path.format(id=game_id))
        with screen.store.database.reading() as db:
            db.set_progress_handler(lambda counted=counted: counted.append(1), 1)
            if Resign in screen.state().actions:
                screen.carry_out(Resign())
                assert screen.state().ending
        steps.append(len(counted))
        store.games.delete(game_id)
    assert 0 < steps[1] < 1.1 * steps[0]


def test_a_long_drill_is_compressed_and_can_still_be_found_by_its_text():
    store, text = Store(), b'{"words":"%b"}' % (b"QUIXOTIC " * 100)
    store.drills.add(
        NewDrill(key, None, "scrabble", "words", "", data)
        for key, data in {"long": text, "short": b'{"words":"QI"}'}.items()
    )
    for wanted, count in ("QUIXOTIC", 1), ("QI", 1), ("Q", 2), ("ZA", 0):
        assert store.drills.count("", Topic(), wanted) == count
    assert store.drills.due("", Topic(), 1, lambda key, data: data) == [text]
    assert store.database.select(int, "SELECT max(length(drill)) FROM drills")[0] < 100
