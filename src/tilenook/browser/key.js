// The key of whoever this page acts as. The server gives it to the page at the first visit. From
// then on it is in no address and no cookie, since proxies log those and other ports receive these.

const { root = "", key = "" } = document.documentElement.dataset;
const [CURRENT, PEOPLE] = [`tilenook key ${root}`, "tilenook people"];

/** Empty where there is none, or the browser blocks storage. @param {string} name */
export function stored(name) {
  try {
    return localStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} name @param {string} value @returns {boolean} Whether it could be kept. */
export function store(name, value) {
  try {
    localStorage.setItem(name, value);
    return true;
  } catch {
    return false;
  }
}

/** By id, all who are signed in at this browser. @returns {Record<string, {name: string, key: string}>} */
export function signedIn() {
  return JSON.parse(stored(PEOPLE) || "{}");
}

const query = new URLSearchParams(location.search);
/** A notice, or a choice of who plays, names its person in the address. */
const given = key || (!root && signedIn()[query.get("as") ?? ""]?.key);

export const KEY = given || stored(CURRENT);
const isKept = !given || store(CURRENT, given);

/** Empty for the owner and the members. For a guest, the path of their seat, or else of their invitation. */
export const ROOT = isKept || !root ? root : `/${key}`;

if ((key && isKept) || query.has("as")) {
  for (const name of ["token", "as"]) query.delete(name);
  const [path, rest] = [location.pathname, (`${query}` && `?${query}`) + location.hash];
  history.replaceState(null, "", (root ? path.replace(`/${key}`, root) : path) + rest);
}

/** Note whose key this page has. @param {number} person @param {string} name */
export function remember(person, name) {
  store(PEOPLE, JSON.stringify({ ...signedIn(), [person]: { name, key: KEY } }));
}

/** Drop this page's key from the browser. */
export function forget() {
  const others = Object.entries(signedIn()).filter(([, each]) => each.key !== KEY);
  store(PEOPLE, JSON.stringify(Object.fromEntries(others)));
  if (stored(CURRENT) === KEY) store(CURRENT, "");
}
