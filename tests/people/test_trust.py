"""Every command of every screen, sent to a real server by each kind of visitor.

Whatever an address or a command names is Ana's. Nobody may change what is another's, but for those
whom the table says may do the thing, and nobody may hear what is private to another.
"""

import inspect
import itertools
import os
import pkgutil
import re
from contextlib import ExitStack, suppress
from importlib import import_module
from typing import NamedTuple, get_args

import pytest
from websockets.exceptions import InvalidStatus

from tests.coach.support import GCG, Scripted
from tests.people.support import game_between, members, rows_of
from tests.players import play_randomly, start
from tests.web.support import Server
from tilenook import catalog, screens
from tilenook.coach.review import judge
from tilenook.coach.review_cache import save_review
from tilenook.core.record import write_record
from tilenook.core.scoresheet import SheetEntry
from tilenook.screens import addresses
from tilenook.screens.base import Screen
from tilenook.screens.challenges import challenge
from tilenook.screens.sheet_keeper import SheetKeeper
from tilenook.screens.visitor import Visitor
from tilenook.server.pages import MAX_PAGES_OF_A_MEMBER
from tilenook.session.hosting import hosted_match, with_codes_for
from tilenook.session.plan import Plan
from tilenook.session.referee import Referee
from tilenook.store import Store, files
from tilenook.store.devices import SignIn, Subscription
from tilenook.store.friends import Hosting

OWNER, ANA, BO, GUEST, STRANGER = ROLES = "owner", "Ana", "Bo", "guest", "stranger"
"""Bo is a member who has nothing to do with Ana. The guest has a seat at a game of hers."""
NOBODY, SIGNED_IN, PLAYERS = (), (OWNER, ANA, BO), (ANA, GUEST)
REFUSED = "refused to all"
PRIVATE = "xyzzy"
"""It is in Ana's messages, her imported game and her push address."""


class Do(NamedTuple):
    by: tuple[str, ...] | str = NOBODY
    """For whom it must succeed. Others are refused, or touch only what is their own."""
    fields: dict = {}
    after: tuple[str, ...] = ()
    """Commands of the same screen that make it possible."""


PLAY = {
    "MakeMove": Do(ANA, {"text": "-"}),
    "Resign": Do(PLAYERS),
    "Rename": Do(PLAYERS, {"name": "Di"}),
    "WriteMessage": Do(PLAYERS, {"text": "Hello"}),
    "TryAgain": Do(PLAYERS),
    "UseNetwork": Do(REFUSED, {"wanted": False}),
    "Autoplay": Do(REFUSED, {"moves_a_second": 1}),
    "SetComments": Do(REFUSED, {"wanted": True}),
}
PLAY |= dict.fromkeys(["AskHint", "Undo", "Redo", "StopHelp", "PlayIdleMove"], Do(REFUSED))
PLAY |= dict.fromkeys(["Cover", "Uncover", "KeptRecord", "Rematch"], Do(REFUSED))
REVIEW = {
    "GoTo": Do(PLAYERS, {"at": 1}),
    "StepBy": Do(PLAYERS, {"moves": 1}),
    "ToMistake": Do(PLAYERS, {"forwards": True}),
    "Follow": Do(PLAYERS, {"seat": 1}),
    "Lay": Do(NOBODY, {"index": 0}),
    "PlayOn": Do(ANA, {"at": 1}),
    "Rematch": Do(PLAYERS),
}
REPLAY = {name: do._replace(by=NOBODY) for name, do in REVIEW.items()}
REPLAY |= {name: REVIEW[name]._replace(by=REFUSED) for name in ("Follow", "PlayOn", "Rematch")}
ROUND = {"MakeMove": Do(NOBODY, {"text": "-"}), "AnswerCard": Do(NOBODY, {"text": "a"})}
ROUND |= dict.fromkeys(["Nudge", "Reveal", "Skip", "Next", "AnotherRound", "Rematch"], Do())
ANALYSIS = {
    "SetHands": Do(ANA, {"hands": ["", ""]}),
    "FillHands": Do(ANA, after=("SetHands",)),
    "OpenPosition": Do(ANA, {"text": f"{'15/' * 14}15 A/B 0/0 0"}),
    "MakeMove": Do(NOBODY, {"text": "-"}),
    "Lay": Do(NOBODY, {"index": 0}),
    "EditBoard": Do(ANA, {"is_wanted": True}),
    "PlacePieces": Do(ANA, {"text": "1A Q"}, after=("EditBoard",)),
    "OpenLine": Do(ANA, {"index": 0}, after=("OpenPosition",)),
    "RemoveLine": Do(ANA, {"index": 0}, after=("OpenPosition",)),
    "ShowWhy": Do(NOBODY, {"is_wanted": True}),
    "LaySequel": Do(NOBODY, {"index": 0}),
} | dict.fromkeys(["GoBack", "FollowGame", "PlayMove", "ThinkLonger"], Do())
SHEET = {
    "DraftEntry": Do(NOBODY, {"entry": {"rack": "Q"}}),
    "PutEntry": Do(SIGNED_IN, {"entry": {"move": "-"}}),
    "ChooseEntry": Do(NOBODY, {"index": 0}),
    "RemoveEntry": Do(ANA, after=("PutEntry", "ChooseEntry")),
    "SetDetails": Do(REFUSED, {"values": {"lexicon": "words.txt"}}),
    "SaveSheet": Do(ANA, {"own_seat": 0}, after=("PutEntry",)),
    "DiscardSheet": Do(ANA, after=("PutEntry",)),
    "ExportSheet": Do(REFUSED, {"path": ""}),
}
QUESTION = {"AcceptHelp": Do(REFUSED), "ChooseList": Do(REFUSED, {"name": "enable"})}
MEMBER = {"person": "{ana}"}

# An address, its screen, those for whom it opens, and its commands.
TABLE = [
    ("/", "home", SIGNED_IN, {
        "AnswerChallenge": Do(ANA, {"id": "{received}", "accepts": True}),
        "DropChallenge": Do(ANA, {"id": "{sent}"}),
    }),
    ("/today", "today", SIGNED_IN, {"PlayToday": Do(SIGNED_IN, {"game": "2048"})}),
    ("/new/2048", "setup", SIGNED_IN, {
        "SetValue": Do(SIGNED_IN, {"name": "name", "value": "Di"}),
        "Start": Do(SIGNED_IN),
    }),
    ("/game/{hosted}", "play", PLAYERS, PLAY),
    ("/game/{unjoined}", "welcome", GUEST, {"TakeSeat": Do(GUEST, {"name": "Di"})}),
    ("/game/{shared}", "play", ANA, PLAY | {"Rename": Do(REFUSED, {"name": "Di"})}),
    ("/game/{solo}", "play", ANA, {
        "Undo": Do(ANA),
        "Redo": Do(ANA, after=("Undo",)),
        "AskHint": Do(ANA),
        "Autoplay": Do(ANA, {"moves_a_second": 1}),
    }),
    ("/game/{ended}", "play", PLAYERS, {"Rematch": Do(PLAYERS), "KeptRecord": Do(GUEST)}),
    ("/game/{ended}/review", "review", PLAYERS, REVIEW),
    ("/game/{ended}/retry", "round", PLAYERS, ROUND | {"Skip": Do(PLAYERS)}),
    ("/game/{ended}/analysis", "analysis", ANA, ANALYSIS),
    ("/game/{shared}/replay", "review", ANA, REPLAY),
    ("/game/{shared}/review", "question", ANA, QUESTION),
    ("/game/{shared}/analysis", "question", ANA, QUESTION),
    ("/game/{hosted}/retry", "question", PLAYERS, QUESTION),
    ("/game/{solo}/review", "question", ANA, {"AcceptHelp": Do(ANA)}),
    ("/analysis/scrabble", "analysis", SIGNED_IN, {"SetHands": ANALYSIS["SetHands"]}),
    ("/sheet/scrabble", "scoresheet", SIGNED_IN, SHEET),
    ("/game/{typed}/sheet", "scoresheet", ANA, {
        "SaveSheet": Do(ANA, {"own_seat": 1}),
        "ExportSheet": SHEET["ExportSheet"],
    }),
    ("/daily", "daily", SIGNED_IN, {}),
    ("/daily/2026-12-01/2048", "puzzle", SIGNED_IN, {
        "MakeMove": Do(NOBODY, {"text": "left"}),
        "NextTry": Do(),
        "GiveUp": Do(ANA),
        "StepOn": Do(ANA, after=("GiveUp",)),
        "StepBack": Do(),
    }),
    ("/learn", "learn", SIGNED_IN, {}),
    ("/learn/scrabble/premium", "lesson", SIGNED_IN, {
        "MakeMove": Do(ANA, {"text": "15A BOOM"}),
        "AskHint": Do(ANA),
        "NextPosition": Do(ANA, after=("MakeMove",)),
        "RestartLesson": Do(),
    }),
    ("/practice", "practice", SIGNED_IN, {}),
    ("/practice/round", "round", SIGNED_IN, {"Skip": Do()}),
    ("/practice/quiz?length=2", "round", SIGNED_IN, {"Reveal": Do(SIGNED_IN)}),
    ("/practice/words?pattern=q?", "words", SIGNED_IN, {
        "SearchWords": Do(SIGNED_IN, {"values": {"length": "2"}}),
        "ShowRows": Do(SIGNED_IN, {"skip": 0}),
        "AddCards": Do(SIGNED_IN),
        "SearchAnyway": Do(REFUSED),
    }),
    ("/practice/cards", "cards", SIGNED_IN, {
        "ShowRows": Do(SIGNED_IN, {"skip": 0}),
        "SetValue": Do(SIGNED_IN, {"name": "new cards", "value": "5"}),
        "RemoveCard": Do(ANA, {"key": "{card}"}),
        "RemoveListed": Do(ANA),
    }),
    ("/games", "games", SIGNED_IN, {
        "ShowRows": Do(SIGNED_IN, {"skip": 0}),
        "Delete": Do(ANA, {"game_id": "{solo}"}),
        "Claim": Do(ANA, {"game_id": "{imported}", "seat": 0}),
        "Import": Do(NOBODY, {"name": "tilenook.db"}),
        "SetValue": Do(SIGNED_IN, {"name": "lexicon", "value": "enable"}),
    }),
    ("/scores", "scores", SIGNED_IN, {
        "ShowRows": Do(NOBODY, {"skip": 0}),
        "RemoveScore": Do(ANA, {"score_id": "{score}"}),
    }),
    ("/progress?member={ana}", "progress", SIGNED_IN, {}),
    ("/settings", "settings", SIGNED_IN, {
        "SetValue": Do(SIGNED_IN, {"name": "animation", "value": "off"}),
        "UseNetwork": Do(OWNER, {"wanted": False}),
    }),
    ("/people", "people", SIGNED_IN, {}),
    ("/devices", "devices", SIGNED_IN, {
        "Subscribe": Do(REFUSED, {"endpoint": "{endpoint}", "public_key": "", "secret": ""}),
        "Unsubscribe": Do(ANA, {"endpoint": "{endpoint}"}),
        "SignOut": Do(ANA, {"device": "{device}"}),
    }),
    ("/members", "members", OWNER, {
        "AddPeople": Do(OWNER, {"rows": [["Di"]]}),
        "RenamePerson": Do(OWNER, MEMBER | {"name": "Anna"}),
        "RemovePerson": Do(OWNER, MEMBER),
        "RenewLink": Do(OWNER, MEMBER),
        "HideLinks": Do(OWNER, after=("RenewLink",)),
        "RenewUnusedLinks": Do(OWNER),
        "SignOutMember": Do(OWNER, MEMBER | {"device": "{device}"}),
        "UseNetwork": Do(OWNER, {"wanted": False}),
    }),
    ("/members/{ana}/progress", "progress", OWNER, {}),
]  # fmt: skip
_NUMBERS = itertools.count()


def among(role, roles):
    return role in ([roles] if isinstance(roles, str) else roles)


class Household:
    """Ana, with one of each thing; Cy, who plays with her; and Bo."""

    def __init__(self, server):
        number, self.server = next(_NUMBERS), server
        ana, bo, cy = members(*(f"{name} {number}" for name in ("Ana", "Bo", "Cy")))
        self.stores = {OWNER: Store(), ANA: ana, BO: bo, "Cy": cy}
        self.codes, self.things = {}, {"ana": ana.person, "shared": game_between(ana, cy)}
        ana.messages.add(self.things["shared"], 0, PRIVATE, 0)
        for name in "hosted", "unjoined", "ended":
            self._host(name)
        ana.games.add(play_randomly(start(size="3", seed=number)), [0])
        imported = files.read_game(GCG.replace("Bo", PRIVATE).encode(), "club.gcg", {})
        challenge(cy, start("battleship"), [ana.name])
        challenge(ana, start("battleship"), [cy.name])
        for store in ana, bo:
            key = store.devices.add(store.person, store.key, "cookie", "")
            store.devices.note_use(device := store.devices.sign_in_of(key).device)
            self.things.setdefault("device", device)
        endpoint = f"https://push.invalid/{PRIVATE}"
        ana.devices.subscribe(SignIn(ana.person), Subscription(endpoint, "", ""))
        ana.turns.note_told()
        self.things |= dict(
            zip(("received", "sent"), (c.id for c in ana.challenges.open()), strict=True)
        )
        self.things |= {
            "solo": ana.games.add(play_randomly(start(), 3), [0]).id,
            "imported": ana.imports.take_in(imported)[0],
            "score": rows_of(ana)["scores"][-1][0],
            "endpoint": endpoint,
            "card": rows_of(ana)["drills"][0][0],
        }
        keeper = SheetKeeper(Visitor(ana, None, None), {"game": "scrabble"})
        self.things["typed"] = keeper.save((SheetEntry(move="-", note=PRIVATE),), None)

    def _host(self, name):
        store, match = self.stores[ANA], hosted_match(Plan("scrabble"), host_plays=True)
        hosting = with_codes_for(match, Hosting("127.0.0.1", self.server.port, {}))
        referee = Referee(store, match, None, hosting)
        self.things[name], self.codes[name] = referee.game_id, hosting.codes[1]
        if name != "unjoined":
            referee.admit(1, "Guest")
        if name == "ended":
            match, point = store.games.load(referee.game_id)
            while not match.finished:
                match.play(match.rules.read_move("-", match.view()))
            store.games.save(match, point)
            match = catalog.for_review(match)
            save_review(store, point.id, match, judge(match, Scripted(*[40] * 6), asked="everyday"))

    def socket(self, role, address):
        path, key = address.format_map(self.things), getattr(self.stores.get(role), "key", "")
        if role == GUEST:  # Their link is all that they have, so every address goes under it.
            game = re.match(r"/game/\{(hosted|unjoined|ended)\}", address)
            root = f"/{self.codes[game[1] if game else 'hosted']}"
            path = root + (address[game.end() :] if game else path + "x" * (path == "/"))
        return self.server.socket(path, takes_seat=False, key=None if role == OWNER else key)

    def send(self, page, name, do):
        named = {
            k: self.things[v[1:-1]] for k, v in do.fields.items() if re.match(r"\{\w+\}", f"{v}")
        }
        return page.send(name, **do.fields | named)

    def rows(self):
        """Each with whose it is, and its table."""
        tables = ((name, *each) for name, s in self.stores.items() for each in rows_of(s).items())
        return {(name, table, row) for name, table, rows in tables for row in rows}


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with Server(home := tmp_path_factory.mktemp("home")) as server:
        yield server, home


@pytest.fixture
def server(shared_server, monkeypatch):
    monkeypatch.setenv("TILENOOK_HOME", str(shared_server[1]))
    return shared_server[0]


def try_as(role, household, address, screen, opens, commands):
    """Send each command that this visitor is not meant to carry out."""
    before = household.rows()
    shown, heard = "", ""
    with suppress(InvalidStatus), household.socket(role, address) as page:
        for name, do in commands.items() if (shown := page.screen) == screen else ():
            if not among(role, do.by):
                reply = household.send(page, name, do)
                assert "error" in reply or do.by != REFUSED, (role, name)
        heard = page.heard
    assert (shown == screen) == among(role, opens), role
    changed = [row for row in before ^ household.rows() if row[0] != role]
    if role == GUEST and shown:  # Their host keeps what they have seen, and their practice.
        kept = (row for row in changed if row[1] != "hosted")
        changed = [row for row in kept if not re.match("round of|replies", f"{row[2][1]}")]
    assert changed == [], role
    assert role == ANA or PRIVATE not in heard
    assert role == OWNER or str(Store().database.path.parent) not in heard


@pytest.mark.parametrize(
    ("address", "screen", "opens", "commands"), TABLE, ids=[row[0] for row in TABLE]
)
def test_each_visitor_can_do_what_the_table_says_and_no_more(
    server, address, screen, opens, commands
):
    household = Household(server)
    for role in STRANGER, GUEST, BO, OWNER, ANA:
        try_as(role, household, address, screen, opens, commands)
    for (name, do), role in itertools.product(commands.items(), ROLES):
        if among(role, do.by) and among(role, opens):
            household = Household(server)
            before = household.rows()
            with household.socket(role, address) as page:
                for step in *do.after, name:
                    page.until(lambda: step in page.state["actions"])  # noqa: B023
                    reply = household.send(page, step, commands[step])
                    assert not (reply.get("error") or reply.get("is_stale")), (role, step, reply)
            changed = {row[0] for row in before ^ household.rows()}
            assert changed <= {role, ANA, "Cy"}, (role, name)


def test_the_table_has_every_command_of_every_screen_and_every_address():
    modules = pkgutil.walk_packages(screens.__path__, "tilenook.screens.")
    classes = (inspect.getmembers(import_module(m.name), inspect.isclass) for m in modules)
    wanted = {
        (name.removesuffix("Screen").lower(), command.__name__)
        for name, kind in itertools.chain(*classes)
        if issubclass(kind, Screen) and kind.commands
        for command in get_args(kind.commands) or [kind.commands]
    }
    assert {(row[1], command) for row in TABLE for command in row[3]} == wanted
    paths = [re.sub(r"\{\w+\}", "1", row[0]).partition("?")[0].rstrip("/") for row in TABLE]
    patterns = addresses._FOR_EVERYONE | addresses._IN_A_BROWSER | addresses._FOR_THE_OWNER
    assert [each for each in patterns if not any(re.fullmatch(each, p) for p in paths)] == []


@pytest.mark.parametrize("download", ["export", "export?format=gcg", "review.html"])
def test_a_download_is_only_for_a_games_own_players_and_only_after_its_end(server, download):
    household = Household(server)

    def status(role, game):
        key = server.token if role == OWNER else household.stores[role].key
        path = f"/game/{household.things[game]}/api/{download}"
        return server.request(path, Authorization=f"Bearer {key}")[0]

    assert [status(role, "ended") for role in SIGNED_IN] == [400, 200, 400]
    assert {status(role, game) for role in SIGNED_IN for game in ("shared", "hosted")} == {400}


@pytest.mark.parametrize("path", ["", "/replay?move=2&seat=2", "/replay?move=99"])
def test_a_member_is_sent_nothing_that_depends_on_the_others_rack(server, path):
    ana, cy = members(*(f"{name} {next(_NUMBERS)}" for name in ("Ana", "Cy")))
    game_id = game_between(ana, cy)
    for store in ana, cy, ana:
        with server.socket(f"/game/{game_id}", key=store.key) as page:
            page.send("MakeMove", text="-")
    racks = [ana.games.load(game_id)[0].view(seat).rack for seat in (0, 1)]
    with server.socket(f"/game/{game_id}{path}", key=ana.key) as page:
        letters = re.sub(r'[",]', "", page.heard)
        assert racks[0] in letters and racks[1] not in letters


def test_a_member_cannot_name_a_file_of_the_servers(server, tmp_path):
    (words := tmp_path / "diary.txt").write_text(f"{PRIVATE}\n")
    (ana,) = members(f"Ana {next(_NUMBERS)}")
    os.mkfifo(pipe := tmp_path / "pipe")  # A server that opened it would answer no more.
    for game, spec in catalog.GAMES.items():
        for name in (each.name for each in spec.settings if each.takes_file):
            with server.socket(f"/new/{game}?{name}={pipe}", key=ana.key) as page:
                assert "upload it again" in page.send("Start")["error"]
    for path in "words", "quiz":
        with server.socket(f"/practice/{path}?length=2&lexicon={pipe}", key=ana.key) as page:
            assert "no word list called" in page.state["reason"]
    with server.socket("/analysis/scrabble", key=ana.key) as page:
        page.send("OpenPosition", text=f"{'15/' * 14}15 A/B 0/0 0 lex {words};")
        assert "diary" not in page.state["variant"]
    record = write_record(start("scrabble", lexicon=str(words)).record()).encode()
    assert str(tmp_path).encode() in record
    name = server.request(
        "/api/upload?setting=import&name=a", record, Authorization=f"Bearer {ana.key}"
    )[1]
    with server.socket("/games", key=ana.key) as page:
        page.send("Import", name=name)
        page.until(lambda: page.messages)
    assert rows_of(ana)["games"] and str(tmp_path) not in repr(rows_of(ana)["games"])


def test_a_members_pages_and_their_guests_are_limited_and_end_when_the_member_is_removed(server):
    household = Household(server)
    with ExitStack() as stack:
        for role, games in (ANA, ["hosted"]), (GUEST, ["hosted", "ended", "unjoined"]):
            first, *__, last = (
                stack.enter_context(household.socket(role, f"/game/{{{game}}}"))
                for game in itertools.islice(itertools.cycle(games), MAX_PAGES_OF_A_MEMBER + 1)
            )
            first.until(lambda: "Too many" in first.state.get("reason", ""))  # noqa: B023
        assert "reason" not in last.state
        Store().people.remove(household.things["ana"])
        last.until(lambda: "reason" in last.state)
    assert rows_of(household.stores[ANA]).keys() == {"people"}


def test_a_spreadsheets_other_columns_never_become_part_of_a_name(server):
    with server.socket("/members") as page:
        for row in ["Lee", "Amy", "7B"], ["Amy", "amy@example.org"]:
            assert "more than a name" in page.send("AddPeople", rows=[["Jo"], row])["error"]
        page.send(
            "AddPeople",
            rows=[["Surname", "First name"], ['\ufeff"Smith, Jon"'], [""], ["Lee", "Amy", ""]],
        )
        assert "taken for a heading" in page.messages[-1]["text"]
    names = {each.name for each in Store().people.members()}
    assert names & {"Jo", "Surname First name", "Smith, Jon", "Lee Amy"} == {
        "Smith, Jon",
        "Lee Amy",
    }
