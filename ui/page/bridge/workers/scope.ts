// Runs first in every worker, as page/worker.js: makes relative addresses resolve against the
// worker's own file, although it was started from a blob.

export interface WorkerSetup {
  address: string;
  granted: string[];
}

const scope = self as unknown as {
  VITRINE_WORKER?: WorkerSetup;
  importScripts(...addresses: string[]): void;
};
const { address: base, granted } = scope.VITRINE_WORKER!;
delete scope.VITRINE_WORKER;

const absolute = (address: unknown): string => new URL(String(address), base).href;

function scriptAddress(address: string): string {
  const { protocol, host, pathname, search, href } = new URL(address, base);
  const isDirect = !/^https?:$/.test(protocol) || host === location.host;
  if (isDirect || granted.includes(host) || granted.includes("*")) return href;
  return absolute(`/.vitrine/lib/${host}${pathname}${search}`);
}

Object.defineProperty(self, "location", { value: new URL(base), configurable: true });

const { importScripts } = scope;
scope.importScripts = (...addresses) => importScripts.apply(self, addresses.map(scriptAddress));

const located = (input: unknown) => (input instanceof Request ? input : absolute(input));
const nativeFetch = fetch;
self.fetch = async (input, options) => nativeFetch(located(input), options);
self.Request = new Proxy(Request, {
  construct: (Native, [input, options], derived) =>
    Reflect.construct(Native, [located(input), options], derived),
});
XMLHttpRequest.prototype.open = new Proxy(XMLHttpRequest.prototype.open, {
  apply: (open, request, [method, address, ...rest]) =>
    Reflect.apply(open, request, [method, absolute(address), ...rest]),
});
