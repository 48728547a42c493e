import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { PageChannel } from "./channel.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function connect() {
  const page = { postMessage: vi.fn() };
  const channel = new PageChannel({ contentWindow: page });
  const say = (message, source = page) =>
    channel.receive({ source, data: { jsonrpc: "2.0", ...message } });
  return { page, channel, say };
}

test("a scroll position counts only from its own frame, and only as two numbers", () => {
  const { channel, say } = connect();
  const method = "vitrine/scrolled";
  say({ method, params: { x: 1, y: 2, more: true } });
  say({ method, params: { x: 9, y: 9 } }, {});
  for (const params of [null, "9", { x: "9", y: 9 }, { x: 9, y: NaN }]) say({ method, params });
  expect(channel.scroll).toEqual({ x: 1, y: 2 });
});

test("a flush ends with its own answer", async () => {
  const { page, channel, say } = connect();
  const flushed = vi.fn();
  channel.flush().then(flushed);
  const [{ id }] = page.postMessage.mock.lastCall;
  say({ id: "another", result: {} });
  say({ id, method: "ping" });
  await vi.advanceTimersByTimeAsync(0);
  expect(flushed).not.toHaveBeenCalled();
  say({ id, result: {} });
  await vi.advanceTimersByTimeAsync(0);
  expect(flushed).toHaveBeenCalled();
});

test("a page that never answers does not hold a flush", async () => {
  const flushed = vi.fn();
  connect().channel.flush().then(flushed);
  await vi.advanceTimersByTimeAsync(400);
  expect(flushed).toHaveBeenCalled();
});
