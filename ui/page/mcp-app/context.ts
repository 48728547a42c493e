// Tells an app what its host can do and how it is shown, and keeps it up to date.
import { isRecord, type Fields } from "../../protocol/frame";
import type { Surroundings } from "../../protocol/mcp-apps";
import { colorSchemeOf } from "../../protocol/theme";
import type { AppBridge } from "./bridge";
import { styleVariables } from "./styles";

const REVISION = "2026-01-26";
const IN_A_FILE: Surroundings = {
  platform: "web",
  grows: false,
  mayMessage: false,
  mayCall: false,
  mayExpand: false,
};
/** A check must see the page that a window will show, and a picture is as long as its page. */
const ON_STAGE: Surroundings = {
  ...IN_A_FILE,
  platform: "desktop",
  grows: true,
  mayMessage: true,
  mayCall: true,
};

const matches = (query: string): boolean => matchMedia(query).matches;

export class HostContext {
  readonly #bridge: AppBridge;
  /** An app that takes the host's colours expects a canvas that suits them. */
  readonly #canvas = new CSSStyleSheet();
  #surroundings = IN_A_FILE;
  #declaredModes: unknown;
  #isExpanded = false;
  #told: Fields = {};
  #isFollowing = false;

  constructor(bridge: AppBridge) {
    this.#bridge = bridge;
    bridge.watchAppearance(() => this.#announce());
    bridge.onHolder("app-collapsed", () => this.#setExpanded(false));
    addEventListener("resize", () => this.#announce());
  }

  /** Answers `ui/initialize`. */
  async initialize({ appCapabilities }: Fields): Promise<object> {
    const { call, place, request } = this.#bridge;
    this.#isFollowing = false;
    this.#declaredModes = [call?.resource, appCapabilities]
      .map((declared) => isRecord(declared) && declared.availableDisplayModes)
      .find(Array.isArray);
    if (place === "stage") this.#surroundings = ON_STAGE;
    if (place === "holder")
      this.#surroundings = { ...IN_A_FILE, ...(await request("app-surroundings")) };
    this.#told = this.#current();
    this.#paintCanvas();
    return {
      protocolVersion: REVISION,
      hostInfo: { name: "Vitrine", version: "1" },
      hostCapabilities: this.#capabilities(),
      hostContext: { ...this.#told, ...(call && { toolInfo: { tool: call.tool } }) },
    };
  }

  /** Starts to announce changes, which a host may not do before the handshake has ended. */
  follow(): void {
    this.#isFollowing = true;
    this.#announce();
  }

  /** Answers `ui/request-display-mode` with the mode that the app then has. */
  async requestMode({ mode }: Fields): Promise<object> {
    const isDeclared = !Array.isArray(this.#declaredModes) || this.#declaredModes.includes(mode);
    if (mode !== this.#mode && isDeclared && this.#modes.includes(String(mode))) {
      const answer = await this.#bridge.request("app-expand", { on: mode === "fullscreen" });
      this.#setExpanded(answer?.on === true);
    }
    return { mode: this.#mode };
  }

  get reachesServer(): boolean {
    return this.#bridge.place === "holder" && this.#surroundings.mayCall;
  }

  get #mode(): string {
    return this.#isExpanded ? "fullscreen" : "inline";
  }

  get #modes(): string[] {
    return this.#surroundings.mayExpand ? ["inline", "fullscreen"] : ["inline"];
  }

  #setExpanded(isExpanded: boolean): void {
    this.#isExpanded = isExpanded;
    this.#announce();
  }

  #capabilities(): object {
    const { mayMessage, mayCall } = this.#surroundings;
    const hasServer = mayCall && this.#bridge.call !== null;
    return {
      ...{ openLinks: {}, downloadFile: {}, logging: {} },
      ...(mayMessage && { message: { text: {} } }),
      ...(mayCall && { sampling: {} }),
      ...(hasServer && { serverTools: {}, serverResources: {} }),
      ...(hasServer && { updateModelContext: { text: {}, structuredContent: {} } }),
    };
  }

  #dimensions(): object {
    const [width, height] = [window.innerWidth, window.innerHeight];
    return this.#surroundings.grows && !this.#isExpanded ? { width } : { width, height };
  }

  #current(): Fields {
    const appearance = this.#bridge.appearance();
    const { locale, timeZone } = new Intl.DateTimeFormat().resolvedOptions();
    return {
      theme: colorSchemeOf(appearance),
      styles: { variables: styleVariables(appearance) },
      displayMode: this.#mode,
      availableDisplayModes: this.#modes,
      containerDimensions: this.#dimensions(),
      // The engine's own `navigator.language` may be "C", which `Intl` refuses.
      ...{ locale, timeZone },
      userAgent: "Vitrine",
      platform: this.#surroundings.platform,
      deviceCapabilities: { touch: matches("(any-pointer: coarse)"), hover: matches("(hover)") },
    };
  }

  #paintCanvas(): void {
    const themed = `:where(:root[style*="--color-text-primary"])`;
    this.#canvas.replaceSync(`${themed} { color-scheme: ${this.#told.theme} }`);
    const sheets = document.adoptedStyleSheets;
    if (!sheets.includes(this.#canvas)) document.adoptedStyleSheets = [...sheets, this.#canvas];
  }

  #announce(): void {
    if (!this.#isFollowing) return;
    const [before, now] = [this.#told, this.#current()];
    const changed = Object.entries(now).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]),
    );
    if (changed.length === 0) return;
    this.#told = now;
    if (now.theme !== before.theme) this.#paintCanvas();
    const params = Object.fromEntries(changed);
    this.#bridge.post({ method: "ui/notifications/host-context-changed", params });
  }
}
