// Views are described as plain objects, and the document is patched to match, so that focus, scrolling and selected
// text survive each frame. Text only ever becomes text nodes and attribute values: nothing here parses HTML.

/** @typedef {string | number | boolean | undefined | ((event: Event) => void)} Property */
/** @typedef {{ tag: string, properties: Record<string, Property>, children: (View | string)[] }} View */
/** @typedef {View | string | number | false | undefined | { [index: number]: Content, length: number }} Content */

/** @type {WeakMap<Node, View>} */
const shown = new WeakMap();

/**
 * @param {Content} content
 * @param {(View | string)[]} into
 */
function flatten(content, into = []) {
  if (Array.isArray(content)) content.forEach((part) => flatten(part, into));
  else if (typeof content === "number") into.push(String(content));
  else if (content) into.push(/** @type {View | string} */ (content));
  return into;
}

/**
 * Describes an element. Its properties are attributes, but for `value`, `onEVENT` handlers, `--NAME` style
 * properties, `.NAME` classes that are on or off, and `key`, a change in which replaces the element.
 * @param {string} selector such as "span.chip.good"
 * @param {Record<string, Property>} properties
 * @param {...Content} children
 * @returns {View}
 */
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const all = { ...properties };
  for (const name of classes) all[`.${name}`] = true;
  return { tag, properties: all, children: flatten(children) };
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {Property} value
 */
function setProperty(element, name, value) {
  if (name.startsWith(".")) element.classList.toggle(name.slice(1), Boolean(value));
  else if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
  else if (name.startsWith("on")) Reflect.set(element, name, value);
  else if (value === false || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}

/**
 * @param {HTMLElement} element
 * @param {View} view
 */
function update(element, view) {
  const before = shown.get(element)?.properties ?? {};
  const { properties } = view;
  shown.set(element, view);
  for (const name in before) if (!(name in properties)) setProperty(element, name, undefined);
  for (const name in properties) if (properties[name] !== before[name]) setProperty(element, name, properties[name]);
  patch(element, view.children);
  const isBeingEdited = element === document.activeElement && element instanceof HTMLInputElement;
  if ("value" in properties && !isBeingEdited && Reflect.get(element, "value") !== properties.value)
    Reflect.set(element, "value", properties.value);
}

/**
 * @param {Node | undefined} node
 * @param {View | string} view
 */
function canShow(node, view) {
  if (typeof view === "string") return node instanceof Text;
  const before = node && shown.get(node);
  return before?.tag === view.tag && before.properties.key === view.properties.key;
}

/**
 * Makes an element's children match `content`.
 * @param {Element} parent
 * @param {...Content} content
 */
export function patch(parent, ...content) {
  const views = flatten(content);
  const nodes = [...parent.childNodes];
  views.forEach((view, i) => {
    let node = nodes[i];
    if (!canShow(node, view)) {
      node = typeof view === "string" ? new Text() : document.createElement(view.tag);
      if (nodes[i]) nodes[i].replaceWith(node);
      else parent.append(node);
    }
    if (typeof view !== "string") update(/** @type {HTMLElement} */ (node), view);
    else if (node.nodeValue !== view) node.nodeValue = view;
  });
  for (const node of nodes.slice(views.length)) node.remove();
}

/**
 * One of index.html's elements.
 * @param {string} id
 */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (part(id));
}

/**
 * What the input or the list that an event came from holds.
 * @param {Event} event
 */
export function valueOf(event) {
  return /** @type {HTMLInputElement} */ (event.target).value;
}
