// Tracks the requests and other work that the page has started and not yet finished.
import { intercept } from "../../shared/intercept";
import { listen, setTimeout } from "../faults/native-functions";
import { pageNow, watchTimers } from "./page-time";

/** A worker may never answer, so the wait for it is limited. */
const WORKER_START_MS = 150;
const WORKER_REPLY_MS = 1000;

const BODY_READERS = ["arrayBuffer", "blob", "bytes", "formData", "json", "text"];
const CRYPTO =
  "digest importKey exportKey generateKey deriveKey deriveBits encrypt decrypt sign verify";
const ASYNC_METHODS: Array<[owner: object | undefined, methods: string[]]> = [
  [window, ["fetch", "createImageBitmap"]],
  [Response.prototype, BODY_READERS],
  [Blob.prototype, BODY_READERS],
  [FontFace.prototype, ["load"]],
  [HTMLImageElement.prototype, ["decode"]],
  [window.WebAssembly, ["compile", "compileStreaming", "instantiate", "instantiateStreaming"]],
  [window.SubtleCrypto?.prototype, CRYPTO.split(" ")],
];

/** This maps each job to the time when it started. */
const jobs = new Map<unknown, number>();
const held = new Set<Promise<unknown>>();
let messages = 0;
let wake = () => {};

function finish(job: unknown): void {
  if (jobs.delete(job)) wake();
}

/** The stage does not settle until `work` ends. */
export function holdStage(work: Promise<unknown>): void {
  const release = () => {
    held.delete(work);
    wake();
  };
  held.add(work);
  work.then(release, release);
}

export const hasHeldWork = (): boolean => held.size > 0;

/** Returns whether any unfinished job started by `cutoff`. */
export const isBusy = (cutoff: number): boolean =>
  [...jobs.values()].some((time) => time <= cutoff);

/** Forgets the jobs that `isBusy` would count, so that a long poll is waited for only once. */
export function abandonJobs(cutoff: number): void {
  for (const [job, time] of jobs) if (time <= cutoff) jobs.delete(job);
}

/** Resolves when any job, timer or held work ends. */
export const someWorkEnds = () => new Promise<void>((resolve) => (wake = resolve));

/** Returns how many messages the page has sent itself. Schedulers queue their tasks that way. */
export const messagesSent = (): number => messages;

function trackPromises(): void {
  for (const [owner, methods] of ASYNC_METHODS) {
    for (const method of methods) {
      intercept(owner, method, (proceed) => {
        const work: Promise<unknown> = proceed();
        jobs.set(work, pageNow());
        // The page gets the derived promise, so a rejection that it ignores is still unhandled.
        return work.finally(() => finish(work));
      });
    }
  }
}

function trackUntil(source: EventTarget, endings: string[], timeout?: number): void {
  const job = {};
  jobs.set(job, pageNow());
  for (const type of endings) listen(source, type, () => finish(job));
  if (timeout) setTimeout(() => finish(job), timeout);
}

function trackEventSources(): void {
  const untilLoadEnd = (proceed: () => unknown, _: unknown, source: XMLHttpRequest) => {
    proceed();
    // A synchronous request is over already.
    if (source.readyState !== source.DONE) trackUntil(source, ["loadend"]);
  };
  intercept(XMLHttpRequest.prototype, "send", untilLoadEnd);
  for (const form of ["Text", "DataURL", "ArrayBuffer"])
    intercept(FileReader.prototype, `readAs${form}`, untilLoadEnd);

  const { prototype } = window.Worker;
  intercept(prototype, "postMessage", (proceed, _, worker) => {
    proceed();
    trackUntil(worker, ["message", "error"], WORKER_REPLY_MS);
  });
  intercept(window, "Worker", (proceed) => {
    const worker = proceed();
    trackUntil(worker, ["message", "error"], WORKER_START_MS);
    return worker;
  });
}

export function trackWork(): void {
  watchTimers(() => wake());
  trackPromises();
  trackEventSources();
  intercept(MessagePort.prototype, "postMessage", (proceed) => {
    messages++;
    return proceed();
  });
}
