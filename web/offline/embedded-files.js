// Runs first in a single-file page, and answers its requests from the files that the page carries.

const site = new URL("./", document.baseURI).href;

/** @type {Map<string, Element>} */
const carried = new Map();
for (const element of document.querySelectorAll("script[data-lafz-file]")) {
  carried.set(site + element.getAttribute("data-lafz-file"), element);
}

/** @param {string} base64 */
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

globalThis.fetch = async (resource) => {
  const element = carried.get(new Request(resource).url);
  return element ? new Response(decode(element.textContent ?? "")) : new Response(null, { status: 404 });
};
