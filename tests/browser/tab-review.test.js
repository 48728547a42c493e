// The review in a browser's tab on this machine, by mouse and by touch.
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { useBrowser } from "../support/browser.js";
import { useDesktop } from "../support/desktop.js";
import { page } from "../support/pages.js";
import { emulatePhone, PairedDevice } from "../support/paired-device.js";
import { sprintPage } from "../support/reviewed-pages.js";
import { SHOWN_FRAME } from "../support/shown-frame.js";
import { sql } from "../support/sqlite.js";
import { Vitrine } from "../support/vitrine.js";
import { until } from "../support/waiting.js";

const desktop = useDesktop();
const vitrine = new Vitrine(desktop);
const browser = useBrowser(desktop, { loopback: true });
const person = new PairedDevice(browser, vitrine);

const title = () => expect.poll(() => browser.session.getTitle());
const shows = (selector) => expect.poll(() => person.text(selector));
const feedback = async (id) => (await vitrine.run(["feedback", id])).stdout;

async function open(address) {
  await browser.open(address);
  await until("the page", async () => (await browser.text(SHOWN_FRAME)) !== null);
  await until("its load", () =>
    person.inPage(() => "vitrine" in window && document.readyState === "complete"),
  );
}

/** Only a window's Open in Browser makes the key for reviewing, so this makes it in the store. */
async function reviewAddress(id) {
  const key = randomBytes(16).toString("hex");
  const insert = ["INSERT INTO review_keys (artifact, key) VALUES (?, ?)", id, key];
  await sql(join(vitrine.home, "vitrine.sqlite"), insert);
  return new URL(`/r/${key}/latest`, (await vitrine.json("url", id)).url).href;
}

/** A point of the viewport that is a little way into an element of the page. */
async function pointIn(selector) {
  const corner = (it) => document.querySelector(it).getBoundingClientRect().toJSON();
  const [frame, part] = [
    await browser.run(corner, SHOWN_FRAME),
    await person.inPage(corner, selector),
  ];
  return { x: frame.x + part.x + 20, y: frame.y + part.y + 12 };
}

describe("a tab with the key for reviewing", () => {
  test("comments, follows and pins versions, approves and downloads", async () => {
    const id = await vitrine.publish(sprintPage());
    await open(await reviewAddress(id));
    await person.tap("Review");
    await person.fill("Your comment", "Say what went wrong");
    await person.tap("Send review");
    await expect.poll(() => feedback(id)).toContain("Say what went wrong");

    await vitrine.revise(id, sprintPage(2));
    await title().toBe("Sprint · v2");
    await browser.click("[title='All versions']");
    // A row is hidden until it has been measured.
    await until("the row", () => browser.click("[data-row=v1]").then(() => true));
    await title().toBe("Sprint · v1 (pinned)");
    await person.tap("Pinned");
    await title().toBe("Sprint · v2");
    await person.tap("Approve");
    await browser.click("section[aria-label=Review] .primary");
    await shows("nav").toContain("Approved");
    expect(await person.violations()).toEqual([]);

    await person.inPage(() => void (document.querySelector("h1").textContent = "As I have it"));
    await person.tap("Share");
    await person.find("Saved state");
    await person.tap("Download PNG");
    await shows("[aria-label=Export]").toContain("Sprint.png was handed");
    await expect.poll(() => readdirSync(browser.downloads)).toContain("Sprint.png");
    expect(readFileSync(join(browser.downloads, "Sprint.png"), "latin1")).toMatch(/^.PNG/);
    expect(await person.text("dialog")).not.toContain("Guest link");
    expect(await person.violations()).toEqual([]);
  });

  test("takes selected words, and a drag and a tap for a pin, on a phone's screen", async () => {
    await emulatePhone(browser);
    onTestFinished(async () => {
      await browser.emulate("clearDeviceMetricsOverride", {});
      await browser.emulate("setTouchEmulationEnabled", { enabled: false });
    });
    const id = await vitrine.publish(`${sprintPage()}<p style="margin-top: 200vh">The end</p>`);
    await open(await reviewAddress(id));
    // Headless Chromium has no long press, so a script selects the words once they are touched.
    await person.inPage(() => {
      const select = ({ target }) => getSelection().selectAllChildren(target);
      addEventListener("click", select, { once: true });
    });
    await browser.touch(await pointIn("p"));
    await person.find("Question");
    await person.tap("Question");
    await person.fill("Your comment", "Since when?");
    await person.tap("Add");
    await shows("[aria-label=Drafts]").toMatch(/Deploys[^]*Since when\?/);

    await person.tap("Pin a part");
    await person.find("Place the pin");
    await browser.touch({ x: 200, y: 500 }, async (move) => {
      for (const y of [470, 440, 410]) await move({ x: 200, y });
    });
    await expect.poll(() => person.inPage(() => scrollY)).toBe(90);
    await browser.touch(await pointIn("svg"));
    await shows(".composer").toContain("Deploys by week");
    await person.fill("Your comment", "Add an axis");
    expect(await person.violations()).toEqual([]);

    // A keyboard leaves this much of the screen.
    const left = { width: 390, height: 400, deviceScaleFactor: 1, mobile: true };
    await browser.emulate("setDeviceMetricsOverride", left);
    const bottom = () => document.querySelector(".foot").getBoundingClientRect().bottom;
    await expect.poll(() => browser.run(bottom)).toBeLessThanOrEqual(left.height);
    await browser.click("section[aria-label=Review] .primary");
    await expect.poll(() => feedback(id)).toMatch(/Since when\?[^]*Add an axis/);
  });

  test("closes when its address is renewed", async () => {
    const id = await vitrine.publish(page("Renewed"));
    await open(await reviewAddress(id));
    await vitrine.json("url", id, "--renew");
    await shows("main").toContain("This address no longer works");
    expect(await browser.text("iframe")).toBe(null);
    expect(await person.violations()).toEqual([]);
  });
});

test("a plain tab says how to review, sees no comment, and is refused the review's commands", async () => {
  const id = await vitrine.publish(page("Plain"));
  await open(await reviewAddress(id));
  await person.tap("Review");
  await person.fill("Your comment", "For my eyes only");
  await person.tap("Add");
  await shows("[aria-label=Drafts]").toContain("For my eyes only");

  await open((await vitrine.json("url", id)).url);
  await shows("[aria-label='How to review']").toContain("Open in browser");
  expect(await browser.text("header")).toBe(null);
  const calls = [
    { command: "add_comment", intent: "comment", text: "Hi", anchor: { type: "page" }, version: 1 },
    { command: "send_review", stale: [] },
    { command: "review_text", stale: [] },
    { command: "approve", version: 1, note: "", stale: [] },
    { command: "show_version", version: 1 },
    { command: "export_file", format: "html" },
    { command: "dismiss_faults" },
  ];
  const heard = await browser.run(async (calls) => {
    const socket = new WebSocket(`ws://${location.host}${location.pathname}/socket`);
    const heard = [];
    await new Promise((finish) => {
      socket.onmessage = ({ data }) => {
        heard.push(JSON.parse(data));
        if (heard.at(-1).type === "ready") {
          for (const call of calls) socket.send(JSON.stringify({ id: call.command, ...call }));
        }
        if (heard.filter(({ id }) => id).length === calls.length) finish();
      };
    });
    socket.close(1000);
    return heard;
  }, calls);
  expect(heard.filter(({ id, error }) => id && !error).map(({ id }) => id)).toEqual([
    "dismiss_faults",
  ]);
  expect(JSON.stringify(heard)).not.toContain("For my eyes only");
});
