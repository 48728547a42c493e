import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useChatApp } from "../support/chat-app.js";
import { begins } from "../support/scripted-model.js";
import { page } from "../support/pages.js";
import { isRunning } from "../support/processes.js";
import { Reviewer } from "../support/reviewer.js";
import { violationsInBothThemes } from "../support/axe.js";
import { ShownPage } from "../support/viewer-app.js";
import { sql } from "../support/sqlite.js";
import { until } from "../support/waiting.js";
import { fillDisk, limit, storeOf } from "../support/store-failures.js";

const app = useChatApp();

const warning = (window) => window.text("section[aria-label='Not saved yet']");
const onDisk = async (...query) => (await sql(storeOf(app.vitrine), query)).flat();
const savedKeys = ({ id }) => onDisk("SELECT key FROM state WHERE artifact = ? ORDER BY key", id);

async function show(title) {
  const { vitrine, driver } = app;
  const id = await vitrine.publish(page(title));
  await vitrine.json("open", id);
  const shown = new ShownPage(id, await driver.viewer(`${title} · v1`), vitrine);
  await shown.run(() => void (localStorage.before = "1"));
  await expect.poll(() => savedKeys(shown)).toEqual(["before"]);
  return shown;
}

test("what a page saves and a reviewer types is held, with a warning, and then written", async () => {
  const shown = await show("Ledger");
  const reviewer = new Reviewer(shown.viewer);
  await reviewer.open();
  expect(await warning(shown.viewer)).toBe("");
  // This also brings axe-core in, which is too large to reach the window under the limit.
  expect(await violationsInBothThemes(shown.viewer)).toEqual([]);

  const makeRoom = await fillDisk(app.vitrine);
  await reviewer.type("Too pale");
  await shown.run(() => {
    localStorage.during = "2";
    delete localStorage.before;
  });
  await expect.poll(() => shown.state()).toEqual({ during: "2" });
  expect(await savedKeys(shown)).toEqual(["before"]);
  await expect.poll(() => warning(shown.viewer)).toContain("vitrine.sqlite");
  await expect.poll(() => warning(app.chat)).toContain("not saved yet");
  expect(await violationsInBothThemes(shown.viewer)).toEqual([]);

  // A window that loads now must warn too, and its page must start from the unwritten state.
  await shown.viewer.evaluate(() => void setTimeout(() => location.reload(), (window.stale = 1)));
  await until("the window to load again", () => shown.viewer.evaluate(() => !window.stale));
  await expect.poll(() => warning(shown.viewer)).toContain("not saved yet");
  expect(await shown.run(() => ({ ...localStorage }))).toEqual({ during: "2" });

  await makeRoom();
  await expect.poll(() => warning(shown.viewer)).toBe("");
  await expect.poll(() => warning(app.chat)).toBe("");
  expect(await savedKeys(shown)).toEqual(["during"]);
  expect(await onDisk("SELECT text FROM composers")).toEqual([expect.stringContaining("Too pale")]);
  expect(await shown.errors()).toEqual([]);
  await shown.viewer.close();
});

test("an answer is shown whole and its turn ends, and a message that cannot be sent stays", async () => {
  const { chat, model } = app;
  const said = () => onDisk("SELECT body ->> 'text' FROM whole_messages ORDER BY position");
  model.script(begins("The first half, "));
  await chat.reset();
  await chat.send("Tell me");
  await chat.sees("The first half,");
  await expect.poll(said).toEqual(["Tell me", "The first half, "]);

  const makeRoom = await fillDisk(app.vitrine);
  model.finish("and the second.");
  await chat.sees("The first half, and the second.");
  await chat.idle();
  await expect.poll(() => warning(chat)).toContain("not saved yet");
  await chat.send("And then?");
  await expect.poll(() => chat.texts("[role=alert]")).toHaveLength(2);
  expect(await chat.typed()).toBe("And then?");
  expect(await said()).toEqual(["Tell me", "The first half, "]);

  await makeRoom();
  await expect.poll(() => warning(chat)).toBe("");
  expect(await said()).toEqual(["Tell me", "The first half, and the second."]);
  expect(await onDisk("SELECT composer FROM chats")).toEqual(["And then?"]);
});

test("a message that was queued behind the turn is sent once there is room", async () => {
  const { chat, model } = app;
  model.script(begins("Counting, "));
  await chat.reset();
  await chat.send("Count");
  await chat.sees("Counting,");
  await chat.send("Now backwards");
  await chat.sees("Now backwards");

  const makeRoom = await fillDisk(app.vitrine);
  model.finish("one, two.");
  await chat.sees("one, two.");
  await chat.sees("The next message has to wait");
  await makeRoom();
  await expect.poll(() => model.prompts.at(-1)).toBe("Now backwards");
  await chat.idle();
});

test("a long answer that WebKit could not pass on is shown once there is room", async () => {
  const { chat, model } = app;
  model.script(begins("At length: "));
  await chat.reset();
  await chat.send("Go on");
  await chat.sees("At length:");

  const lift = await limit(app.vitrine, "fsize", 0);
  model.finish(`${"and on ".repeat(2000)}to the end.`);
  await expect.poll(() => warning(chat)).toContain("not saved yet");
  await expect.poll(() => chat.transcript()).not.toContain("Working…");
  await lift();
  await chat.sees("to the end.");
});

// This ends the app, so it is last.
test("a backup says that it lacks what is held, and only a forced quit drops that", async () => {
  const { vitrine, desktop } = app;
  const shown = await show("Diary");
  const { pid } = vitrine.app;
  await fillDisk(vitrine);
  await shown.run(() => void (localStorage.during = "2"));
  await expect.poll(() => warning(shown.viewer)).toContain("not saved yet");

  const out = join(desktop.folder, "all.vitrine");
  const backup = await vitrine.attempt(["backup", out]);
  expect(backup.answer.errors?.[0].message).toBeSentenceNaming(out, "lacks", "vitrine.sqlite");
  expect([backup.status, existsSync(out)]).toEqual([3, true]);

  const quit = await vitrine.attempt(["quit"]);
  expect(quit.answer.errors?.[0].message).toBeSentenceNaming("--force", "vitrine.sqlite");
  expect(quit.status).toBe(2);
  expect(await shown.state()).toEqual({ before: "1", during: "2" });
  expect(vitrine.app.pid).toBe(pid);

  await vitrine.json("quit", "--force");
  await expect.poll(() => isRunning(pid)).toBe(false);
  expect(await shown.state()).toEqual({ before: "1" });
});
