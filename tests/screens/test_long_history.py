from tests.players import play_randomly, start
from tests.screens.test_controllers import opened
from tilenook.store import Store


def test_home_takes_no_more_of_sqlites_steps_for_ten_times_the_finished_games():
    store, steps = Store(), []
    store.games.add(play_randomly(start(seed=0), 1), [0])
    for seeds in range(1, 21), range(21, 201):
        with store.database.writing():
            for seed in seeds:
                (match := play_randomly(start(seed=seed), 1)).resign(0)
                store.games.add(match, [0])
        screen, counted = opened("/"), []
        with screen.store.database.reading() as db:
            db.set_progress_handler(lambda counted=counted: counted.append(1), 1)
            assert len(screen.state().unfinished) == 1
        steps.append(len(counted))
    assert 0 < steps[1] < 1.1 * steps[0]
