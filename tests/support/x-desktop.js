import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { locate, output, run, signal } from "./processes.js";
import { until } from "./waiting.js";

export const SCREEN = { width: 1920, height: 1080 };
const BUS_SETTINGS = join(import.meta.dirname, "session-bus.conf");

/** An X server with a window manager, a message bus and an empty home, all thrown away at the end. */
export class Desktop {
  #root = realpathSync(mkdtempSync(join(tmpdir(), "vitrine-test-")));
  #cleanups = [];
  #groups = [];
  #display;
  /** The folder that programs start in. */
  folder = this.makeFolder("work");
  /** The only folder on PATH. It starts empty, so that the developer's own agents are not found. */
  programs = this.makeFolder("bin");
  env = {
    PATH: this.programs,
    HOME: this.makeFolder("home"),
    TMPDIR: this.makeFolder("tmp"),
    XDG_RUNTIME_DIR: this.makeFolder("run"),
    LANG: "C.UTF-8",
    NO_AT_BRIDGE: "1",
    GSETTINGS_BACKEND: "memory",
    GIO_USE_VFS: "local",
    // With 0, WebKit uses the renderer of machines that have a GPU. See vitest.config.js.
    WEBKIT_DISABLE_DMABUF_RENDERER: process.env.WEBKIT_DISABLE_DMABUF_RENDERER ?? "1",
  };

  /** `screen` is in the screen's own pixels, and `env` is added to every program's environment. */
  constructor({ screen = SCREEN, env = {} } = {}) {
    this.screen = screen;
    Object.assign(this.env, env);
  }

  async start(serverOptions = []) {
    const size = `${this.screen.width}x${this.screen.height}x24`;
    const server = ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", size];
    this.#display = `:${await this.#firstLine("Xvfb", [...server, ...serverOptions])}`;
    this.env.DISPLAY = this.#display;
    const bus = [`--config-file=${BUS_SETTINGS}`, "--print-address"];
    this.env.DBUS_SESSION_BUS_ADDRESS = await this.#firstLine("dbus-daemon", bus);
    this.spawn("openbox", []);
    // Openbox gives its name before it handles events, and a window that opens in between is not
    // shown until some other event wakes it. So this waits until it has carried out a request.
    await until("the window manager", async () => {
      await this.#output("wmctrl", "-n", 1);
      return / = 1$/m.test(await this.#output("xprop", "-root", "_NET_NUMBER_OF_DESKTOPS"));
    });
  }

  /** Adds a step to `stop`. The steps run last first, and all of them, even if one fails. */
  beforeStop(step) {
    this.#cleanups.unshift(step);
  }

  async stop() {
    const failures = [];
    for (const step of this.#cleanups) {
      try {
        await step();
      } catch (error) {
        failures.push(error);
      }
    }
    for (const { pid, exited } of this.#groups) {
      signal(-pid, "SIGTERM");
      await exited;
    }
    rmSync(this.#root, { recursive: true, force: true, maxRetries: 10 });
    if (failures.length > 0) throw failures[0];
  }

  /** A new, empty folder. */
  makeFolder(name) {
    return mkdtempSync(join(this.#root, `${name}-`));
  }

  /** Writes a file under `folder`, and gives its full path. */
  write(name, content) {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  /** Starts a program in a process group of its own, which ends with this desktop. */
  spawn(program, args, { env = this.env, stdin = "ignore", stdout = "ignore" } = {}) {
    const options = { env, cwd: this.folder, detached: true, stdio: [stdin, stdout, "ignore"] };
    const child = spawn(locate(program), args, options);
    const exited = once(child, "exit");
    this.#groups.unshift({ pid: child.pid, exited });
    return child;
  }

  /** Starts a program, and waits until it has this name on the message bus. */
  async startService(name, program, args = [], options = {}) {
    const child = this.spawn(program, args, options);
    const bus = ["--print-reply", "--dest=org.freedesktop.DBus", "/"];
    const question = [...bus, "org.freedesktop.DBus.NameHasOwner", `string:${name}`];
    await until(name, async () => (await this.#output("dbus-send", ...question)).includes("true"));
    return child;
  }

  /** The windows that the window manager lists, each with its `id`, `pid` and `title`. */
  async windows() {
    // wmctrl fails before the first window, and when one closes while it reads.
    const { stdout } = await run("wmctrl", ["-lp"], { env: this.#xEnv });
    return [...stdout.matchAll(/^(0x\w+) +\S+ +(\d+) +\S+ (.*)$/gm)].map(([, id, pid, title]) => ({
      id: Number(id),
      pid: Number(pid),
      title,
    }));
  }

  async titles() {
    return (await this.windows()).map(({ title }) => title).sort();
  }

  /** Waits for a window whose title is `title`, or matches it. */
  window(title) {
    const fits = (text) => (title instanceof RegExp ? title.test(text) : text === title);
    return until(title, async () => {
      const windows = await this.windows();
      const window = windows.find((window) => fits(window.title));
      if (!window) throw new Error(`No window is titled ${title}: ${JSON.stringify(windows)}`);
      return window;
    });
  }

  /** Where a window is on the screen, with the window manager's frame. */
  async bounds({ id }) {
    const info = await this.#output("xwininfo", "-id", id);
    const [x, y, width, height] = [
      "Absolute upper-left X",
      "Absolute upper-left Y",
      "Width",
      "Height",
    ].map((field) => Number(info.match(new RegExp(`${field}: +(-?\\d+)`))[1]));
    const extents = await this.#output("xprop", "-id", id, "_NET_FRAME_EXTENTS");
    const [left, right, top, bottom] = extents.match(/\d+/g).map(Number);
    return { left: x - left, top: y - top, right: x + width + right, bottom: y + height + bottom };
  }

  /** The id of the window that has the keyboard. */
  async activeWindow() {
    return Number((await this.#output("xprop", "-root", "_NET_ACTIVE_WINDOW")).match(/0x\w+/)?.[0]);
  }

  async activate({ id, title }) {
    await this.#output("xdotool", "windowactivate", id);
    await until(`${title} to have the keyboard`, async () => (await this.activeWindow()) === id);
  }

  /** Closes a window as its close button does. */
  async close({ id, title }) {
    await this.#output("wmctrl", "-ic", id);
    await until(`${title} to close`, async () =>
      (await this.windows()).every((window) => window.id !== id),
    );
  }

  /** Presses keys, named as xdotool names them: "Return", "ctrl+e". */
  async press(...keys) {
    await this.#output("xdotool", "key", ...keys);
  }

  /** Presses keys while another is held down. */
  async pressHolding(held, ...keys) {
    await this.#output("xdotool", "keydown", held, "key", ...keys, "keyup", held);
  }

  async type(text) {
    // To xdotool, a line feed is a key of its own, and only a carriage return is Enter.
    await this.#output("xdotool", "type", "--", text.replaceAll("\n", "\r"));
  }

  async click(x, y, button = 1) {
    await this.#output("xdotool", "mousemove", x, y, "click", button);
  }

  /** Whether a native menu is open. The window manager does not list those. */
  async menuIsOpen() {
    const found = await run("xdotool", ["search", "--onlyvisible", "--class", "vitrine"], {
      env: this.env,
    });
    for (const id of found.stdout.match(/\d+/g) ?? []) {
      if ((await this.#output("xprop", "-id", id, "_NET_WM_WINDOW_TYPE")).includes("MENU"))
        return true;
    }
    return false;
  }

  async #firstLine(program, args) {
    const { stdout } = this.spawn(program, args, { stdout: "pipe" });
    for await (const line of createInterface({ input: stdout })) return line;
    throw new Error(`${program} did not start`);
  }

  // A Wayland desktop runs inside the X server, and gives its programs another DISPLAY or none.
  get #xEnv() {
    return { ...this.env, DISPLAY: this.#display };
  }

  #output(program, ...args) {
    return output(program, args, { env: this.#xEnv });
  }
}
