// The game's picture on the first page.

import { h } from "../../../browser/view.js";
import { PREMIUMS, tileElement } from "./tiles.js";

export function picture() {
  const set = {
    faces: Object.fromEntries([..."WORDNK"].map((each) => [each, each])),
    values: { W: 4, O: 1, R: 1, D: 2, N: 1, K: 5 },
  };
  const squares = [...'=N.."O.-WORD.K."'].map((each) => {
    const [kind = "", label] = PREMIUMS[each]?.() ?? [];
    const tile = each in set.faces && tileElement(each, set);
    return h("div", { class: `square ${kind}`, "data-premium": label }, tile);
  });
  return h("div.squares", { "--size": 4 }, h("div.line-of-squares", squares));
}
