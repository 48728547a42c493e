// Keeps the databases in the saved state: a key for each schema, and one for each record, so that
// a change saves only itself and two windows do not overwrite each other's records.
import { parse, stringify } from "devalue";
import type { Bridge } from "./main";
import { decode, encode } from "./values";

type KeyPath = string | string[];

/** The parts of fake-indexeddb's own structures that are read here. */
interface RawRecord {
  key: IDBValidKey;
  value: unknown;
}
interface RawStore {
  name: string;
  keyPath: KeyPath | null;
  keyGenerator: { num: number } | null;
  records: { values(): Iterable<RawRecord> };
  rawIndexes: Map<string, { keyPath: KeyPath; unique: boolean; multiEntry: boolean }>;
}
interface RawDatabase {
  version: number;
  rawObjectStores: Map<string, RawStore>;
}

const raw = (db: IDBDatabase): RawDatabase => Reflect.get(db, "_rawDatabase");

function schemaOf({ version, rawObjectStores }: RawDatabase) {
  const stores = [...rawObjectStores].map(([name, { keyPath, keyGenerator, rawIndexes }]) => ({
    name,
    keyPath,
    counter: keyGenerator?.num,
    indexes: [...rawIndexes].map(([name, { keyPath, unique, multiEntry }]) => ({
      name,
      keyPath,
      options: { unique, multiEntry },
    })),
  }));
  return { version, stores };
}

/** A record's key in the state is `[database, store, key]`, and a schema's is `[database]`. */
const place = (...path: string[]): string => JSON.stringify(path);
const inside = (...path: string[]): string => `${place(...path).slice(0, -1)},`;

export class Archive {
  readonly #factory: IDBFactory;
  readonly #bridge: Bridge;
  /** The record that was last saved at each place. A put makes a new one. */
  readonly #known = new Map<string, RawRecord>();
  readonly #places = new WeakMap<RawRecord, string>();
  readonly #restoring = new WeakSet<IDBTransaction>();
  #writes: Promise<void> = Promise.resolve();

  constructor(factory: IDBFactory, bridge: Bridge) {
    this.#factory = factory;
    this.#bridge = bridge;
  }

  saved(): Promise<void> {
    return this.#writes;
  }

  /** Opens each saved database. The page's own requests queue behind these. */
  restore(): void {
    for (const [key, text] of this.#bridge.saved) {
      const [name, store]: [string, string?] = JSON.parse(key);
      if (store !== undefined) continue;
      const { version, stores }: ReturnType<typeof schemaOf> = JSON.parse(text);
      const request = this.#factory.open(name, version);
      request.onupgradeneeded = () => {
        this.#restoring.add(request.transaction!);
        for (const schema of stores) this.#restoreStore(request.result, schema);
      };
      request.onsuccess = () => request.result.close();
    }
  }

  /** Saves what a finished transaction has changed. */
  commit(transaction: IDBTransaction): void {
    const { db, mode, objectStoreNames } = transaction;
    if (mode === "readonly") return;
    const stores = raw(db).rawObjectStores;
    const upgraded = mode === "versionchange";
    const names = upgraded ? [...stores.keys()] : [...objectStoreNames];
    const present = new Map<string, RawRecord>();
    for (const name of names) {
      for (const record of stores.get(name)?.records.values() ?? []) {
        if (upgraded || !this.#places.has(record)) {
          this.#places.set(record, place(db.name, name, stringify(record.key)));
        }
        present.set(this.#places.get(record)!, record);
      }
    }
    const scopes = upgraded ? [inside(db.name)] : names.map((name) => inside(db.name, name));
    this.#drop((key) => !present.has(key) && scopes.some((scope) => key.startsWith(scope)));

    const isNews = !this.#restoring.has(transaction);
    const schema = JSON.stringify(schemaOf(raw(db)));
    if (isNews) this.#write(place(db.name), () => schema);
    for (const [key, record] of present) {
      if (isNews && this.#known.get(key) !== record) this.#write(key, () => encode(record.value));
      this.#known.set(key, record);
    }
  }

  forget(database: string): void {
    this.#write(place(database), () => null);
    this.#drop((key) => key.startsWith(inside(database)));
  }

  #restoreStore(db: IDBDatabase, schema: ReturnType<typeof schemaOf>["stores"][number]): void {
    const { name, keyPath, counter, indexes } = schema;
    const store = db.createObjectStore(name, { keyPath, autoIncrement: counter !== undefined });
    if (counter !== undefined) raw(db).rawObjectStores.get(name)!.keyGenerator!.num = counter;
    for (const index of indexes) store.createIndex(index.name, index.keyPath, index.options);
    const scope = inside(db.name, name);
    for (const [key, text] of this.#bridge.saved) {
      if (!key.startsWith(scope)) continue;
      const put = store.put(decode(text), keyPath === null ? parse(JSON.parse(key)[2]) : undefined);
      // Two windows' records may clash in a unique index. That must not lose the rest.
      put.onerror = (event) => event.preventDefault();
    }
  }

  #drop(isGone: (key: string) => boolean): void {
    for (const key of [...this.#known.keys()].filter(isGone)) {
      this.#known.delete(key);
      this.#write(key, () => null);
    }
  }

  /** Reading a blob takes time, and writes must still land in order. */
  #write(key: string, text: () => string | null | Promise<string>): void {
    this.#writes = this.#writes
      .then(async () => this.#bridge.write(key, await text()))
      .catch((cause: Error) =>
        console.error(`An IndexedDB record was not saved. ${cause.message}`),
      );
  }
}
