// `localStorage` and `sessionStorage`. The methods go on Storage.prototype, where pages wrap them.
import { config } from "../config";
import { intercept } from "../faults/intercept";
import { define } from "../patch";
import { entries, quotaError, watch, write } from "./saved";

interface Shelf {
  items: Map<string, string>;
  put(key: string, value: string | null): void;
}

const SESSION_MARK = "vitrine-session:";
const shelves = new WeakMap<Storage, Shelf>();
const shelf = (storage: Storage): Shelf => shelves.get(storage)!;

export function installWebStorage(): void {
  Object.assign(Storage.prototype, {
    getItem(key) {
      return shelf(this).items.get(String(key)) ?? null;
    },
    setItem(key, value) {
      shelf(this).put(String(key), String(value));
    },
    removeItem(key) {
      shelf(this).put(String(key), null);
    },
    clear() {
      for (const key of [...shelf(this).items.keys()]) shelf(this).put(key, null);
    },
    key(index) {
      return [...shelf(this).items.keys()][index >>> 0] ?? null;
    },
  } satisfies Partial<Storage> & ThisType<Storage>);
  Object.defineProperty(Storage.prototype, "length", {
    get() {
      return shelf(this).items.size;
    },
  });

  const local = storageOn({
    items: entries("local"),
    put: (key, value) => write("local", key, value),
  });
  define(window, "localStorage", local);
  define(window, "sessionStorage", storageOn(sessionShelf()));

  watch("local", (key, oldValue, newValue) => {
    const event = new StorageEvent("storage", { key, oldValue, newValue, url: location.href });
    define(event, "storageArea", local);
    dispatchEvent(event);
  });
  // Pages tell their own listeners of a change this way, and it takes only the engine's storage.
  intercept(window, "StorageEvent", (proceed, given) => {
    const { storageArea = null, ...details } = given[1] ?? {};
    given[1] = details;
    const event = proceed();
    define(event, "storageArea", storageArea);
    return event;
  });
}

function storageOn({ items, put }: Shelf): Storage {
  const isItem = (target: Storage, key: string | symbol): key is string =>
    typeof key === "string" && !(key in target) && items.has(key);
  const storage = new Proxy<Storage>(Object.create(Storage.prototype), {
    get: (target, key, self) =>
      isItem(target, key) ? items.get(key) : Reflect.get(target, key, self),
    set(target, key, value) {
      const isWrapper = typeof value === "function" && key in target;
      if (typeof key === "symbol" || isWrapper) return Reflect.set(target, key, value);
      put(key, String(value));
      return true;
    },
    deleteProperty(target, key) {
      if (isItem(target, key)) put(key, null);
      return Reflect.deleteProperty(target, key);
    },
    has: (target, key) => key in target || isItem(target, key),
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (target, key) =>
      isItem(target, key)
        ? { value: items.get(key), writable: true, enumerable: true, configurable: true }
        : undefined,
  });
  shelves.set(storage, { items, put });
  return storage;
}

/** Kept in the frame's name, which alone outlives a reload or a link and ends with the window. */
function sessionShelf(): Shelf {
  const name = Object.getOwnPropertyDescriptor(window, "name")!;
  const kept = window.name.startsWith(SESSION_MARK);
  const items = new Map<string, string>(kept ? parse(window.name.slice(SESSION_MARK.length)) : []);
  if (kept) define(window, "name", "");
  let scheduled = false;

  function keep(): void {
    scheduled = false;
    // From here on the page has a name of its own, as in `var name = …`.
    define(window, "name", window.name);
    name.set!.call(window, SESSION_MARK + JSON.stringify([...items]));
  }

  function put(key: string, value: string | null): void {
    if (value === null) items.delete(key);
    else {
      let size = key.length + value.length;
      for (const [other, text] of items) if (other !== key) size += other.length + text.length;
      if (size > config.state_limit) throw quotaError();
      items.set(key, value);
    }
    if (!scheduled) queueMicrotask(keep);
    scheduled = true;
  }
  return { items, put };
}

function parse(json: string): [string, string][] {
  try {
    return JSON.parse(json);
  } catch {
    return [];
  }
}
