// A bot for Battleship in JavaScript. It hunts on a chequerboard, and shoots round its hits.
//
// Run: tilenook arena battleship "cmd:node examples/hunter.mjs" easy --rules classic

import { createInterface } from "node:readline";

function move({ view, seed }) {
  if (view.phase === "placing") return view.random_placement;
  const map = view.attack_map;
  const isHit = (row, column) => !".M".includes(map[row]?.[column] ?? ".");
  const cells = [];
  map.forEach((marks, r) => {
    [...marks].forEach((mark, c) => {
      const isLead = isHit(r - 1, c) || isHit(r + 1, c) || isHit(r, c - 1) || isHit(r, c + 1);
      seed = (seed * 48271 + 1) % 2147483647;
      const promise = 2 * isLead + ((r + c) % 2) + seed / 2147483647;
      if (mark === ".") cells.push({ cell: [r, c], promise });
    });
  });
  cells.sort((a, b) => b.promise - a.promise);
  return cells.slice(0, view.shots_due).map(({ cell }) => cell);
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  console.log(JSON.stringify(request.protocol ? { ready: true } : { move: move(request) }));
});
