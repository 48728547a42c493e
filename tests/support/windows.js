import { By, error } from "selenium-webdriver";
import { answerSaveDialog } from "./exports.js";
import { output } from "./processes.js";
import { SHOWN_FRAME } from "./shown-frame.js";
import { until } from "./waiting.js";

/** The tabs behind the one in front stay in the document. */
const BEHIND = ".behind[inert]";

/** The control that a screen reader would call `name`. */
const control = (name) =>
  By.xpath(
    `//button[@aria-label="${name}" or normalize-space()="${name}"]` +
      `[not(ancestor::*[@inert and contains(@class, "behind")])]`,
  );

const NOT_YET = [
  error.NoSuchElementError,
  error.StaleElementReferenceError,
  error.ElementNotInteractableError,
  error.ElementClickInterceptedError,
];

/** One of the app's windows: `native` is the window manager's record of it. */
export class AppWindow {
  #driver;
  #handle;

  constructor(driver, handle, native) {
    this.#driver = driver;
    this.#handle = handle;
    this.native = native;
    this.desktop = driver.vitrine.desktop;
  }

  session() {
    return this.#driver.turnTo(this.#handle);
  }

  /** The window's title as it is now. */
  async title() {
    return (await this.desktop.windows()).find(({ id }) => id === this.native.id)?.title;
  }

  /** The rendered text of each element that `selector` finds. */
  async texts(selector) {
    return textsIn(await this.session(), selector);
  }

  async text(selector = "body") {
    return (await this.texts(selector)).join("\n");
  }

  async hasButton(name) {
    return (await (await this.session()).findElements(control(name))).length > 0;
  }

  async click(name) {
    await until(`the button ${name}`, () => this.hasButton(name));
    await this.desktop.activate(this.native);
    await this.#press(control(name));
  }

  /** Clicks once, when the element is in place. A failure that may follow the click is final. */
  async #press(locator) {
    const session = await this.session();
    const { failure } = await until(locator, async () => {
      try {
        await session.findElement(locator).click();
        return {};
      } catch (failure) {
        if (NOT_YET.some((kind) => failure instanceof kind)) throw failure;
        return { failure };
      }
    });
    if (failure) throw failure;
  }

  /** Where on the screen the middle of an element is. */
  async centreOf(selector) {
    const { left, bottom } = await this.desktop.bounds(this.native);
    const [across, up] = await this.evaluate((sought) => {
      const box = document.querySelector(sought).getBoundingClientRect();
      return [box.left + box.width / 2, innerHeight - box.top - box.height / 2].map(Math.round);
    }, selector);
    return { x: left + across, y: bottom - up };
  }

  /** Drags an element with the real mouse, and lets go of it at a point on the screen. */
  async drag(selector, { x, y }) {
    await this.desktop.activate(this.native);
    const start = await this.centreOf(selector);
    const mouse = (...args) => output("xdotool", args, { env: this.desktop.env });
    await mouse("mousemove", start.x, start.y, "mousedown", 1);
    await mouse("mousemove_relative", 30, 0);
    await until("the drag", async () => (await this.texts(".drag-out-hint")).length > 0);
    await mouse("mousemove", x, y, "mouseup", 1);
  }

  async clickOn(xpath) {
    await this.desktop.activate(this.native);
    await this.#press(By.xpath(xpath));
  }

  async evaluate(script, ...args) {
    return (await this.session()).executeScript(script, ...args);
  }

  async resize(width, height) {
    await output("xdotool", ["windowsize", this.native.id, width, height], {
      env: this.desktop.env,
    });
    await until("the new size", async () => (await this.evaluate("return innerWidth")) === width);
  }

  close() {
    return this.desktop.close(this.native);
  }
}

export class ChatWindow extends AppWindow {
  async shows() {
    return (await this.texts("textarea[aria-label=Message]")).length > 0;
  }

  transcript() {
    return this.text("[role=log]");
  }

  /** The text in the composer. */
  async typed() {
    const session = await this.session();
    return session.findElement(By.css("textarea[aria-label=Message]")).getProperty("value");
  }

  /** Types with the real keyboard, into whatever has the window's focus. */
  async type(text) {
    await this.desktop.activate(this.native);
    await this.desktop.type(text);
    await until(`"${text}" in the composer`, async () => (await this.typed()).endsWith(text));
  }

  async send(text) {
    await this.type(text);
    await this.desktop.press("Return");
  }

  /** Sends a request, and waits for the words of its reply and for the turn's end. */
  async ask(request, reply) {
    await this.send(request);
    await this.sees(reply);
    await this.idle();
  }

  /** Stops any turn and empties the composer, which then has the focus. */
  async reset() {
    await this.desktop.activate(this.native);
    await this.evaluate(() => document.querySelector("textarea[aria-label=Message]").focus());
    await this.desktop.press("ctrl+a", "BackSpace", "Escape");
    await this.idle();
  }

  /** Starts a new chat, and waits for its first screen. */
  async newChat() {
    await this.click("New chat");
    await until("an empty chat", async () => (await this.texts("[role=log]")).length === 0);
  }

  /** Starts a chat in a folder, chosen in the native dialog. */
  async startIn(folder) {
    await this.clickOn(`//button[starts-with(@title, "Working folder")]`);
    await this.click("New chat in a folder…");
    await answerSaveDialog(this.desktop, /folder/i, folder);
    await until(folder, async () => (await this.texts(`[title="Working folder: ${folder}"]`))[0]);
  }

  /** Puts `content` on the clipboard as `type`, and presses Ctrl+V. */
  async paste(type, content) {
    const { desktop } = this;
    const clipboard = ["-selection", "clipboard", "-t"];
    desktop.spawn("xclip", ["-quiet", ...clipboard, type, desktop.write("clipboard", content)]);
    const offered = () => output("xclip", ["-o", ...clipboard, "TARGETS"], { env: desktop.env });
    await until(type, async () => (await offered()).includes(type));
    await desktop.press("ctrl+v");
  }

  /** Opens the menu whose button has this tooltip, and chooses the item that starts with `item`. */
  async choose(menu, item) {
    await this.clickOn(`//button[@aria-haspopup and @title="${menu}" and not(@disabled)]`);
    await this.clickOn(`//*[@role="menu"]/button[starts-with(normalize-space(), "${item}")]`);
  }

  /** Has the agent whose label starts with `label` answer in this chat. */
  async chooseAgent(label) {
    await this.choose("Agent", label);
    await until(label, async () => (await this.text("[title=Agent]")).includes(label));
  }

  /** Opens the last fold whose line holds `words`. */
  unfold(words) {
    return this.clickOn(`(//summary[contains(., "${words}")])[last()]`);
  }

  /** Runs a script in the page with this title, wherever in the window it is held. */
  async evaluateIn(title, script, ...args) {
    const session = await this.session();
    const frame = By.css(`iframe[title="${title}"]:is(.front, .shown)`);
    await until(`the frame of ${title}`, () =>
      session
        .switchTo()
        .frame(session.findElement(frame))
        .then(() => true),
    );
    try {
      return await session.executeScript(script, ...args);
    } finally {
      await session.switchTo().defaultContent();
    }
  }

  /** Waits until the transcript holds `text`. */
  sees(text) {
    return until(text, async () => {
      const transcript = await this.transcript();
      if (!transcript.includes(text)) throw new Error(`"${text}" is not in:\n${transcript}`);
      return true;
    });
  }

  /** Waits until a chat has loaded and no turn is running in it. */
  idle() {
    return until(
      "the chat to be ready",
      async () => (await this.text("main h2, [role=log]")) && !(await this.hasButton("Stop")),
    );
  }
}

export class ViewerWindow extends AppWindow {
  /** Whether the toolbar agrees with a window title. */
  async shows(title) {
    const [, name, version, pinned] = title.match(/^(.*) · (v\d+)( \(pinned\))?$/);
    return (
      (await this.text("h1")) === name &&
      (await this.text("nav[aria-label=Versions]")).includes(`${version} of`) &&
      (await this.hasButton(pinned ? "Pinned" : "Following"))
    );
  }

  /** What a screen reader calls each tab, in order. A viewer with one page has none. */
  tabs() {
    return this.evaluate(() =>
      [...document.querySelectorAll("[role=tab]")].map((tab) => tab.getAttribute("aria-label")),
    );
  }

  /** Runs `action` with the session inside the page's sandboxed frame. */
  async inPage(action) {
    const session = await this.session();
    // A new version may replace the frame between finding it and entering it.
    await until("the page to load", async () => {
      const shown = By.css(`${SHOWN_FRAME}:not(${BEHIND} *)`);
      await session.switchTo().frame(await session.findElement(shown));
      return true;
    });
    try {
      return await action(session);
    } finally {
      await session.switchTo().defaultContent();
    }
  }

  pageText(selector = "body") {
    return this.inPage(async (session) => (await textsIn(session, selector)).join("\n"));
  }

  async clickInPage(name) {
    await this.desktop.activate(this.native);
    await this.inPage((session) => session.findElement(control(name)).click());
  }
}

function textsIn(session, selector) {
  const script = `return [...document.querySelectorAll(arguments[0])]
    .filter((element) => !element.closest("${BEHIND}"))
    .map((element) => element.innerText.trim())`;
  return session.executeScript(script, selector);
}
