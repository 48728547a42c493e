import { join } from "node:path";
import { beforeAll, expect } from "vitest";
import { useBrowser } from "./browser.js";
import { useDesktop } from "./desktop.js";
import { HttpsProxy } from "./https-proxy.js";
import { page } from "./pages.js";
import { emulatePhone, PairedDevice, TRUSTING } from "./paired-device.js";
import { SHOWN_FRAME } from "./shown-frame.js";
import { Vitrine } from "./vitrine.js";
import { until } from "./waiting.js";

/** An app and a paired phone for all the tests of a file, with ways to open and use a page there. */
export function useServedPages() {
  const desktop = useDesktop();
  const vitrine = new Vitrine(desktop);
  const browser = useBrowser(desktop, { loopback: true, flags: TRUSTING });
  const phone = new PairedDevice(browser, vitrine);

  async function open(id) {
    await phone.open(`#/page/${id}`);
    await until("the page", async () => (await browser.text(SHOWN_FRAME)) !== null);
    await until("its load", () =>
      phone.inPage(() => "vitrine" in window && document.readyState === "complete"),
    );
    return id;
  }

  const gives = (...call) => expect.poll(() => phone.inPage(...call).catch(String));
  const served = {
    ...{ vitrine, browser, phone, open, gives },
    proxy: null,
    strip: (label) => browser.text(`section[aria-label="${label}"]:not([inert] *)`),
    shows: (selector) => gives((it) => document.querySelector(it)?.innerText, selector),
    click: (selector) => browser.inFrame(() => browser.click(selector), SHOWN_FRAME),
    openPage: async (name, body) => open(await vitrine.publish(page(name, body))),
    async openFixture(path) {
      const source = join(import.meta.dirname, "..", path);
      return open((await vitrine.json("publish", source, "--new", "--no-open")).id);
    },
  };

  beforeAll(async () => {
    served.proxy = await HttpsProxy.start(vitrine);
    phone.origin = served.proxy.origin;
    await emulatePhone(browser);
    await phone.pair();
  });
  return served;
}
