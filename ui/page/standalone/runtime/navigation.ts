// Moves between the page's own places: by link, by form, through `location` and through `history`.
import { intercept } from "../../bridge/faults/intercept";
import { watchLinks } from "../../bridge/link-clicks";
import { fileAt, isOwn, ORIGIN } from "./capsule";
import { frameName, hasAddress } from "./memory";
import { base, here, pageAt, realAddress, resolve } from "./place";

const SAME_WINDOW = ["", "_self", "_top", "_parent"];
const PARTS = "href protocol host hostname port pathname search hash origin".split(" ");

const { open } = window;
const { click } = HTMLElement.prototype;
const { replaceState } = History.prototype;

const withoutHash = ({ href }: URL): string => href.replace(/#.*/s, "");
const isWeb = (url: URL): boolean => /^https?:$/.test(url.protocol);
const isWithin = (url: URL): boolean =>
  url.href.includes("#") && withoutHash(url) === withoutHash(here());

function save(address: string, name: string): void {
  click.call(Object.assign(document.createElement("a"), { href: address, download: name }));
}

function turnTo(url: URL, how: "assign" | "replace"): void {
  if (isWithin(url)) return location[how](realAddress(url) + (url.hash ? "" : "#"));
  if (!frameName) return location[how](realAddress(url));
  frameName.write({ address: withoutHash(url) });
  replaceState.call(window.history, null, "", realAddress(url));
  window.history.scrollRestoration = "manual";
  location.reload();
}

/** Goes to an address in this window. Another site is never opened inside a frame. */
function go(address: unknown, how: "assign" | "replace" = "assign"): void {
  const url = resolve(address);
  if (url && (isWithin(url) || pageAt(url) !== undefined)) return turnTo(url, how);
  if (url && isOwn(url)) return showFile(url, "");
  if (url && isWeb(url) && window.top !== window) open(url, "_blank", "noopener");
  else location[how](url ?? String(address));
}

function showFile(url: URL, target: string): void {
  const file = fileAt(url);
  if (!file) console.error(`This page has no file ${url.pathname}`);
  else if (!hasAddress || !/^(image|audio|video)\/|^text\/plain|json|pdf/.test(file.type)) {
    save(file.address, file.path.split("/").at(-1)!);
  } else open(file.address + url.hash, target || "_self");
}

/** Opens one of the page's own addresses in the window or the frame with this name. */
function visit(url: URL, target: string): Window | null {
  const frame = [...document.querySelectorAll("iframe")].find(({ name }) => name === target);
  if (target && frame) {
    frame.src = url.href;
    return frame.contentWindow;
  }
  if (pageAt(url) === undefined) showFile(url, target);
  else if (hasAddress && !SAME_WINDOW.includes(target)) return open(realAddress(url), target);
  else go(url);
  return window;
}

function targetOf(element: Element): string {
  const owner = element.hasAttribute("target") ? element : document.querySelector("base[target]");
  return owner?.getAttribute("target")?.trim() ?? "";
}

function follow(event: MouseEvent, link: Element): void {
  const address = link.getAttribute("href") ?? link.getAttribute("xlink:href") ?? "";
  const url = resolve(address);
  if (event.defaultPrevented || !url || !isWeb(url)) return;
  const wantsTab = event.ctrlKey || event.metaKey || event.shiftKey || event.button === 1;
  const target = wantsTab ? "_blank" : targetOf(link);
  const name = link.getAttribute("download");
  const file = name === null ? undefined : fileAt(url);
  if (hasAddress && address.startsWith("#") && !file) return;
  if (!isOwn(url) && !file && window.top === window && !address.startsWith("//")) return;
  event.preventDefault();
  if (file) save(file.address, name || file.path.split("/").at(-1)!);
  else if (isOwn(url)) visit(url, target);
  else open(url, "_blank", "noopener");
}

function submit(event: SubmitEvent): void {
  const { target: form, submitter, defaultPrevented } = event;
  if (defaultPrevented || !(form instanceof HTMLFormElement)) return;
  const setting = (name: string) =>
    submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const url = resolve(setting("action") ?? "");
  const method = setting("method")?.toLowerCase();
  if (method === "dialog" || !url || !isOwn(url)) return;
  event.preventDefault();
  const fields = [...new FormData(form, submitter)].map(([name, value]) => [name, String(value)]);
  if (method !== "post") url.search = String(new URLSearchParams(fields));
  visit(url, targetOf(form));
}

function standInLocation(): object {
  const standIn = {
    assign: (address: unknown) => go(address),
    replace: (address: unknown) => go(address, "replace"),
    reload: () => location.reload(),
    toString: () => here().href,
  };
  const write = (part: string, value: unknown): void => {
    if (part === "hash") location.hash = String(value);
    else go(part === "href" ? value : Object.assign(here(), { [part]: value }));
  };
  for (const part of PARTS) {
    Object.defineProperty(standIn, part, {
      enumerable: true,
      get: () => Reflect.get(here(), part),
      set: (value) => write(part, value),
    });
  }
  return standIn;
}

/** What a rewritten script passes a value through before it looks for a location in it. */
export function locationHook(): (value: unknown) => unknown {
  const standIn = standInLocation();
  const around = (owner: object) =>
    new Proxy(
      {},
      {
        get: (_, name) => (name === "location" ? standIn : Reflect.get(owner, name)),
        set: (_, __, address) => (go(address), true),
      },
    );
  const standIns = new Map<unknown, object>([
    [location, standIn],
    [window, around(window)],
    [document, around(document)],
  ]);
  return (value) => standIns.get(value) ?? value;
}

/** Catches what still reaches the real `location`, in the browsers that tell of it. */
function catchStrays(): void {
  type Navigating = Event & { destination: { url: string } };
  const { navigation } = window as { navigation?: EventTarget };
  navigation?.addEventListener("navigate", (event) => {
    const real = new URL((event as Navigating).destination.url);
    const url = resolve(real);
    if (real.pathname === location.pathname || !url || !isOwn(url) || !event.cancelable) return;
    event.preventDefault();
    setTimeout(() => go(url));
  });
}

export function installNavigation(): void {
  watchLinks(follow);
  const submitLast = (): void => {
    removeEventListener("submit", submit);
    addEventListener("submit", submit);
  };
  addEventListener("submit", submitLast, true);
  intercept(window, "open", (proceed, [address, target]) => {
    const url = address ? resolve(address) : null;
    return url && isOwn(url) ? visit(url, target || "_blank") : proceed();
  });
  for (const name of ["pushState", "replaceState"]) {
    intercept(History.prototype, name, (proceed, given) => {
      const url = given[2] === undefined || given[2] === null ? null : resolve(given[2]);
      if (url?.origin !== ORIGIN) return proceed();
      given[2] = realAddress(url);
      frameName?.write({ address: withoutHash(url) });
      return proceed();
    });
  }
  Object.defineProperty(document, "baseURI", { get: base, configurable: true });
  catchStrays();
}
