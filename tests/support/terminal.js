import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "shlex";
import { onTestFinished } from "vitest";
import { locate } from "./processes.js";
import { COMMAND } from "./vitrine.js";
import { until } from "./waiting.js";

/** A command that goes on running: `printed` is all of its output so far. */
class Running {
  printed = "";
  #child;

  constructor(program, args, options) {
    this.#child = spawn(program, args, options);
    for (const stream of [this.#child.stdout, this.#child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => (this.printed += text));
    }
    this.status = once(this.#child, "close").then(([status]) => status);
    onTestFinished(async () => {
      this.#child.kill();
      await this.status;
    });
  }

  sees(text) {
    return until(text, () => {
      if (!this.printed.includes(text)) throw new Error(`"${text}" is not in:\n${this.printed}`);
      return true;
    });
  }

  /** Waits for a prompt, and presses keys. */
  async answer(prompt, keys) {
    await this.sees(prompt);
    this.#child.stdin.write(keys);
  }
}

/** Starts a `vitrine` command whose streams are pipes. */
export const inPipes = ({ env, desktop }, args) =>
  new Running(COMMAND, args, { env, cwd: desktop.folder });

/** Starts a `vitrine` command on a pseudo-terminal. */
export function inTerminal({ env, desktop }, args, term = "xterm-256color") {
  const line = `${locate("stty")} rows 24 cols 100; exec ${join([COMMAND, ...args])}`;
  return new Running(locate("script"), ["--quiet", "--return", "--command", line, "/dev/null"], {
    env: { ...env, TERM: term, SHELL: "/bin/sh" },
    cwd: desktop.folder,
  });
}
