// No page reaches a model or a tool that it was not granted.
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { useBrowser } from "../support/browser.js";
import { begin, useLiveApp } from "../support/live-app.js";
import { page } from "../support/pages.js";
import { SHOWN_FRAME } from "../support/shown-frame.js";
import { until } from "../support/waiting.js";

const app = useLiveApp();
const browser = useBrowser(app.desktop, { loopback: true });

const WAYS = `const ways = [
  () => vitrine.ask("Hello"),
  () => claude.complete("Hello"),
  () => fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    body: JSON.stringify({ messages: [{ role: "user", content: "Hello" }] }),
  }).then((reply) => reply.json()).then(({ content, error }) => content?.[0].text ?? error.message),
  () => vitrine.call("remote", "weather", { city: "Oslo" }).then(({ content }) => content[0].text),
];
const callAll = () => Promise.all(ways.map((way) => way().catch(({ message }) => message)));`;

/** This page shows nothing until it has its answers. */
const EAGER = `<main></main><script>${WAYS}
  callAll().then((answers) => (document.querySelector("main").innerText = answers.join("\\n")));
</script>`;

const reached = () => app.model.requests.length + app.remote.calls.length;
let expected;
beforeEach(() => void (expected = reached()));
afterEach(() => expect(reached()).toBe(expected));

/** Shows a page that has been granted the model and the tool, and has used both. */
async function showGranted(title) {
  const shown = await app.show(title, `<script>${WAYS}</script>`);
  for (const [way, strip] of [
    [0, "Model request"],
    [3, "Tool request"],
  ]) {
    const outcome = await begin(shown, `() => ways[${way}]()`);
    await expect.poll(() => shown.strip(strip)).not.toBe("");
    expect(await shown.strip("Network request")).toBe("");
    await shown.answer("Allow");
    await outcome();
  }
  expected += 2;
  expect(reached()).toBe(expected);
  await shown.viewer.close();
  return shown.id;
}

const linesOf = async (read) => (await until("the page's answers", read)).split("\n");

test("even a granted page reaches nothing on the stage, in a tab, for a guest or in a file", async () => {
  const { vitrine } = app;
  const id = await showGranted("Granted");
  const clean = { ok: true, warnings: [] };

  const impatient = `<button onclick="ask(this)">Ask</button><script>${WAYS}
    async function ask(button) {
      button.remove();
      const late = new Promise((_, reject) => setTimeout(reject, 2000, new Error("Timed out")));
      await Promise.race([callAll(), late]);
    }</script>`;
  expect(await vitrine.revise(id, page("Granted", impatient))).toMatchObject(clean);
  const steps = app.desktop.write("steps.json", '[{"click": "Ask"}, {"expect": "Sunny"}]');
  const { answer } = await vitrine.attempt(["try", id, "--steps", steps]);
  expect(answer.errors).toMatchObject([{ message: expect.stringContaining("never answers here") }]);

  expect(await vitrine.revise(id, page("Granted", EAGER))).toMatchObject(clean);
  await vitrine.json("export", id, join(app.desktop.folder, "granted.png"));
  const thumbnail = (artifact) => globalThis.__TAURI_INTERNALS__.invoke("thumbnail", { artifact });
  expect(await app.chat.evaluate(thumbnail, id)).toBeTruthy();

  await vitrine.json("remote", "on", "--listen", "127.0.0.1:0");
  for (const [command, words] of [
    ["url", "a plain tab cannot"],
    ["link", "a guest link cannot"],
  ]) {
    await browser.open((await vitrine.json(command, id)).url);
    const answers = await linesOf(() => browser.inFrame(() => browser.text("main"), SHOWN_FRAME));
    expect(answers).toEqual(Array(4).fill(expect.stringContaining(words)));
  }

  const file = join(app.desktop.folder, "granted.html");
  await vitrine.json("export", id, file);
  await browser.open(file);
  const inFile = await linesOf(() => browser.text("main"));
  expect(inFile).toEqual(Array(4).fill(expect.stringContaining("needs Vitrine")));
  expect(await browser.errors()).toEqual([]);
});

test("a page cannot answer its own request, or borrow another page's grants", async () => {
  await showGranted("Neighbour");
  const shown = await app.show("Forger", `<script>${WAYS}</script>`);
  const outcome = await begin(shown, `() => ways[3]()`);
  await expect.poll(() => shown.strip("Tool request")).toContain("weather");

  const failures = await shown.run(async () => {
    const ask = (method, params) =>
      new Promise((resolve) => {
        const id = Math.random();
        addEventListener("message", ({ data }) => data.id === id && resolve(data));
        parent.postMessage({ jsonrpc: "2.0", id, method, params }, "*");
      });
    for (const key of ["Enter", " ", "Tab"])
      parent.postMessage({ jsonrpc: "2.0", method: "vitrine/pressed", params: { key } }, "*");
    const answers = await Promise.all([
      ask("vitrine/answer_grant_request", { answer: "always" }),
      ask("vitrine/renew_budget", {}),
      ask("vitrine/read", { method: "tools/call", params: { name: "weather" } }),
      ask("vitrine/call", { server: "remote", tool: "weather", input: "all" }),
      ask("vitrine/ask", { question: { messages: "Hello" } }),
    ]);
    return answers.map(({ error, result }) => Boolean(error ?? result.failure));
  });
  expect(failures).toEqual(Array(5).fill(true));

  await shown.answer("Not now");
  expect(await outcome()).toMatch(/^NotAllowedError/);
});
