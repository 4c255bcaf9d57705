// Talking to the server, and telling the player while it cannot be reached.

import { byId, fill } from "./dom.js";
import { KEY } from "./key.js";

const LOST =
  "The server cannot be reached. Every move so far is saved, and this page keeps trying.";
const GONE = 4000;
const MAX_WAIT_MS = 3000;
const SILENCE_MS = 5000;

/** What the server refused, in a sentence for the player. */
export class Refusal extends Error {}

/** @param {string} text */
function showOffline(text) {
  fill(byId("offline"), text);
  byId("offline").hidden = !text;
}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** The address, telling when this player's day turns. @param {string} path */
function withZone(path) {
  const address = new URL(path, location.origin);
  address.searchParams.set("zone", `${-new Date().getTimezoneOffset()}`);
  return address.href;
}

/** @param {string} path @param {RequestInit} options */
async function respond(path, options = {}) {
  const headers = { Authorization: `Bearer ${KEY}` };
  const response = await fetch(withZone(path), { ...options, headers });
  if (response.status > 500) throw new TypeError("A proxy has lost the server.");
  showOffline("");
  if (response.ok) return response;
  const isJson = response.headers.get("Content-Type")?.includes("json");
  throw new Refusal(isJson ? (await response.json()).error : await response.text());
}

/** @param {string} path @param {RequestInit} options */
async function request(path, options) {
  return (await respond(path, options)).json();
}

/** Save a file. A plain link could not send the key. @param {string} path */
export async function download(path) {
  const response = await respond(path).catch(refuseIfAway);
  const link = document.createElement("a");
  link.download = response.headers.get("Content-Disposition")?.split('"')[1] ?? "";
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {unknown} error @returns {never} */
function refuseIfAway(error) {
  if (error instanceof Refusal) throw error;
  throw new Refusal("The server cannot be reached. Try again once it is running.");
}

/** Reads wait for a server that is away. @param {string} path @param {AbortSignal} signal */
export async function get(path, signal) {
  for (;;) {
    try {
      return await request(path, { signal });
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      showOffline(LOST);
      await sleep(1000);
    }
  }
}

/** @param {string} path @param {unknown} body */
export function post(path, body = null) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  return request(path, { method: "POST", body: sent }).catch(refuseIfAway);
}

/**
 * A socket that calls again whenever it drops, until `signal` ends it.
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {(message: any) => void} receive
 * @returns {(command: string, details?: {text?: string, value?: unknown}) => Promise<any>}
 */
export function connect(path, signal, receive) {
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  /** @type {WebSocket | null} */
  let socket = null;
  let [count, wait, timer, heardAt, isOver] = [0, 250, 0, 0, false];

  function open() {
    clearTimeout(timer);
    if (socket || isOver) return;
    const own = new WebSocket(withZone(path).replace("http", "ws"), ["tilenook", KEY]);
    socket = own;
    own.onmessage = ({ data }) => {
      [wait, heardAt] = [250, performance.now()];
      showOffline("");
      const message = JSON.parse(data);
      isOver ||= "gone" in message;
      if (!("reply" in message)) return receive(message);
      const asked = waiting.get(message.reply);
      waiting.delete(message.reply);
      if ("error" in message) asked?.reject(new Refusal(message.error));
      else asked?.resolve(message.result);
    };
    own.onclose = ({ code }) => drop(code === GONE);
  }

  /** @param {boolean} forGood */
  function drop(forGood) {
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    socket = null;
    isOver ||= forGood;
    for (const { reject } of waiting.values()) reject(new Refusal(isOver ? "" : LOST));
    waiting.clear();
    showOffline(isOver ? "" : LOST);
    if (isOver) return;
    timer = setTimeout(open, wait);
    wait = Math.min(2 * wait, MAX_WAIT_MS);
    // A socket cannot tell a refusal from an absence, but a request can.
    fetch(location.pathname, { signal })
      .then(async (response) => {
        if (response.status !== 403) return;
        receive({ gone: await response.text() });
        drop(true);
      })
      .catch(() => {});
  }

  /** @param {string} command @param {{text?: string, value?: unknown}} details */
  function send(command, details = {}) {
    return new Promise((resolve, reject) => {
      if (socket?.readyState !== WebSocket.OPEN) return reject(new Refusal(LOST));
      waiting.set(++count, { resolve, reject });
      socket.send(JSON.stringify({ id: count, do: command, ...details }));
    });
  }

  // A phone that has slept may hold a socket that died without a word.
  function checkAlive() {
    if (document.hidden) return;
    if (!socket) return open();
    const [asked, own] = [performance.now(), socket];
    send("ping").catch(() => {});
    setTimeout(() => socket === own && heardAt < asked && drop(false), SILENCE_MS);
  }

  const checking = setInterval(checkAlive, 4 * SILENCE_MS);
  document.addEventListener("visibilitychange", checkAlive, { signal });
  addEventListener("online", checkAlive, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(checking);
    drop(true);
  });
  open();
  return send;
}
