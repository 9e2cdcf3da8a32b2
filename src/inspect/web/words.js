// Numbers, places and names as the page writes them.

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Without the "./" that Lua puts before the files that it finds in the current folder.
 * @param {string} text
 */
export function tidied(text) {
  return text.replace(/(^|[\s<'])\.\/(?=\S*\.lua)/g, "$1");
}

/** @param {Place} place */
export function placeOf({ file, line }) {
  return file ? `${tidied(file)}:${line}` : "";
}

/**
 * The end of a state's or a file's path.
 * @param {string} path
 */
export function lastPart(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * A long fraction is cut to a fixed number of decimals, so that one that keeps changing stands still. Other text stays.
 * @param {string} text
 */
export function rounded(text) {
  if (!/^-?\d+\.\d+$/.test(text)) return text;
  const size = Math.abs(Number(text));
  if (size < 0.01) return Number(text).toPrecision(2);
  const fixed = Number(text).toFixed(size < 10 ? 2 : 1);
  return fixed.length < text.length ? fixed : text;
}
