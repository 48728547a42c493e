// These tests overload the app with changes, and deny it more open files.
import { once } from "node:events";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { connect } from "node:net";
import { text as textOf } from "node:stream/consumers";
import { expect, test } from "vitest";
import { useListener } from "../support/web-listener.js";
import { useViewerApp } from "../support/viewer-app.js";
import { FakeAgent, text, toolCall } from "../support/fake-agent.js";
import { Vitrine } from "../support/vitrine.js";
import { until } from "../support/waiting.js";
import { limit } from "../support/store-failures.js";

let agent;
const app = useViewerApp(() => {
  agent = new FakeAgent(app.desktop);
  return { default_agent: "fake", agents: { fake: agent.settings() } };
});
const listener = useListener();

test("a burst of changes loses no part of an answer", async () => {
  // These are not stored, so they come faster than five windows can be told of them.
  const burst = Array(1200).fill({
    sessionUpdate: "available_commands_update",
    availableCommands: [],
  });
  const steps = ["Step 1", "Step 2", "Step 3", "Step 4", "Step 5", "Step 6"];
  agent.script(...steps.flatMap((step) => [toolCall(step, step), ...burst]), text("All done."));
  await app.chat.evaluate(async () => {
    const { invoke } = window.__TAURI_INTERNALS__;
    for (let others = 0; others < 4; others++) {
      const { id: chat } = await invoke("new_chat", { workspace: null });
      await invoke("open_chat_window", { chat });
    }
  });
  await app.chat.reset();
  await app.chat.send("Go");
  for (const words of [...steps, "All done."]) await app.chat.sees(words);
  await app.chat.idle();
  expect((await app.chat.transcript()).match(/Step \d/g)).toEqual(steps);
});

/** The ports that a process listens on. */
function portsOf(pid) {
  const own = readdirSync(`/proc/${pid}/fd`).map((fd) => readlinkSync(`/proc/${pid}/fd/${fd}`));
  return readFileSync(`/proc/${pid}/net/tcp`, "utf8")
    .split("\n")
    .map((line) => line.trim().split(/ +/))
    .filter((fields) => fields[3] === "0A" && own.includes(`socket:[${fields[9]}]`))
    .map((fields) => parseInt(fields[1].split(":")[1], 16));
}

const isAsleep = (pid) =>
  readdirSync(`/proc/${pid}/task`).every(
    (thread) => !readFileSync(`/proc/${pid}/task/${thread}/stat`, "utf8").includes(") R "),
  );

test("the proxy rests while the app may open no more files, and then answers", async () => {
  const vitrine = new Vitrine(app.desktop);
  await vitrine.json("list");
  const { pid, port } = vitrine.app;
  const [proxy] = await until("the ports", () => portsOf(pid).filter((each) => each !== port));
  await until("the app to rest", () => isAsleep(pid));

  const lift = await limit(vitrine, "nofile", 3);
  const client = connect(proxy, "127.0.0.1");
  await once(client, "connect");
  client.write(`CONNECT ${listener.host} HTTP/1.1\r\n\r\n`);
  let idlePolls = 0;
  await until("the app to rest", () => (idlePolls = isAsleep(pid) ? idlePolls + 1 : 0) === 10, 10);
  expect(client.bytesRead).toBe(0);

  await lift();
  expect(await textOf(client)).toMatch(/^HTTP\/1.1 403/);
});
