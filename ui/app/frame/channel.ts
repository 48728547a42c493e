// JSON-RPC 2.0 between a holder and the page in its frame. Nothing that a page says is trusted.

export interface ScrollPosition {
  x: number;
  y: number;
}

/** How long a page gets to save its state. One that hangs must not hold its window. */
const FLUSH_MS = 400;

export class PageChannel {
  /** Where the page last said that it was scrolled to. */
  scroll: ScrollPosition | null = null;

  readonly #frame: HTMLIFrameElement;
  readonly #awaited = new Map<unknown, () => void>();
  #requests = 0;

  constructor(frame: HTMLIFrameElement) {
    this.#frame = frame;
  }

  /** Takes any message that the holder's window got, and ignores those from other frames. */
  receive({ source, data }: MessageEvent<unknown>): void {
    if (!source || source !== this.#frame.contentWindow) return;
    if (!isRecord(data) || data.jsonrpc !== "2.0") return;
    if (data.method === undefined) this.#awaited.get(data.id)?.();
    else if (data.method === "vitrine/scrolled") this.scroll = position(data.params) ?? this.scroll;
  }

  scrollTo(scroll: ScrollPosition): void {
    this.scroll = scroll;
    this.#post({ method: "vitrine/scroll-to", params: scroll });
  }

  /** Resolves once the page has saved its state, or has had its time to. */
  flush(): Promise<void> {
    const id = `flush-${++this.#requests}`;
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        this.#awaited.delete(id);
        resolve();
      };
      const timer = setTimeout(finish, FLUSH_MS);
      this.#awaited.set(id, finish);
      this.#post({ id, method: "vitrine/flush" });
    });
  }

  #post(message: object): void {
    // A sandboxed page's origin is opaque, and only "*" matches that.
    this.#frame.contentWindow?.postMessage({ jsonrpc: "2.0", ...message }, "*");
  }
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function position(params: unknown): ScrollPosition | null {
  if (!isRecord(params)) return null;
  const { x, y } = params;
  if (typeof x !== "number" || typeof y !== "number") return null;
  return Number.isFinite(x) && Number.isFinite(y) ? { x, y } : null;
}
