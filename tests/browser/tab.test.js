import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { violations } from "../support/axe.js";
import { useBrowser } from "../support/browser.js";
import { useDesktop } from "../support/desktop.js";
import { SHOWN_FRAME } from "../support/shown-frame.js";
import { useListener } from "../support/web-listener.js";
import { page } from "../support/pages.js";
import { Vitrine } from "../support/vitrine.js";
import { until } from "../support/waiting.js";

const desktop = useDesktop();
const vitrine = new Vitrine(desktop);
const browser = useBrowser(desktop, { loopback: true });
const listener = useListener();

const UPGRADE = {
  connection: "Upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
};

const title = () => browser.session.getTitle();
const strip = (label) => browser.text(`section[aria-label="${label}"]`);
const pageText = () => inPage(() => browser.text());
const runInPage = (...call) => inPage(() => browser.run(...call));
const clickInPage = (selector) => inPage(() => browser.click(selector));
const problems = () => violations({ session: async () => browser.session });

async function inPage(work) {
  await until("the page", async () => (await browser.text(SHOWN_FRAME)) !== null);
  return browser.inFrame(work, SHOWN_FRAME);
}

async function answer(name) {
  const xpath = `//fieldset[not(@disabled)]/button[normalize-space()="${name}"]`;
  await (await until(name, () => browser.session.findElement({ xpath }))).click();
}

/** Publishes a page and opens its `latest` address. */
async function visit(name, body, home = vitrine) {
  const id = await home.publish(page(name, `<h1>${name}</h1>\n${body}`));
  const { url } = await home.json("url", id);
  await browser.open(url);
  await expect.poll(pageText).toContain(name);
  return { id, url };
}

/** The status with which the app's service answers. */
function status(address, headers = {}) {
  const { port, pathname: path } = new URL(address);
  return new Promise((resolve, reject) => {
    request({ host: "127.0.0.1", port, path, headers, agent: false })
      .on("response", (response) => resolve(response.resume().statusCode))
      .on("upgrade", (response, socket) => (socket.destroy(), resolve(response.statusCode)))
      .on("error", reject)
      .end();
  });
}

const tally = (edition) => `<p>${edition} edition: <output></output></p>
<button onclick="draw(++count)">Add</button>
<script>
  let count = Number(localStorage.count ?? 0);
  const draw = () => (document.querySelector("output").textContent = "count " + count);
  addEventListener("pagehide", () => (localStorage.count = count));
  draw();
</script>`;

describe("a browser's tab", () => {
  test("follows the newest version after saving its state, or stays on a numbered one", async () => {
    const { id } = await visit("Tally", tally("First"));
    expect(await title()).toBe("Tally · v1");
    await clickInPage("button");
    await vitrine.revise(id, page("Tally", tally("Second")));
    await expect.poll(pageText).toContain("Second edition: count 1");
    expect(await title()).toBe("Tally · v2");
    expect(await vitrine.json("state", id)).toEqual({ state: { count: "1" } });
    expect(await browser.errors()).toEqual([]);

    await browser.open((await vitrine.json("url", id, "--version", 1)).url);
    await expect.poll(pageText).toContain("First edition: count 1");
    expect(await title()).toBe("Tally · v1 (pinned)");
    await vitrine.json("delete", id);
    await expect.poll(() => browser.text("[role=alert]")).toContain("deleted");
  });

  test("logs a page's errors and shows them", async () => {
    const { id } = await visit(
      "Fragile",
      `<button>Break</button>
<script>document.querySelector("button").onclick = () => { throw new Error("<b>snapped</b>"); };</script>`,
    );
    await clickInPage("button");
    await expect.poll(() => strip("Errors")).toContain("<b>snapped</b>");
    expect((await vitrine.json("errors", id)).items).toMatchObject([{ kind: "runtime", line: 8 }]);
    expect(await problems()).toEqual([]);
    await answer("Ask the agent to fix it");
    await expect.poll(() => browser.text("[role=status]")).toContain("sent");
    expect((await vitrine.run(["feedback", id])).stdout).toContain("snapped");
  });

  test("sends a message after a click, and holds a loop of them", async () => {
    const { id } = await visit(
      "Poll",
      `<button onclick="vitrine.send('I chose blue').then(({ sent }) => this.after('sent: ' + sent))">Blue</button>`,
    );
    const unasked = await runInPage(async () => {
      const sent = [];
      for (let n = 1; n <= 7; n++) sent.push((await window.vitrine.send(`Tick ${n}`)).sent);
      return sent;
    });
    expect(unasked).toEqual([true, true, true, true, true, false, false]);
    await clickInPage("button");
    await expect.poll(pageText).toContain("sent: true");
    const { stdout } = await vitrine.run(["feedback", id]);
    expect(stdout).toContain("I chose blue");
    expect(stdout).not.toContain("Tick 6");

    await answer("Send 2 messages");
    await expect.poll(() => strip("Held messages")).toBe(null);
    expect((await vitrine.run(["feedback", id])).stdout).toContain("Tick 7");
  });

  test("leaves downloads and the clipboard to the browser, after a click", async () => {
    await visit(
      "Files",
      `<a id="file" href="data:text/plain,a,b" download="rows.csv">Save</a>
      <button onclick="navigator.clipboard.writeText('copied words').then(() => this.after('done'))">Copy</button>
      <input>`,
    );
    await runInPage(() => document.querySelector("#file").click());
    await expect.poll(() => strip("Offer from the page")).toContain("rows.csv");
    expect(readdirSync(browser.downloads)).toEqual([]);
    await answer("No thanks");
    await clickInPage("#file");
    await expect.poll(() => readdirSync(browser.downloads)).toEqual(["rows.csv"]);
    expect(readFileSync(join(browser.downloads, "rows.csv"), "utf8")).toBe("a,b");

    await clickInPage("button");
    await expect.poll(pageText).toContain("done");
    await inPage((session) => session.findElement({ css: "input" }).sendKeys("\uE009v"));
    expect(await runInPage(() => document.querySelector("input").value)).toBe("copied words");
  });

  test("keeps its page off the network, and knowing nothing of its key", async () => {
    const { url } = await visit("Boxed", "");
    const there = `http://${listener.host}`;
    const seen = await runInPage(async (there) => {
      const ended = (target) => new Promise((end) => (target.onload = target.onerror = end));
      const add = (tag, fields) =>
        document.body.appendChild(Object.assign(document.createElement(tag), fields));
      add("link", { rel: "preconnect", href: there });
      add("iframe", { src: `${there}/frame` });
      navigator.sendBeacon(`${there}/beacon`);
      await Promise.allSettled([
        fetch(`${there}/fetch`),
        ended(add("img", { src: `${there}/image` })),
        ended(add("link", { rel: "prefetch", href: `${there}/prefetch` })),
        ended(new EventSource(`${there}/events`)),
        ended(new WebSocket(`${there.replace("http", "ws")}/socket`)),
      ]);
      const { referrer } = document;
      const told = [location.href, referrer, window.name, ...location.ancestorOrigins];
      return { origin, told: told.join(), hasRtc: "RTCPeerConnection" in window };
    }, there);
    expect(seen).toMatchObject({ origin: "null", hasRtc: false });
    expect(seen.told).not.toContain(url.match(/[0-9a-f]{32}/)[0]);
    await expect.poll(() => strip("Network request")).toContain(listener.host);

    await browser.run(() => (document.onsecuritypolicyviolation = () => (window.refused = true)));
    await runInPage((there) => void setTimeout(() => location.assign(`${there}/away`)), there);
    await until("the refusal", () => browser.run(() => window.refused));
    expect(listener).toMatchObject({ connections: 0, paths: [] });
  });

  test("keeps WebRTC from a frame that the page makes, which has no bridge", async () => {
    const socket = createSocket("udp4");
    let packets = 0;
    await once(socket.on("message", () => packets++).bind(0, "127.0.0.1"), "listening");
    onTestFinished(() => socket.close());
    const call = `const call = new RTCPeerConnection({
        iceServers: [{ urls: "stun:127.0.0.1:${socket.address().port}" }],
      });
      const tell = () => parent.postMessage("tried", "*");
      call.onicegatheringstatechange = () => call.iceGatheringState === "complete" && tell();
      call.oniceconnectionstatechange = () => call.iceConnectionState === "failed" && tell();
      call.createDataChannel("out");
      call.setLocalDescription().catch(tell);`;
    await visit("Caller", "");
    await runInPage((call) => {
      addEventListener("message", ({ data }) => (window.tried ||= data === "tried"));
      const srcdoc = `<script>try { ${call} } catch { parent.postMessage("tried", "*") }</script>`;
      document.body.append(Object.assign(document.createElement("iframe"), { srcdoc }));
    }, call);
    // Some releases of Chromium refuse by ending the frame's process.
    const hasTried = () =>
      runInPage(() => window.tried).catch(({ message }) => /crashed/.test(message));
    await until("the attempt", async () => packets > 0 || hasTried());
    expect(packets).toBe(0);
  });

  test("opens a link in a new tab after a click, and only then", async () => {
    await visit("Links", `<a href="http://${listener.host}/linked">Elsewhere</a>`);
    const { session } = browser;
    const own = await session.getWindowHandle();
    await runInPage((host) => {
      window.open(`http://${host}/unasked`);
      // The holder answers in order, so by this answer it has dealt with that.
      return window.vitrine.send("Done");
    }, listener.host);
    await clickInPage("a");
    await expect.poll(() => listener.paths).toContain("/linked");
    expect(listener.paths).not.toContain("/unasked");

    const [other] = (await session.getAllWindowHandles()).filter((handle) => handle !== own);
    await session.switchTo().window(other);
    expect(await browser.run(() => [document.referrer, window.opener])).toEqual(["", null]);
    await session.close();
    await session.switchTo().window(own);
  });

  test("says that a version is unchecked, that the app has gone, and comes back with it", async () => {
    const headless = new Vitrine(desktop, { env: { DISPLAY: undefined } });
    const { id } = await visit("Remote", "<p>First</p>", headless);
    expect(await strip("Unchecked version")).toContain("Version 1 is unchecked");
    await headless.quit();
    await expect.poll(() => strip("Connection")).toContain("not running");
    expect(await pageText()).toContain("First");
    expect(await problems()).toEqual([]);

    await headless.revise(id, page("Remote", "<p>Second</p>"));
    await expect.poll(pageText).toBe("Second");
    expect(await strip("Connection")).toBe(null);
  });
});

describe("a tab's address", () => {
  const address = async (id) => new URL((await vitrine.json("url", id)).url);
  const keyOf = ({ pathname }) => pathname.split("/")[2];

  test("is what open --browser gives to the browser", async () => {
    const opened = join(desktop.folder, "opened");
    const opener = `#!/bin/sh\necho "$1" > "${opened}"\n`;
    writeFileSync(join(desktop.programs, "xdg-open"), opener, { mode: 0o755 });
    const id = await vitrine.publish(page("Opened"));
    await vitrine.json("open", id, "--browser");
    const url = await address(id);
    expect(url.href).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/a\/[0-9a-f]{32}\/latest$/);
    await expect.poll(() => readFileSync(opened, "utf8").trim()).toBe(url.href);
    expect(await desktop.titles()).toEqual([]);
  });

  test("is refused with a wrong key, or a foreign Host or Origin", async () => {
    const id = await vitrine.publish(page("Guarded"));
    const url = await address(id);
    const socket = (href, headers) =>
      status(`${href}/socket`, { ...UPGRADE, origin: url.origin, ...headers });
    expect([await status(url), await socket(url)]).toEqual([200, 101]);

    for (const key of ["0".repeat(32), keyOf(url).slice(0, -1), id]) {
      const wrong = url.href.replace(keyOf(url), key);
      expect([await status(wrong), await socket(wrong)], key).toEqual([404, 404]);
    }
    const foreignHeaders = [
      { host: `rebound.example:${url.port}` },
      { origin: "https://elsewhere.example" },
      { origin: "null" },
    ];
    for (const headers of foreignHeaders) {
      const answers = [await status(url, headers), await socket(url, headers)];
      expect(answers, JSON.stringify(headers)).toEqual([403, 403]);
    }
  });

  test("opens nothing else", async () => {
    const other = await vitrine.publish(page("Secret"));
    const { url } = await visit("Mine", "");
    const key = keyOf(new URL(url));
    expect(keyOf(await address(other))).not.toBe(key);
    for (const headers of [{}, { authorization: `Bearer ${key}` }]) {
      expect(await status(new URL("/v1/status", url), headers)).toBe(401);
    }
    const beside = ["../../../app.json", "assets/..%2F..%2Fpage%2Fbridge.js", other, "2"];
    for (const path of beside) expect(await status(new URL(path, url)), path).toBeGreaterThan(399);

    const asked = [
      { command: "set_host", host: listener.host, status: "allowed" },
      { command: "delete_artifact", artifact: other },
      { command: "chats" },
      { command: "dismiss_faults" },
    ];
    const done = await browser.run(async (asked) => {
      const socket = new WebSocket(`ws://${location.host}${location.pathname}/socket`);
      const answers = [];
      await new Promise((finish) => {
        socket.onmessage = ({ data }) => {
          const message = JSON.parse(data);
          if (message.type === "ready") {
            asked.forEach((call) => socket.send(JSON.stringify({ id: call.command, ...call })));
          } else if (message.id && answers.push(message) === asked.length) finish();
        };
      });
      return answers.filter(({ error }) => !error).map(({ id }) => id);
    }, asked);
    expect(done).toEqual(["dismiss_faults"]);
    expect(await vitrine.json("show", other)).toMatchObject({ title: "Secret" });
  });
});
