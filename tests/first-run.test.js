import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { useDesktop } from "./support/desktop.js";
import { Driver } from "./support/driver.js";
import { says, ScriptedModel } from "./support/model.js";
import { OPENCODE, opencodeSettings } from "./support/opencode.js";
import { Vitrine } from "./support/vitrine.js";

const GUIDE = "[aria-label='Get an agent']";

const desktop = useDesktop();

async function launch(options) {
  const vitrine = new Vitrine(desktop, options);
  const driver = new Driver(vitrine);
  onTestFinished(() => driver.stop());
  return { vitrine, driver, chat: await driver.start() };
}

/** What the person typed, whether it stayed in the composer or went into the transcript. */
const kept = async (chat) => `${await chat.typed()}\n${await chat.transcript()}`;

test("with no agent, the first screen says how to get one, and has a sample in two versions", async () => {
  const { vitrine, driver, chat } = await launch();
  expect(await chat.text(GUIDE)).toContain("npm install");

  await chat.click("See a sample page");
  const viewer = await driver.viewer(/ · v2$/);
  expect(await vitrine.artifacts()).toMatchObject([{ versions: 2 }]);
  await expect.poll(() => viewer.pageText()).not.toBe("");
  const second = await viewer.pageText();

  await viewer.click("Previous version");
  await expect.poll(() => viewer.title()).toMatch(/ · v1 \(pinned\)$/);
  await expect.poll(() => viewer.pageText()).not.toBeOneOf(["", second]);
});

test("a message sent with no agent is answered with the cause, and is not lost", async () => {
  const { chat } = await launch();
  await chat.send("Is anyone there?");
  await expect.poll(() => chat.text("[role=alert]")).toBeSentenceNaming(/agent/);
  expect(await kept(chat)).toContain("Is anyone there?");
});

test("an agent whose program is absent is named, and the message is not lost", async () => {
  const settings = {
    default_agent: "mine",
    agents: { mine: { command: ["absent-agent", "acp"] } },
  };
  const { vitrine, chat } = await launch({ settings });
  await chat.send("Draw a map");
  await expect.poll(() => chat.text("[role=alert]")).toBeSentenceNaming("absent-agent");
  await chat.idle();
  expect(await kept(chat)).toContain("Draw a map");
  expect(await vitrine.artifacts()).toEqual([]);
});

test("a known agent on PATH needs no settings", async () => {
  const model = await ScriptedModel.start();
  onTestFinished(() => model.stop());
  const program = join(desktop.programs, "opencode");
  symlinkSync(OPENCODE, program);
  onTestFinished(() => rmSync(program));

  const { chat } = await launch({ env: opencodeSettings(model).agents.opencode.env });
  expect(await chat.texts(GUIDE)).toEqual([]);
  model.script(says("Found without settings."));
  await chat.send("Hello");
  await chat.sees("Found without settings.");
});
