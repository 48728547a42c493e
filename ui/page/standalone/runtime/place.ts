// Where the page is on its own site, and how that is written into the file's real address.
import { candidates, capsule, decode, fileAt, isOwn, ORIGIN, parse, start } from "./capsule";
import { frameName, hasAddress } from "./memory";

const PAGE = "vitrine-page";
const PAGE_IN_QUERY = new RegExp(`[?&]${PAGE}=/([^&]*)$`);
const NAMES_A_FILE = /\.[^/]*$/;

const home = new URL(capsule.entry, ORIGIN);
const realRoot = hasAddress ? new URL("/", location.href).href : null;
const realFolder = hasAddress ? new URL(".", location.href).href : null;
let baseHref = "";

/** The place that the file's real address stands for. */
function placeOf({ search, hash }: URL | Location): URL {
  const path = PAGE_IN_QUERY.exec(search)?.[1];
  const pathname = path === undefined ? home.pathname : `/${decode(path)}`;
  return new URL(ORIGIN + pathname + search.replace(PAGE_IN_QUERY, "") + hash);
}

export function here(): URL {
  if (hasAddress) return placeOf(location);
  const url = new URL(frameName?.note.address ?? start?.address ?? home);
  return Object.assign(url, { hash: location.hash });
}

/** The real address that stands for a place. Without an address of its own, only its fragment. */
export function realAddress({ pathname, search, hash }: URL): string {
  if (!hasAddress) return location.href.replace(/#.*/s, "") + hash;
  const path = encodeURIComponent(pathname).replaceAll("%2F", "/");
  const page = pathname === home.pathname ? "" : `${search ? "&" : "?"}${PAGE}=${path}`;
  return location.href.replace(/[?#].*/s, "") + search + page + hash;
}

export function setBase(href: string): void {
  baseHref ||= href;
}

export const base = (): string => (parse(baseHref, here()) ?? here()).href.replace(/#.*/s, "");

/** An address as the page means it, even one that the browser has resolved against the file's. */
export function resolve(address: unknown): URL | null {
  const url = parse(address, base());
  if (!url || !realRoot || !realFolder || !url.href.startsWith(realRoot)) return url;
  if (url.pathname === location.pathname) return placeOf(url);
  return url.href.startsWith(realFolder)
    ? parse(`./${url.href.slice(realFolder.length)}`, base())
    : parse(url.href.slice(realRoot.length).replace(/^([a-z]:\/)?/i, "./"), ORIGIN);
}

/** The entry, whose markup is read from the file. The frame handler calls index.html "/". */
export const entry = { markup: "", path: decode(home.pathname).replace(/^\/$/, "/index.html") };

/** The document at a place. An app that routes by path gets its entry wherever no file is. */
export function pageAt(url: URL): string | undefined {
  if (!isOwn(url)) return undefined;
  const path = candidates(url).find((each) => each in capsule.pages || each === entry.path);
  if (path && path !== entry.path) return capsule.pages[path];
  const isRouted = !fileAt(url) && !NAMES_A_FILE.test(url.pathname);
  return path || isRouted ? entry.markup : undefined;
}
