import { By } from "selenium-webdriver";
import { until } from "./waiting.js";

/** The control that a screen reader would call `name`. */
const control = (name) =>
  By.xpath(`//button[@aria-label="${name}" or normalize-space()="${name}"]`);

/** One of the app's windows: `native` is the window manager's record of it. */
class AppWindow {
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
    await (await this.session()).findElement(control(name)).click();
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

  /** Runs `action` with the session inside the page's sandboxed frame. */
  async inPage(action) {
    const session = await this.session();
    const frame = await until("the page to load", () =>
      session.findElement(By.css("[aria-busy=false] > iframe[sandbox]")),
    );
    await session.switchTo().frame(frame);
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
  const script =
    "return [...document.querySelectorAll(arguments[0])].map((e) => e.innerText.trim())";
  return session.executeScript(script, selector);
}
