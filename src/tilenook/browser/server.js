// The page's socket. It calls again whenever it drops, and asks again for what is unanswered.

import { KEY } from "./key.js";
import { _ } from "./text.js";

/** @typedef {import("./types.js").Reply} Reply */
/** @typedef {{id: number, stamp: string, command: {do: string}, answer: (reply: Reply) => void}} Asked */

const HEADERS = { Authorization: `Bearer ${KEY}` };
const MAX_WAIT_MS = 3000;
const SILENCE_MS = 5000;
/** The server would close the socket on a longer one. */
const MAX_COMMAND_BYTES = 15_000;
/** These change no game, so they need not wait for the command before them. */
const UNORDERED = ["Ask", "KeepDraft", "Ping"];

/** An HTTP request, for a file. It throws a sentence for the player. @param {string} address @param {RequestInit} options */
export async function request(address, options = {}) {
  const response = await fetch(address, { ...options, headers: HEADERS }).catch(() => null);
  if (!response || response.status > 500)
    throw new Error(_("The server cannot be reached. Try again once it is running."));
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** Returns the name by which the server knows it. @param {string} setting @param {File} file */
export async function upload(setting, file) {
  const query = new URLSearchParams({ setting, name: file.name });
  return (await request(`/api/upload?${query}`, { method: "POST", body: file })).text();
}

export class Connection {
  /** With a command's id, this lets the server know one that comes again. */
  name = Math.random().toString(36).slice(2);
  /** @type {Asked[]} */
  unanswered = [];
  /** @type {WebSocket | null} */
  socket = null;
  isReady = false;
  /** Of the state that is shown. The page sets it as it draws. */
  stamp = "";
  resume = {};
  address = location.pathname + location.search;
  count = 0;
  wait = 250;
  timer = 0;
  heardAt = 0;

  /**
   * @param {AbortSignal} signal It ends when the page is left. A move is still delivered.
   * @param {(news: import("./types.js").Update | import("./types.js").Gone) => Promise<void>} receive
   * @param {(isAway: boolean) => void} showAway
   */
  constructor(signal, receive, showAway) {
    this.signal = signal;
    this.receive = receive;
    this.showAway = showAway;
    this.inbox = Promise.resolve();
    const checking = setInterval(() => this.checkAlive(), 4 * SILENCE_MS);
    document.addEventListener("visibilitychange", () => this.checkAlive(), { signal });
    addEventListener("online", () => this.checkAlive(), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(checking);
      this.unanswered = this.unanswered.filter(({ command }) => command.do === "MakeMove");
      if (this.isOver()) this.drop();
      else this.transmit(this.next());
    });
    addEventListener("beforeunload", this.warn);
    this.open();
  }

  /** @param {Event} leaving */
  warn = (leaving) => {
    if (!this.isReady && this.next()?.command.do === "MakeMove") leaving.preventDefault();
  };

  isOver() {
    return this.signal.aborted && !this.next();
  }

  /** The answer may be long in coming, but it comes once. @param {{do: string}} command @returns {Promise<Reply>} */
  send(command) {
    return new Promise((answer) => {
      if (new Blob([JSON.stringify(command)]).size > MAX_COMMAND_BYTES)
        return answer(/** @type {Reply} */ ({ error: _("That is too long.") }));
      // Only the latest draft matters, and no ping is worth sending again.
      if (command.do !== "Ask" && UNORDERED.includes(command.do))
        this.unanswered = this.unanswered.filter((each) => each.command.do !== command.do);
      const asked = { id: ++this.count, stamp: this.stamp, command, answer };
      this.unanswered.push(asked);
      this.transmit(asked);
    });
  }

  /** @param {Asked | undefined} asked */
  transmit(asked) {
    if (asked && this.isReady && (UNORDERED.includes(asked.command.do) || asked === this.next()))
      this.socket?.send(JSON.stringify(asked));
  }

  next() {
    return this.unanswered.find(({ command }) => !UNORDERED.includes(command.do));
  }

  open() {
    clearTimeout(this.timer);
    if (this.socket || this.isOver() || !KEY) return;
    const address = new URL(this.address, location.origin);
    const told = {
      ...this.resume,
      page: this.name,
      zone: -new Date().getTimezoneOffset(),
      hidden: document.hidden,
    };
    for (const [name, value] of Object.entries(told)) address.searchParams.set(name, `${value}`);
    const socket = new WebSocket(address.href.replace("http", "ws"), ["tilenook", KEY]);
    this.socket = socket;
    socket.onclose = () => this.drop();
    socket.onmessage = ({ data }) => {
      this.heardAt = performance.now();
      // Each waits for the one before, which may have had to load a page or a board.
      const before = this.inbox.catch(() => {});
      this.inbox = before.then(() => this.take(JSON.parse(data), socket));
    };
  }

  /** @param {any} message @param {WebSocket} socket */
  async take(message, socket) {
    if (message.type === "Gone") this.unanswered = [];
    if (message.type === "Reply") {
      const asked = this.unanswered.find(({ id }) => id === message.id);
      const wasNext = asked === this.next();
      this.unanswered = this.unanswered.filter((each) => each !== asked);
      if (!this.signal.aborted) asked?.answer(message);
      const next = this.next();
      // Each of several quick presses takes back the move before the last one's.
      if (wasNext && !message.is_stale && next && ["Undo", "Redo"].includes(next.command.do))
        next.stamp = this.stamp;
      if (wasNext && !message.go) this.transmit(next);
    } else if (!this.signal.aborted) await this.receive(message);
    if (this.isOver()) return this.drop();
    if (this.isReady || socket !== this.socket) return;
    [this.isReady, this.wait] = [true, 250];
    if (!this.signal.aborted) this.showAway(false);
    for (const asked of this.unanswered) this.transmit(asked);
  }

  drop() {
    if (this.socket) this.socket.onclose = this.socket.onmessage = null;
    this.socket?.close();
    [this.socket, this.isReady] = [null, false];
    this.inbox.finally(() =>
      this.isOver() ? removeEventListener("beforeunload", this.warn) : this.callAgain(),
    );
  }

  async callAgain() {
    this.timer = setTimeout(() => this.open(), this.wait);
    this.wait = Math.min(2 * this.wait, MAX_WAIT_MS);
    if (!this.signal.aborted) this.showAway(true);
    // A socket cannot tell a refusal from an absence, but a request can.
    const response = await fetch(this.address, { headers: HEADERS }).catch(() => null);
    if (response?.status !== 403) return;
    const reason = await response.text();
    this.unanswered = [];
    if (!this.signal.aborted)
      this.receive({
        type: "Gone",
        reason,
        is_signed_out: response.headers.has("Tilenook-Signed-Out"),
      });
  }

  checkAlive() {
    if (document.hidden)
      return void this.send(/** @type {any} */ ({ do: "Ping", is_hidden: true }));
    if (!this.socket) return this.open();
    const [asked, socket] = [performance.now(), this.socket];
    this.send({ do: "Ping" });
    setTimeout(() => this.socket === socket && this.heardAt < asked && this.drop(), SILENCE_MS);
  }
}
