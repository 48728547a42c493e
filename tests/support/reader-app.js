import { join } from "node:path";
import { afterEach, beforeAll } from "vitest";
import { useDesktop } from "./desktop.js";
import { Driver } from "./driver.js";
import { output } from "./processes.js";
import { SHOWN_FRAME } from "./shown-frame.js";
import { Vitrine } from "./vitrine.js";
import { until } from "./waiting.js";

/** One app for all the tests of a file, to check, export and read source files with. */
export function useReaderApp(options) {
  const app = new ReaderApp(useDesktop(), options);
  beforeAll(() => app.start());
  afterEach(() => app.closeViewers());
  return app;
}

class ReaderApp {
  #driver;
  #count = 0;

  constructor(desktop, options) {
    this.desktop = desktop;
    this.vitrine = new Vitrine(desktop, options);
    this.#driver = new Driver(this.vitrine);
  }

  async start() {
    this.chat = await this.#driver.start();
  }

  async closeViewers() {
    for (const window of await this.desktop.windows()) {
      if (window.id !== this.chat.native.id) await this.desktop.close(window);
    }
  }

  /** The verdict on `source`, saved with this extension. */
  async check(extension, source) {
    return (await this.vitrine.attempt(["check", this.#save(extension, source)])).answer;
  }

  /** Publishes and exports `source`, and gives the path of the export. */
  async export(extension, source, format) {
    const { id } = await this.#publish(extension, source, "--no-open");
    const path = join(this.desktop.folder, `${id}.${format}`);
    await this.vitrine.json("export", id, path);
    return path;
  }

  /** Publishes `source`, and gives the page in its window, which has the keyboard. */
  async open(extension, source, ...flags) {
    const { title } = await this.#publish(extension, source, ...flags);
    const viewer = await this.#driver.viewer(`${title} · v1`);
    await this.desktop.activate(viewer.native);
    return new OpenPage(viewer);
  }

  #publish(extension, source, ...flags) {
    const path = this.#save(extension, source);
    return this.vitrine.json("publish", path, "--title", `Page ${this.#count}`, ...flags);
  }

  #save(extension, source) {
    return this.desktop.write(`page-${++this.#count}.${extension}`, source);
  }
}

class OpenPage {
  constructor(viewer) {
    this.viewer = viewer;
  }

  /** Runs a function in the page. */
  run(script, ...args) {
    return this.viewer.inPage((session) => session.executeScript(script, ...args));
  }

  /** Runs a function in the page, on the first element that `selector` finds, once there is one. */
  async on(selector, script) {
    await until(selector, () => this.run((css) => !!document.querySelector(css), selector));
    return this.run(`return (${script})(document.querySelector(arguments[0]))`, selector);
  }

  box(selector) {
    return this.on(selector, (element) => element.getBoundingClientRect().toJSON());
  }

  async style(selector, property) {
    return this.on(selector, `(element) => getComputedStyle(element).${property}`);
  }

  /** Moves the real mouse to the middle of an element, then does these xdotool commands. */
  async mouse(selector, ...commands) {
    const box = await this.box(selector);
    const frame = await (
      await this.viewer.session()
    ).executeScript((shown) => {
      const { left, top } = document.querySelector(shown).getBoundingClientRect();
      return { left, fromBottom: innerHeight - top };
    }, SHOWN_FRAME);
    const { id } = this.viewer.native;
    const [, height] = (await this.#xdotool("getwindowgeometry", "--shell", id)).match(
      /HEIGHT=(\d+)/,
    );
    const x = frame.left + box.x + box.width / 2;
    const y = height - frame.fromBottom + box.y + box.height / 2;
    await this.#xdotool("mousemove", "--window", id, Math.round(x), Math.round(y), ...commands);
  }

  click(selector) {
    return this.mouse(selector, "click", 1);
  }

  async resize(width) {
    await this.#xdotool("windowsize", this.viewer.native.id, width, 760);
    await until(
      `a page ${width} px wide`,
      async () => (await this.run(() => innerWidth)) === width,
    );
  }

  #xdotool(...args) {
    return output("xdotool", args, { env: this.viewer.desktop.env });
  }
}
