// Making elements. Text only ever enters the page as text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An attribute that is `true` is set with no value, and one that is `false` is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} [attributes]
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** @param {string} label @param {() => unknown} onClick @param {string} [kind] */
export function button(label, onClick, kind = "") {
  const element = make("button", { type: "button", class: kind }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** @param {[value: string | number, label: string][]} choices @param {string | number} [chosen] */
export function select(choices, chosen) {
  const options = choices.map(([value, label]) =>
    make("option", { value, selected: value === chosen }, label),
  );
  return make("select", {}, ...options);
}

/** @param {string} label @param {Element} control @param {string} [remark] */
export function field(label, control, remark = "") {
  const words = make("span", {}, label, remark && make("small", {}, remark));
  return make("label", { class: "field" }, words, control);
}

/** @param {() => unknown} onSubmit @param {Child[]} children */
export function form(onSubmit, ...children) {
  const element = make("form", { class: "stack" }, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return element;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no element ${id}.`);
  return element;
}

/** @param {string} markup A drawing that the server made, with all its text escaped. */
export function drawing(markup) {
  const parsed = make("template");
  parsed.innerHTML = markup;
  const picture = /** @type {SVGElement} */ (parsed.content.firstElementChild);
  picture.setAttribute("aria-hidden", "true");
  return picture;
}

/** @param {string} address */
export function addStylesheet(address) {
  if (!document.querySelector(`link[href="${address}"]`)) {
    document.head.append(make("link", { rel: "stylesheet", href: address }));
  }
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string[]} items @param {"conjunction" | "disjunction"} [type] */
export function listing(items, type = "conjunction") {
  return new Intl.ListFormat("en-GB", { type }).format(items);
}

/**
 * @template Item, Key
 * @param {Iterable<Item>} items
 * @param {(item: Item) => Key} keyOf
 */
export function grouped(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
