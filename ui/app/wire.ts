export type Kind = "html" | "markdown" | "react" | "mermaid" | "svg";
export type ProblemKind = "js-syntax" | "css-syntax" | "runtime" | "hang" | "blank" | "diagram" | "missing" | "blocked" | "network" | "console" | "layout" | "refused" | "failed";
export type Problem = { kind: ProblemKind; message: string; path?: string; line?: number; column?: number; excerpt?: string; host?: string };
export type Verdict = "unchecked" | "passed" | "failed" | "kept";
export type Theme = "auto" | "light" | "dark";
export type Appearance = { theme: Theme; accent: string | null; accent_light: string | null; max_width: number };
export type AgentChoice = { name: string; label: string };
export type Setup = { appearance: Appearance; warnings: Array<string>; agent: AgentChoice | null; config_path: string };
export type Chat = { id: string; title: string; workspace: string | null; composer: string; created_at: number; updated_at: number };
export type ToolStatus = "pending" | "running" | "done" | "failed";
export type PermissionKind = "allow_once" | "allow_always" | "reject_once" | "reject_always";
export type PermissionOption = { id: string; name: string; kind: PermissionKind };
export type Body =
  | { type: "person"; text: string }
  | { type: "agent"; text: string }
  | { type: "thought"; text: string }
  | { type: "tool"; title: string; status: ToolStatus; input: string; output: string }
  | { type: "permission"; title: string; input: string; options: Array<PermissionOption>; open: boolean; chosen: string | null }
  | { type: "artifact"; artifact: string; version: number; title: string; kind: Kind }
  | { type: "notice"; text: string; detail: string; failure: boolean };
export type Message = { id: string; chat: string; position: number; created_at: number; body: Body };
export type Transcript = { chat: Chat; messages: Array<Message>; running: boolean };
export type VersionSummary = { number: number; created_at: number; verdict: Verdict };
export type Screen = { type: "page"; url: string } | { type: "checking" } | { type: "failed"; problems: Array<Problem> } | { type: "deleted" };
export type View = { seat: string; faults: Array<Problem>; network: NetworkRule; hosts: Array<HostStanding>; held: Array<string>; artifact: string; title: string; kind: Kind; version: number; pinned: boolean; versions: Array<VersionSummary>; screen: Screen };
export type Toast = { text: string; tone: "working" | "done" | "failure" };
export type Change =
  | { type: "message"; message: Message }
  | { type: "chat"; chat: Chat }
  | { type: "turn"; chat: string; running: boolean }
  | { type: "artifact"; artifact: string }
  | { type: "setup" };
export type Signal =
  | { type: "view"; view: View }
  | { type: "toast"; toast: Toast }
  | { type: "new-chat" }
  | { type: "focus-composer" }
  | { type: "state"; seat: string; changes: Array<StateChange> }
  | { type: "closing" };
export type NetworkRule = "ask" | "off" | "open";
export type Standing = "wanted" | "allowed" | "denied";
export type HostStanding = { host: string; standing: Standing };
export type Delivery = { sent: boolean; reason?: string };
export type Area = "local" | "storage" | "shared" | "cookie" | "indexeddb" | "reader";
export type StateChange = { area: Area; key: string; value: string | null };
export type Mode = "check" | "export" | "live";
export type BridgeConfig = { mode: Mode; title: string; version: number; appearance: Appearance; state: { [key in Area]?: { [key in string]: string } }; state_limit: number; granted: Array<string> };
export type Role = "script" | "style" | "font" | "image" | "media" | "frame" | "connection";
export type StackFrame = { url: string; line: number; column?: number };
export type Report =
  | { type: "problem"; kind: ProblemKind; message: string; frames: Array<StackFrame> }
  | { type: "resource"; url: string; role: Role; frames: Array<StackFrame> };
