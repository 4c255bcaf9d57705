from tilenook import catalog
from tilenook.store import Store, vocabulary


def test_a_word_counts_for_its_person_from_the_next_game_on():
    store = Store()
    ((ana, _),) = store.people.add(["Ana"])
    store.vocabulary.add("english", ["ZA"])
    store.games.add(catalog.new_match(catalog.make_rules("2048", {})))
    game_id = store.games.newest_id()
    store.vocabulary.add("english", ["QI", "ZA", ""])
    assert (
        store.vocabulary.words("english")
        == store.vocabulary.words("english", game_id + 1)
        == ("QI", "ZA")
    )
    assert store.vocabulary.words("english", game_id) == ("ZA",)
    assert store.vocabulary.words("romanian") == ()
    assert store.as_person(ana.id).vocabulary.words("english") == ()


def test_a_vocabulary_has_a_limit_and_comes_back_from_a_backup(tmp_path, monkeypatch):
    monkeypatch.setattr(vocabulary, "MAX_WORDS", 2)
    (store := Store()).vocabulary.add("english", ["JO", "QI", "ZA"])
    store.back_up(backup := tmp_path / "backup.db")
    monkeypatch.setenv("TILENOOK_HOME", str(tmp_path / "other"))
    (other := Store()).recover(backup)
    assert other.vocabulary.words("english") == ("JO", "QI")
