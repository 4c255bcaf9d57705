// A review: lessons first, and a board to step through the game on.

import { loadGame, takeKeys } from "../boards.js";
import { candidateTable } from "../candidates.js";
import { announce, button, clamp, fill, h, linkButton, setTitle, tell } from "../dom.js";
import { rematchOffer } from "../guest.js";
import { ROOT } from "../key.js";
import { go } from "../router.js";
import { get, post, sleep } from "../server.js";
import { summaryElements } from "./review-summary.js";

/** @param {import("../main.js").Page} page */
export async function show(page) {
  const { main, base, signal } = page;
  let review = await get(`${base}/api/review`, signal);
  if (review.notOver) return askFirst(page, review.canAsk);
  if (review.needsList) return askForList(page, review);
  const offer = review.withFriends && rematchOffer(page);
  setTitle(`${review.title} review`);
  const text = h("p", { class: "message" });
  const board = (await loadGame(review.game)).createBoard({
    play: async () => false,
    ask: (question) => post(`${base}/api/ask/${at}`, question).catch(() => null),
    say: (said) => fill(text, said),
    inReview: true,
  });
  const [lessons, details, options] = [
    h("div", { class: "lessons" }),
    h("div", { class: "details" }),
    h("div"),
  ];
  const heading = h("h2");
  const slider = h("input", {
    type: "range",
    min: 0,
    max: review.movers.length,
    "aria-label": "Move",
  });
  const [asked] = location.hash.match(/\d+/) ?? [];
  let [seat, at] = [review.seats[0], -1];
  /** @type {(at: number) => void} */
  let pointAt = () => {};

  /** @param {number} wanted */
  async function goTo(wanted, { scroll = false } = {}) {
    const own = clamp(wanted, 0, review.movers.length);
    at = own;
    slider.value = `${own}`;
    history.replaceState(null, "", `#${own + 1}`);
    pointAt(own);
    const step = await get(`${base}/api/position/${own}`, signal);
    if (at !== own) return;
    fill(heading, step.heading);
    text.className = `message ${step.grade ?? ""}`;
    fill(text, step.text);
    announce(`${step.heading}. ${step.text}`);
    board.show(step.position, false);
    board.mark(step.played, step.better);
    fill(options, step.candidates?.length > 0 && optionElements(step));
    const isInSight =
      heading.getBoundingClientRect().top >= 0 &&
      board.element.getBoundingClientRect().bottom < innerHeight - 60;
    if (scroll && !isInSight) stepper.scrollIntoView();
  }

  /** @param {any} step */
  function optionElements(step) {
    /** @param {import("../candidates.js").Candidate} candidate */
    function lay({ cells: [name], mark, note }) {
      board.mark(null, mark);
      text.className = "message good";
      fill(text, `${name} is on the board. ${note}`);
    }
    return [
      h(
        "div",
        { class: "actions" },
        button("Show the move played", () => goTo(at)),
        step.better &&
          board.marksOverlap &&
          button("Show the better move", () => board.mark(null, step.better)),
      ),
      candidateTable(step.headings, step.candidates, lay),
    ];
  }

  /** The next of the followed player's moves, or of their mistakes. @param {number} way */
  function step(way, { toFault = false } = {}) {
    /** @type {number[]} */
    const own = [...review.movers.keys(), review.movers.length].filter(
      (n) => (review.movers[n] ?? seat) === seat,
    );
    /** @type {number[]} */
    const stops = toFault ? (review.players?.[seat].faults ?? []) : own;
    const next = way > 0 ? stops.find((n) => n > at) : stops.findLast((n) => n < at);
    if (next !== undefined) return goTo(next, { scroll: true });
    if (!toFault) return;
    // A review opens on its first lesson, which may be the last mistake, so these go round.
    const other = stops.at(way > 0 ? 0 : -1);
    if (other !== undefined) goTo(other, { scroll: true });
  }

  function drawSummary() {
    const follow = (/** @type {number} */ other) => {
      seat = other;
      drawSummary();
    };
    const summary = summaryElements(review, seat, base, (n) => goTo(n, { scroll: true }), follow);
    fill(lessons, summary.lessons);
    fill(details, summary.details, files);
    for (const each of mistakes) each.hidden = !review.players[seat].faults.length;
    pointAt = summary.pointAt;
    pointAt(at);
  }

  const playOn = () =>
    post(`${base}/api/play-on/${at}`).then(
      (id) => go(`/game/${id}`),
      (error) => fill(text, error.message),
    );
  const mistakes = [
    button("‹ Mistake", () => step(-1, { toFault: true }), { "aria-label": "Previous mistake" }),
    button("Mistake ›", () => step(1, { toFault: true }), { "aria-label": "Next mistake" }),
  ];
  const stepper = h(
    "section",
    { class: "card stepper", "aria-label": "The game, move by move" },
    heading,
    h(
      "div",
      { class: "controls", hidden: !review.movers.length },
      mistakes[0],
      button("‹", () => step(-1), { "aria-label": "Previous move" }),
      button("›", () => step(1), { "aria-label": "Next move" }),
      mistakes[1],
    ),
    h("div", { class: "stage" }, board.element),
    text,
    review.movers.length > 0 && slider,
    !ROOT &&
      h(
        "div",
        { class: "actions" },
        review.hasAnalysis && button("Analyse", () => go(`${base}/analysis#${at + 1}`)),
        button("Play on from here", playOn),
      ),
    options,
  );
  const files = h(
    "div",
    { class: "actions" },
    linkButton("Back to the game", base),
    h(
      "a",
      { class: "button", href: `${base}/api/review.html`, download: true },
      "Download this review",
    ),
    Object.entries(ROOT ? { record: review.formats.record } : review.formats).map(([kind, title]) =>
      h(
        "a",
        { class: "button", href: `${base}/api/export?format=${kind}`, download: true },
        `Download as ${title}`,
      ),
    ),
  );
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  takeKeys(signal, ({ key }) => {
    const way = { ArrowLeft: -1, ArrowRight: 1, p: -1, n: 1 }[key];
    if (way) step(way, { toFault: key.length === 1 });
    return Boolean(way);
  });
  fill(
    main,
    offer,
    h("h1", {}, `${review.title} review`),
    h("p", { class: "muted" }, review.headline),
    h("div", { class: "review" }, lessons, stepper, details),
  );

  const first = asked ? Number(asked) - 1 : review.movers.length;
  if (!review.players) goTo(first);
  while (!review.players) {
    const [activity, share] = review.progress;
    const bar = h("progress", { value: share, "aria-label": activity });
    fill(lessons, h("section", { class: "card" }, h("h2", {}, `${activity}…`), bar));
    await sleep(300);
    review = await get(`${base}/api/review`, signal);
  }
  drawSummary();
  const isUntouched = !asked && [-1, first].includes(at);
  await goTo(isUntouched ? (review.players[seat].lessons[0]?.at ?? first) : at < 0 ? first : at);
}

/** @param {import("../main.js").Page} page @param {boolean} canAsk */
export function askFirst({ main, base }, canAsk, verb = "Review") {
  setTitle("Review");
  const accept = () =>
    post(`${base}/api/help`).then(() => go(location.pathname + location.hash, { replace: true }));
  const why = canAsk
    ? `${verb === "Review" ? "A review" : "Analysis"} would mark it as helped, as a hint does.`
    : "Come back when it ends.";
  fill(
    main,
    h(
      "section",
      { class: "card narrow" },
      h("h1", {}, "This game is not over"),
      h("p", {}, why),
      h(
        "div",
        { class: "actions" },
        linkButton("Back to the game", base, "primary"),
        canAsk && button(`${verb} it anyway`, accept),
      ),
    ),
  );
}

/** @param {import("../main.js").Page} page @param {{needsList: string, lists: string[]}} question */
export function askForList({ main, base }, { needsList, lists }) {
  setTitle("Review");
  /** @param {string} name */
  const choose = (name) =>
    post(`${base}/api/word-list`, name).then(
      () => go(location.pathname + location.hash, { replace: true }),
      (error) => tell("That list cannot be used", error.message),
    );
  const advice =
    "Whoever runs tilenook can add that list. Until then, the game can be judged by another, " +
    "though those grades count for nothing.";
  fill(
    main,
    h(
      "section",
      { class: "card narrow" },
      h("h1", {}, "The word list is not here"),
      h("p", {}, needsList),
      lists.length > 0 && h("p", {}, advice),
      lists.length > 0 && h("p", {}, h("code", {}, "tilenook words add NAME FILE")),
      h(
        "div",
        { class: "actions" },
        lists.map((name) => button(`Use ${name}`, () => choose(name))),
        button("Go back", () => history.back()),
      ),
    ),
  );
}
