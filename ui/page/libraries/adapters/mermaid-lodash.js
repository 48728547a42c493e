// Mermaid's layout calls these in its inner loops, where lodash's layers of checks take as long as
// the work itself. Anything but an array or a plain object is still left to lodash.
import * as lodash from "lodash-es";

export * from "lodash-es";

const isPlain = (value) => value?.constructor === Object && value.length === undefined;
const isSimple = (list, callback) => Array.isArray(list) && typeof callback === "function";

export function forEach(list, callback) {
  if (!isSimple(list, callback)) return lodash.forEach(list, callback);
  for (let at = 0, { length } = list; at < length; at++) {
    if (callback(list[at], at, list) === false) break;
  }
  return list;
}
export { forEach as each };

export const map = (list, callback) =>
  isSimple(list, callback) ? Array.from(list, callback) : lodash.map(list, callback);
export const filter = (list, callback) =>
  isSimple(list, callback) ? list.filter(callback) : lodash.filter(list, callback);
export const keys = (object) => (isPlain(object) ? Object.keys(object) : lodash.keys(object));
export const values = (object) => (isPlain(object) ? Object.values(object) : lodash.values(object));
