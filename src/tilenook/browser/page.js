// One screen in the browser: its socket, its State, and the module that draws it.

import { showTitle, switchLinks, takeBar } from "./bar.js";
import { BoardHost } from "./board-host.js";
import { takeKeys } from "./boards.js";
import { link, PRIMARY, textField } from "./controls.js";
import { announce, byId, fill, inputById } from "./dom.js";
import { forget, ROOT } from "./key.js";
import { actions, pageCard } from "./layout.js";
import { Lookups, underlineWords } from "./lookup.js";
import { Connection } from "./server.js";
import { _, sentences, useLanguage } from "./text.js";
import { el, render } from "./view.js";
import { message } from "./widgets.js";

/** @typedef {import("./types.js").Commands} Commands */
/**
 * @typedef {object} Drawing What a module in `pages/` exports.
 * @property {(state: any, page: Page) => import("./view.js").Children} draw
 * @property {(state: any, page: Page) => Promise<unknown>} [load] What must come before the first draw.
 * @property {(state: any, before: any, page: Page) => void} [changed] Focus and speech, after a draw.
 * @property {(place: string, page: Page) => void} [takePlace] A tap on a board whose moves are typed.
 * @property {(event: KeyboardEvent, state: any, page: Page) => boolean | undefined} [press]
 */

export class Page {
  /** @type {any} */
  state = null;
  /** @type {Drawing | null} */
  drawing = null;
  /** @type {import("./types.js").Message[]} What was said since the last command. */
  said = [];
  /** Why a command was dropped. It outlasts the news of the moves that come meanwhile. */
  dropped = "";
  isAway = false;

  /** @param {HTMLElement} main @param {(address: string, replace?: boolean) => void} go */
  constructor(main, go) {
    this.main = main;
    this.go = go;
    this.leaving = new AbortController();
    this.signal = this.leaving.signal;
    this.boards = new BoardHost(this);
    this.lookups = new Lookups(this);
    this.connection = new Connection(
      this.signal,
      (news) => this.receive(news),
      (isAway) => this.showAway(isAway),
    );
    takeKeys(
      this.signal,
      (event) =>
        this.drawing?.press?.(event, this.state, this) ||
        this.boards.press(event) ||
        (event.key === "=" && this.lookups.offer()),
    );
  }

  leave() {
    this.leaving.abort();
    byId("offline").hidden = true;
  }

  /** @param {keyof Commands} name */
  can(name) {
    return this.state.actions.includes(name);
  }

  /** @template {keyof Commands} Name @param {Name} name @param {Commands[Name]} [fields] */
  async ask(name, fields) {
    const wasAway = this.isAway;
    if (name !== "Ask" && name !== "KeepDraft") this.dropped = "";
    const reply = await this.connection.send({ do: name, ...fields });
    if (reply.is_stale && wasAway) {
      this.dropped = _("The game had moved on, so that was not done.");
      announce(this.dropped);
      this.draw();
    }
    if (reply.go) this.go(reply.go.address, reply.go.replace);
    return reply;
  }

  /** Give a command, and say why if it is refused. Returns whether it was carried out.
   * @template {keyof Commands} Name @param {Name} name @param {Commands[Name]} [fields] */
  async send(name, fields) {
    if (name !== "MakeMove") this.said = this.said.filter(({ tone }) => tone !== "bad");
    const { error, is_stale } = await this.ask(name, fields);
    if (error) this.say(error, "bad");
    return !(error || is_stale);
  }

  /** @param {string} text @param {any} tone */
  say(text, tone = "text") {
    this.said = [{ text, tone }];
    if (text) {
      this.dropped = "";
      announce(text);
    }
    this.draw();
  }

  /** The line for what was last said. @param {import("./types.js").Message} otherwise */
  message(otherwise = { text: "", tone: "text" }) {
    const last = this.said.at(-1);
    const { text, tone } = last?.text ? last : otherwise;
    return message({ text: sentences(this.dropped, text), tone: this.dropped ? "warning" : tone });
  }

  draw() {
    if (!this.drawing || this.signal.aborted) return;
    render(this.main, this.drawing.draw(this.state, this));
    underlineWords();
  }

  /** @param {import("./types.js").Update | import("./types.js").Gone} news */
  async receive(news) {
    if (news.type === "Gone") return this.apologise(news.reason, news.is_signed_out);
    const [before, state] = [this.state, { ...this.state, ...news.changes }];
    let drawing;
    try {
      drawing = /** @type {Drawing} */ (await import(`./pages/${news.screen}.js`));
      await useLanguage(state.bar.language);
      await Promise.all([drawing.load?.(state, this), this.boards.load(state.board)]);
    } catch {
      // A browser does not fetch a failed module again, even once the server is back.
      if (this.isAway && !this.signal.aborted) return location.reload();
      return this.showSorry(_("This page could not be loaded. Reload it to try again."));
    }
    if (this.signal.aborted) return;
    const isNew = drawing !== this.drawing;
    [this.state, this.drawing] = [state, null];
    Object.assign(this.connection, { stamp: news.stamp, resume: news.resume });
    if (news.address && news.address !== location.pathname + location.search)
      this.showAddress(news.address);
    if (news.changes.bar) takeBar(state.bar);
    showTitle(state.title);
    this.boards.show(state.board);
    if (news.messages.length) announce(news.messages.map(({ text }) => text).join(" "));
    this.said = [...this.said, ...news.messages].slice(-50);
    this.drawing = drawing;
    this.draw();
    drawing.changed?.(state, isNew ? {} : before, this);
  }

  /** @param {string} address */
  showAddress(address) {
    this.connection.address = address;
    try {
      history.replaceState(null, "", address);
    } catch {
      // Safari allows only so many of these in a while.
    }
  }

  /** @param {boolean} isAway */
  showAway(isAway) {
    const lost = _(
      "The server cannot be reached. This page keeps trying, and will send your move when it can.",
    );
    fill(byId("offline"), isAway && lost);
    [this.isAway, byId("offline").hidden] = [isAway, !isAway];
  }

  /** @param {string} reason */
  apologise(reason, isSignedOut = false) {
    this.leave();
    if (isSignedOut) forget();
    this.showSorry(reason, isSignedOut);
  }

  /** @param {string} reason */
  showSorry(reason, isSignedOut = false) {
    showTitle(_("Sorry"));
    const home = actions(link(_("Go to the first page"), "/", PRIMARY));
    const next = !ROOT && (isSignedOut ? signInView() : home);
    render(this.main, pageCard(_("Sorry"), el("p", reason), next));
  }
}

/** An app on a home screen has no address bar to open a link in. */
function signInView() {
  const onsubmit = () =>
    location.assign(`/?token=${inputById("link").value.trim().split("token=").at(-1)}`);
  const field = textField("link", _("If you have a personal link, paste it here."), {
    required: true,
  });
  return el(
    "form",
    { onsubmit },
    field,
    actions(el("button.primary", _("Sign in")), switchLinks()),
  );
}
