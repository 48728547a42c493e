// An MCP App away from a window: in an exported file and in a browser's tab, and from a URL.
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { exampleFolder, GREETER } from "../support/app-servers.js";
import { useBrowser } from "../support/browser.js";
import { useDesktop } from "../support/desktop.js";
import { readPdf } from "../support/exports.js";
import { SHOWN_FRAME } from "../support/shown-frame.js";
import { Vitrine } from "../support/vitrine.js";
import { until } from "../support/waiting.js";

const desktop = useDesktop();
const browser = useBrowser(desktop, { loopback: true });
let vitrine, listener;

// The example's own listener takes every address, so its server is put behind one on loopback.
beforeAll(async () => {
  const example = await import(join(exampleFolder("budget-allocator"), "server.js"));
  listener = createServer(async (request, response) => {
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await example.createServer().connect(transport);
    await transport.handleRequest(request, response);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const budget = { url: `http://127.0.0.1:${listener.address().port}/mcp` };
  vitrine = new Vitrine(desktop, { settings: { mcp_servers: { budget, greeter: GREETER } } });
});

afterAll(() => {
  listener?.close();
  listener?.closeAllConnections();
});

const greet = () =>
  vitrine.json("app", "greeter", "greet", "--arguments", '{"name": "Adalind"}', "--no-open");
const callTool = () => browser.run(() => window.ask("tools/call", { name: "refresh" }));

async function exported(id, name, ...flags) {
  const path = join(desktop.folder, name);
  await vitrine.json("export", id, path, ...flags);
  return path;
}

async function inFrame(work, frame = "iframe") {
  await until("the frame", async () => (await browser.text(frame)) !== null);
  return browser.inFrame(work, frame);
}

test("an example at a URL gives an app that runs as a file", async () => {
  const { id } = await vitrine.json("app", "budget", "get-budget-data", "--no-open");
  await browser.open(await exported(id, "budget.html"));
  await expect.poll(() => browser.text()).toContain("Marketing");
  expect(await browser.errors()).toEqual([]);
});

test("an exported file has the call, and says that another needs Vitrine", async () => {
  const { id } = await greet();
  await browser.open(await exported(id, "greeting.html"));
  await expect.poll(() => browser.text("h1")).toBe("Hello, Adalind");
  expect((await callTool()).error).toContain("needs Vitrine");

  await browser.open(await exported(id, "framed.html", "--take-comments"));
  await expect.poll(() => inFrame(() => browser.text("h1"))).toBe("Hello, Adalind");
});

test("the call leaves in a file only when saved state does", async () => {
  const { id } = await greet();
  const path = await exported(id, "bare.html", "--no-state");
  expect(readFileSync(path, "utf8")).not.toContain("Adalind");
  await browser.open(path);
  await expect
    .poll(() => browser.run(() => window.heard))
    .toContain("ui/notifications/tool-cancelled");
  expect(await readPdf(await exported(id, "bare.pdf", "--no-state"))).toEqual([""]);
  expect((await readPdf(await exported(id, "whole.pdf")))[0]).toContain("Adalind");
});

test("a tab shows the call, and reaches no tool", async () => {
  const { id } = await greet();
  await browser.open((await vitrine.json("url", id)).url);
  const inPage = (work) => inFrame(work, SHOWN_FRAME);
  await expect.poll(() => inPage(() => browser.text("h1"))).toBe("Hello, Adalind");
  expect(await inPage(callTool)).toEqual({ error: expect.stringContaining("Vitrine") });
});
