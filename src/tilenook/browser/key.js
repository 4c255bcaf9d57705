// The owner's token or a guest's code. The server gives it to the page at the first visit. From
// then on it is in no address and no cookie, since proxies log those and other ports receive these.

const { root = "", key = "" } = document.documentElement.dataset;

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

export const KEY = key || stored(`tilenook key ${root}`);
const isKept = !key || store(`tilenook key ${root}`, key);

/** Empty for the owner. For a guest, the path of their seat, or else of their invitation. */
export const ROOT = isKept || !root ? root : `/${key}`;

if (key && isKept) {
  const [path, query] = [location.pathname, new URLSearchParams(location.search)];
  query.delete("token");
  const rest = (`${query}` && `?${query}`) + location.hash;
  history.replaceState(null, "", (root ? path.replace(`/${key}`, root) : path) + rest);
}
