import { expect, test } from "vitest";
import { useChatApp } from "../support/chat-app.js";
import { begins, says } from "../support/scripted-model.js";

const app = useChatApp();

const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join("");
const CODE = lines(90, (at) => (at % 20 === 19 ? "" : `let tide${at} = ${at};`));
const answer = (chat) =>
  chat.evaluate(() => [...document.querySelectorAll(".prose")].at(-1)?.innerHTML);

test.each([
  ["a list", lines(5, (at) => `- Item ${at}`), "- Item 5\n", "li", "Item 0"],
  ["a table", `| N |\n|-|\n${lines(5, (at) => `| Row ${at} |`)}`, "| Row 5 |\n", "td", "Row 0"],
  ["code", `~~~\n${CODE}`, "end\n~~~\n", "code > span", "let tide0 = 0;"],
])(
  "%s keeps a selection as it grows, and ends as it is stored",
  async (_, start, rest, part, words) => {
    const { chat, model } = app;
    const before = await answer(chat);
    model.script(begins(`The sea 🌊\n\n${start}`));
    await chat.reset();
    await chat.send("Go");
    await expect.poll(() => model.stalled).toBe(true);
    await expect.poll(() => answer(chat)).not.toBe(before);
    await expect.poll(() => answer(chat)).toMatch(/Item 4|Row 4|tide89/);
    await chat.evaluate((selector) => {
      const prose = [...document.querySelectorAll(".prose")].at(-1);
      getSelection().selectAllChildren(prose.querySelector(selector));
    }, part);

    model.finish(`${rest}\nLast words.`);
    await expect.poll(() => answer(chat)).toContain("Last words.");
    await chat.idle();
    expect(await chat.evaluate(() => String(getSelection()))).toContain(words);

    const streamed = await answer(chat);
    await chat.evaluate(() => {
      document.body.replaceChildren();
      location.reload();
    });
    await expect.poll(() => answer(chat)).toBe(streamed);
  },
);

test("long code is selected with the lines that it has", async () => {
  app.model.script(says(`~~~\n${CODE}~~~\nThat is the code.`));
  await app.chat.reset();
  await app.chat.ask("Go", "That is the code.");
  const selected = await app.chat.evaluate(() => {
    getSelection().selectAllChildren([...document.querySelectorAll(".prose code")].at(-1));
    return String(getSelection());
  });
  expect(selected.trimEnd()).toBe(CODE.trimEnd());
});
