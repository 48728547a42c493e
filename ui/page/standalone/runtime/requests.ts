// Answers from the capsule what scripts ask for, in a document and in a worker alike.
import { intercept } from "../../bridge/faults/intercept";
import { blobAddress } from "./addresses";
import { copyOfRuntime, fileAt, isOwn } from "./capsule";
import { JAVASCRIPT, scriptAddress } from "./scripts";

export type Resolve = (address: unknown) => URL | null;

const { open, send } = XMLHttpRequest.prototype;
const later = setTimeout.bind(self);

function answer(url: URL): Response {
  const file = fileAt(url);
  const response = file
    ? new Response(file.content, { headers: { "content-type": file.type } })
    : new Response("This page has no such file.", { status: 404, statusText: "Not Found" });
  return Object.defineProperty(response, "url", { value: url.href });
}

/** The text at a blob's address, which the page may revoke as soon as it has used it. */
function readNow(url: URL): string {
  const request = new XMLHttpRequest();
  open.call(request, "GET", url, false);
  send.call(request);
  return request.responseText;
}

/** `base` gives the address of the document or the worker that asks. */
export function answerRequests(resolve: Resolve, base: () => string): void {
  intercept(self, "fetch", (proceed, [wanted, options]) => {
    const request = wanted instanceof Request ? wanted : null;
    const url = resolve(request?.url ?? wanted);
    if (!url || !(isOwn(url) || fileAt(url))) return proceed();
    const signal: AbortSignal | undefined = options?.signal ?? request?.signal;
    // An answer takes a task, so that a page that polls in a loop still lets the browser draw.
    return new Promise((fulfil, reject) =>
      later(() => (signal?.aborted ? reject(signal.reason) : fulfil(answer(url)))),
    );
  });
  intercept(self, "Request", (proceed, given) => {
    if (!(given[0] instanceof Request)) given[0] = resolve(given[0]) ?? given[0];
    return proceed();
  });
  intercept(XMLHttpRequest.prototype, "open", (proceed, given) => {
    const url = resolve(given[1]);
    const file = fileAt(url);
    // The bridge reads its other parts in order to run them.
    const isPart = file?.isScript && file.path.startsWith("/.vitrine/page/");
    const address = isPart ? scriptAddress(file) : file?.address;
    given.splice(0, 2, file ? "GET" : given[0], address ?? url ?? given[1]);
    return proceed();
  });
  // Chromium starts no module worker for a local file, so each begins as a classic one.
  intercept(self, "Worker", (proceed, given) => {
    const url = resolve(given[0]);
    const file = fileAt(url);
    if (!url || !(file || /^(blob|data):$/.test(url.protocol))) return proceed();
    const worker = { source: file ? "" : readNow(url), isModule: given[1]?.type === "module" };
    given[0] = blobAddress(
      JAVASCRIPT,
      copyOfRuntime({ address: file ? url.href : base(), worker }),
    );
    given[1] = { name: given[1]?.name ?? "" };
    return proceed();
  });
  // A blob cannot be shared by its address. Pages that look for it fall back to a Worker.
  Reflect.deleteProperty(self, "SharedWorker");
}
