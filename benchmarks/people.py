"""A school on one server: 300 people with 100 games each, 100 of them playing, and five reviews."""

import asyncio
import json
import os
import shutil
import tempfile
import time
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles

from websockets.asyncio.client import connect

from benchmarks.measure import results_file
from tests.coach.support import played
from tests.people.support import game_between, members
from tests.players import play_randomly, start
from tests.web.support import Server
from tilenook import catalog, store
from tilenook.core.record import Player
from tilenook.store import Store

PEOPLE, GAMES, SECONDS = 300, 100, 30
SEA = {"rules": "classic", "setup": "random"}


def fill_store() -> None:
    """Each has 40 games of 2048, 40 of Battleship, and 20 of Scrabble with their neighbour."""
    alone = [play_randomly(start("2048", seed)) for seed in range(40)]
    alone += [play_randomly(start("battleship", seed, **SEA)) for seed in range(40)]
    together = [played("scrabble", "hard", 99, seed) for seed in range(20)]
    people = members(*(f"Pupil {number}" for number in range(PEOPLE)))
    for first, second in zip(people[::2], people[1::2], strict=True):
        with first.database.writing():
            for match in alone:
                first.games.add(match, [0])
                second.games.add(match, [0])
            for match in together:
                first.games.add_for_members(match, [first.person, second.person])
    assert people[-1].games.count() == GAMES
    people[0].database.close()


class Page:
    def __init__(self, connection) -> None:
        self._connection, self._ids, self.state = connection, count(1), {}

    async def receive(self) -> dict:
        message = json.loads(await self._connection.recv())
        assert message["type"] != "Gone", message
        if message["type"] == "Update":
            self.state.update(message["changes"], stamp=message["stamp"])
        return message

    async def send(self, do: str, **fields: object) -> dict:
        request = {
            "id": next(self._ids),
            "stamp": self.state["stamp"],
            "command": {"do": do, **fields},
        }
        await self._connection.send(json.dumps(request))
        while (message := await self.receive())["type"] != "Reply":
            pass
        return message


class School:
    def __init__(self, server: Server) -> None:
        self.server, self.people, self.reviews = server, [], 0
        self.delays = {"Moves": [], "Home": []}
        for person in (owner := Store()).people.members():
            self.people.append(own := owner.as_person(person.id))
            own.key = owner.people.renew_link(person.id)

    @asynccontextmanager
    async def page(self, person: Store, path: str):
        address = f"ws://127.0.0.1:{self.server.port}{path}"
        async with connect(address, subprotocols=["tilenook", person.key], proxy=None) as socket:
            await (page := Page(socket)).receive()
            yield page

    async def play(self, person: Store, game_id: int) -> None:
        """A move is due each second, whatever the last one took."""
        dice = Random(person.person)
        shots = dice.sample(
            [f"{row} {column}" for row in range(1, 11) for column in range(1, 11)], 100
        )
        async with self.page(person, f"/game/{game_id}") as page:
            first = time.perf_counter() + dice.random()
            for number in count():
                while "MakeMove" not in page.state["actions"]:
                    await page.receive()
                await asyncio.sleep(first + number - time.perf_counter())
                is_sea = page.state["game"] == "battleship"
                text, started = shots.pop() if is_sea else "wasd"[number % 4], time.perf_counter()
                reply = await page.send("MakeMove", text=text)
                assert not (reply.get("is_stale") or (is_sea and "error" in reply)), reply
                if "error" not in reply:
                    self.delays["Moves"].append(1000 * (time.perf_counter() - started))

    async def review(self, person: Store) -> None:
        for game in person.games.all("scrabble"):
            async with self.page(person, f"/game/{game.id}/review") as page:
                while not page.state["summary"]:
                    await page.receive()
            self.reviews += 1
        raise AssertionError("There are no more games to review.")

    async def stay_at_home(self, person: Store, after: float) -> None:
        """From calling the server until the page's State has come. The page then stays open."""
        await asyncio.sleep(after)
        started = time.perf_counter()
        async with self.page(person, "/") as page:
            self.delays["Home"].append(1000 * (time.perf_counter() - started))
            while True:
                await page.receive()

    async def run(self) -> None:
        people, seats = self.people, []
        for first, second in zip(people[:40:2], people[1:40:2], strict=True):
            game_id = game_between(first, second, "battleship", **SEA)
            seats += [(first, game_id), (second, game_id)]
        sea, players = catalog.make_rules("battleship", SEA), [Player("A"), Player("B", bot="hard")]
        seats += [(p, p.games.add(catalog.new_match(sea, players), [0]).id) for p in people[40:60]]
        seats += [(p, p.games.add(start(seed=99), [0]).id) for p in people[60:100]]
        tasks = [asyncio.create_task(self.review(person)) for person in people[100:105]]
        tasks += [asyncio.create_task(self.play(*seat)) for seat in seats]
        await asyncio.sleep(5)  # The engines start.
        self.delays["Moves"].clear()
        for number, person in enumerate(rest := people[105:]):
            tasks.append(
                asyncio.create_task(self.stay_at_home(person, SECONDS * number / len(rest)))
            )
        failed, running = await asyncio.wait(tasks, timeout=SECONDS, return_when="FIRST_COMPLETED")
        for task in failed:
            task.result()
        for name, delays in self.delays.items():
            print(
                f"{name}: median {median(delays):.1f} ms, 95th percentile "
                f"{quantiles(delays, n=20)[-1]:.1f} ms (n={len(delays):,})"
            )
        print(f"{self.reviews} Scrabble reviews ended meanwhile.")
        for task in running:
            task.cancel()


if __name__ == "__main__":
    kept = results_file("school", Path(store.__file__).parent)
    if not kept.exists():
        os.environ["TILENOOK_HOME"] = filling = tempfile.mkdtemp(dir=kept.parent)
        fill_store()
        Path(filling).rename(kept)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TILENOOK_HOME"] = f"{(home := shutil.copytree(kept, Path(folder, 'home')))}"
        with Server(home) as server:
            asyncio.run(School(server).run())
