// The game's picture on the first page.

import { h } from "../../../browser/view.js";
import { slotElements, tileElement, tileElements } from "./board.js";

export function picture() {
  const board = [
    [2, 0, 4],
    [16, 8, 0],
    [2048, 256, 64],
  ];
  return h("div.numbers", { "--size": 3 }, slotElements(3), tileElements(board, tileElement));
}
