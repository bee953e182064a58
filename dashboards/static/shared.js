// What the other scripts share.

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Whether a key press is meant for the page, rather than for a field or the browser. */
export function isShortcut(event) {
  const typing = event.target.matches("select, textarea, input:not([type=checkbox], [type=range])");
  return !(typing || event.ctrlKey || event.metaKey || event.altKey);
}

/** The answer of the API, or an Error with its problem's own words. */
export async function post(url, options) {
  const response = await fetch(url, { method: "POST", ...options }).catch(() => {
    throw new Error("The server cannot be reached. Check that it is running, and try again.");
  });
  const body = await response.json().catch(() => ({}));
  if (response.ok) return body;
  const error = new Error(body.detail ?? `The server answered ${response.status}.`);
  throw Object.assign(error, { status: response.status });
}
