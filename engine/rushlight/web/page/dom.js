// Building elements. Words only ever go in as text nodes, so nothing is read as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {Child[]} children */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...present(children));
  return made;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
export function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...present(children));
  return made;
}

/** @param {string} label @param {() => void} act */
export function button(label, act, className = "plain") {
  const made = element("button", className, label);
  made.type = "button";
  made.addEventListener("click", act);
  return made;
}

/** @template {HTMLElement} [Kind=HTMLElement] @param {string} id @param {new () => Kind} [kind] */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page has no #${id}.`);
  return /** @type {Kind} */ (found);
}

/** A part of the page that is drawn again only when its data changes.
 * @template Data @param {string} id @param {(data: Data) => Child[]} draw */
export function region(id, draw) {
  const home = byId(id);
  let drawn = "";
  return (/** @type {Data} */ data) => {
    const key = JSON.stringify(data);
    if (key !== drawn) home.replaceChildren(...present(draw(data)));
    drawn = key;
  };
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}
