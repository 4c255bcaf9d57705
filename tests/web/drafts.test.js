// Half-made moves: what is restored of them, and how pieces move.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cellsOf,
  keptAim,
  keptFleet,
  moved,
  sharedCells,
  turned,
} from "../../src/tilenook/games/battleship/web/draft.js";
import { Draft } from "../../src/tilenook/games/scrabble/web/draft.js";

const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const EMPTY = Array(15).fill(".".repeat(15));
const WITH_X = EMPTY.map((row, at) => (at === 7 ? ".......X......." : row));
const KEPT = {
  rack: "T?ACE",
  laid: [
    [7, 7, "C"],
    [7, 8, "a"],
    [7, 9, "T"],
  ],
  exchange: "E",
};

function restored(kept, tiles, board = EMPTY) {
  const draft = new Draft();
  draft.follow(board, tiles);
  draft.restore(kept, ALPHABET);
  return draft;
}

test("a Scrabble draft comes back whole, with no cursor", () => {
  const draft = restored(KEPT, "?ACET");
  assert.deepEqual(JSON.parse(JSON.stringify(draft)), KEPT);
  assert.equal(draft.cursor, null);
});

test("a tile whose square is taken stays on the rack", () => {
  assert.deepEqual(restored(KEPT, "?ACET", WITH_X).placement, KEPT.laid.slice(1));
});

test("the rack's order outlives a turn, and a blank stands in for no lost tile", () => {
  const draft = restored({ ...KEPT, laid: [[7, 7, "C"]] }, "?AEEZ");
  assert.deepEqual(draft.toJSON(), { rack: "?AEEZ", laid: [], exchange: null });
  assert.equal(restored(KEPT, "AEQT").tiles, "TAEQ");
});

test("a malformed Scrabble draft lays nothing", () => {
  const laid = [
    null,
    [],
    [-1, 0, "A"],
    [0, 15, "A"],
    [0.5, 0, "A"],
    ["0", 0, "A"],
    [0, 0, 1],
    [0, 0, "?"],
  ];
  for (const kept of [{}, { rack: 5 }, { rack: "", laid: 5, exchange: 5 }, { rack: "", laid }])
    assert.deepEqual(restored(kept, "?A").toJSON(), { rack: "?A", laid: [], exchange: null });
});

test("after a play, the tiles that are left keep their order", () => {
  const draft = restored({ rack: "ZXA", laid: [[7, 7, "X"]] }, "AXZ");
  draft.follow(WITH_X, "ABZ");
  assert.deepEqual([draft.tiles, draft.placement], ["ZAB", []]);
});

function ship(length) {
  const steps = [...Array(length).keys()];
  return { shapes: [steps.map((n) => [0, n]), steps.map((n) => [n, 0])] };
}

const SEA = {
  size: 5,
  seat: 1,
  kinds: { 2: ship(2), 3: ship(3) },
  toPlace: "32",
  shots: [[[0, 0], "M"]],
  shotsDue: 2,
};
const [CRUISER, DESTROYER] = [
  ["3", [2, 1], 0],
  ["2", [1, 2], 90],
];

test("a fleet is restored even if its ships cross, but only to its own seat", () => {
  const pieces = [CRUISER, DESTROYER];
  assert.deepEqual(sharedCells(pieces, SEA.kinds), new Set(["2,2"]));
  assert.deepEqual(keptFleet({ seat: 1, pieces }, SEA), pieces);
  assert.equal(keptFleet({ seat: 0, pieces }, SEA), null);
});

test("a fleet of other ships, or off the map, is not restored", () => {
  for (const other of [
    CRUISER,
    null,
    ["2", 5, 0],
    ["2", [0, 4], 0],
    ["2", [0, 0], 45],
    ["constructor", [0, 0], 0],
  ])
    assert.equal(keptFleet({ seat: 1, pieces: [CRUISER, other] }, SEA), null);
});

test("a salvo keeps its untried cells, once each, and no more than are due", () => {
  const aimed = [[0, 0], [1, 1], [1, 1], [9, 9], "A1", [2, 2], [3, 3]];
  assert.deepEqual(keptAim({ seat: 1, aimed }, SEA), [
    [1, 1],
    [2, 2],
  ]);
  assert.deepEqual(keptAim({ seat: 0, aimed }, SEA), []);
});

test("a ship turns about the tapped cell, and stops at the edges", () => {
  assert.deepEqual(cellsOf(turned(CRUISER, [2, 2], SEA), SEA.kinds), [
    [1, 2],
    [2, 2],
    [3, 2],
  ]);
  assert.deepEqual(moved(CRUISER, [-1, 4], SEA), ["3", [0, 2], 0]);
});
