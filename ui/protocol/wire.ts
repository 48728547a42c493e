// Generated from the Rust by `./dev generate`. Do not edit it.

export type Action = { 
/**
 * The key is the same each time that the action is offered.
 */
key: string, label: string, steps: Array<Step>, 
/**
 * Controls with the same look, such as a button on each row, probably run the same code.
 */
look: string, 
/**
 * This is the start of the source of the control's handler, if it has one.
 */
handler: string, turn: Turn, 
/**
 * The action is taken up to this many times, for as long as it changes the page.
 */
repeats: number, 
/**
 * Only a few such actions are taken, as with the marks of a chart, and the rest are not missed.
 */
optional: boolean, };

export type AgentChoice = { name: string, label: string, };

export type Anchor = { "type": "page" } | { "type": "text", exact: string, prefix: string, suffix: string, 
/**
 * This counts how many other times the words occurred when they were marked.
 */
twins?: number, selector: string, line?: number, page?: string, slide?: number, } | { "type": "part", selector: string, label: string, quote: string, 
/**
 * The fingerprint changes when the part's content does.
 */
fingerprint: string, line?: number, page?: string, slide?: number, } | { "type": "decision", id: string, question: string, values: Array<string>, };

export type AnchorMatch = { found: boolean, changed: boolean, text: string, slide?: number, };

export type Api = "openai" | "openai-responses" | "anthropic" | "gemini" | "ollama";

export type AppCall = { server: string, 
/**
 * This is the tool as its server lists it.
 */
tool: JsonValue, 
/**
 * This is the `_meta.ui` of the app's resource.
 */
resource: JsonValue, 
/**
 * The arguments and the result are null wherever saved state is left out.
 */
arguments: JsonValue, result: JsonValue, };

export type Appearance = { theme: Theme, accent: string | null, accent_light: string | null, max_width: number, };

export type Area = "local" | "storage" | "shared" | "cookie" | "indexeddb" | "reader";

export type ArtifactId = string;

export type Attachment = { name: string, media: string, size: number, path: string, };

export type Author = "agent" | "person" | "command";

export type Body = { "type": "person", text: string, attachments: Array<Attachment>, 
/**
 * A queued message waits for the running turn to end.
 */
queued: boolean, 
/**
 * A message that Vitrine wrote for the person is shown as this card.
 */
card?: Card, } | { "type": "agent", text: string, } | { "type": "thought", text: string, } | { "type": "plan", entries: Array<PlanEntry>, } | { "type": "tool", title: string, status: ToolStatus, input: string, output: string, diffs: Array<DiffFile>, } | { "type": "permission", title: string, input: string, options: Array<PermissionOption>, open: boolean, chosen: string | null, } | { "type": "sign-in", agent: string, methods: Array<SignInMethod>, } | { "type": "artifact", artifact: ArtifactId, version: number, title: Title, kind: Kind, } | { "type": "slow", draft: DraftId, title: Title, } | { "type": "notice", text: string, detail: string, failure: boolean, retry: boolean, };

export type BridgeConfig = { mode: Mode, title: string, entry: string, version: number, appearance: Appearance, state: { [key in Area]?: { [key in string]: string } }, state_limit: number, 
/**
 * This lists the granted hosts, or holds `*` for all.
 */
granted: Array<string>, extras: Extras, 
/**
 * These are the values that the person has picked in each decision.
 */
choices: { [key in string]: Array<string> }, 
/**
 * This is set if the document is a frozen page, which already holds all that had been drawn.
 */
frozen: boolean, 
/**
 * If this is set, `prefers-color-scheme` must answer with it.
 */
scheme: ColorScheme | null, scale: number, driven: boolean, 
/**
 * This counts the documents that the showing has loaded before this one.
 */
load: number, deck: Deck | null, 
/**
 * This is set if the page is an MCP App.
 */
app: AppCall | null, 
/**
 * This is the JSON of what the version's check has prepared for later loads.
 */
prepared: string | null, };

export type Budget = { calls: number, tokens: number, };

export type CallsView = { grants: Array<PageGrant>, requests: Array<GrantRequest>, used: Budget, budget: Budget, 
/**
 * A call has been refused because the budget does not cover it.
 */
spent: boolean, 
/**
 * This many tools have been called since the app started.
 */
tool_calls: number, running: number, 
/**
 * The person has pressed Stop, and every call is refused until they resume.
 */
stopped: boolean, };

export type Card = { kind: CardKind, artifact: ArtifactId, title: Title, version: number, 
/**
 * The person wrote this with an approval.
 */
note: string, items: Array<CardItem>, };

export type CardItem = { 
/**
 * A choice and a fault have no intent.
 */
intent: CommentIntent | null, reply: boolean, 
/**
 * This names the guest who wrote the comment.
 */
guest?: string, 
/**
 * This is the marked place, the decision's question or the fault's line. It may be empty.
 */
subject: string, text: string, };

export type CardKind = "review" | "approval" | "fix";

export type Change = { "type": "message", message: Message, } | { "type": "appended", chat: ChatId, message: MessageId, at: number, text: string, } | { "type": "removed", chat: ChatId, message: MessageId, } | { "type": "chat", chat: Chat, } | { "type": "chat-deleted", chat: ChatId, } | { "type": "transcript", chat: ChatId, } | { "type": "session", session: Session, } | { "type": "preview", chat: ChatId, url: string | null, } | { "type": "artifact", artifact: ArtifactId, } | { "type": "review", artifact: ArtifactId, } | { "type": "pages" } | { "type": "setup" } | { "type": "sync", status: SyncStatus, } | { "type": "access" };

export type Chat = { id: ChatId, 
/**
 * The title is empty until the first message provides one.
 */
title: string, workspace: string | null, 
/**
 * If this is unset, the chat uses the default agent.
 */
agent: string | null, 
/**
 * This is the text that the person has typed and not yet sent.
 */
composer: string, created_at: number, updated_at: number, };

export type ChatId = string;

export type ChatPage = { artifact: ArtifactId, title: Title, kind: Kind, version: number, updated_at: number, place: Place | null, 
/**
 * This is set if a version has come since the person closed the page.
 */
changed: boolean, };

export type Choice = { id: string, name: string, category: ChoiceCategory, current: string, options: Array<ChoiceOption>, };

export type ChoiceCategory = "mode" | "model" | "other";

export type ChoiceOption = { value: string, name: string, description: string | null, };

export type ColorScheme = "light" | "dark";

export type Comment = { id: CommentId, version: number, intent: CommentIntent, text: string, anchor: Anchor, 
/**
 * The status is that of the last thing that was sent in the thread.
 */
status: Status, replies: Array<CommentReply>, resolved: boolean, 
/**
 * If a guest wrote the comment, this is the name that they gave.
 */
guest: string | null, created_at: number, updated_at: number, anchor_match: AnchorMatch | null, };

export type CommentId = string;

export type CommentIntent = "comment" | "question" | "keep" | "replace";

export type CommentPictures = { before: string | null, after: string | null, };

export type CommentReply = { id: string, author: Author, text: string, 
/**
 * The person's reply is a draft until the next review is sent.
 */
draft: boolean, created_at: number, };

export type Comparison = { old_url: string, new_url: string, files: Array<DiffFile>, };

export type Conflict = { kind: ConflictKind, 
/**
 * Of two versions, this one became the newest, and `other` did not.
 */
version: number | null, other: number | null, };

export type ConflictKind = "versions" | "state";

export type Decision = { id: string, question: string, options: Array<DecisionOption>, multiple: boolean, };

export type DecisionOption = { value: string, label: string, };

export type Deck = { slides: number, 
/**
 * A slide fills a viewport of this size.
 */
width: number, height: number, 
/**
 * The route says how to reach each slide. Only the bridge reads it.
 */
route: string, };

export type Delivery = { sent: boolean, reason?: string, };

export type Device = { id: string, name: string, created_at: number, seen_at: number, };

export type DiffFile = { name: string | null, added: number, removed: number, numbered: boolean, rows: Array<Row>, };

export type DockPlace = "left" | "right" | "tab";

export type DraftId = string;

export type EarlierState = { id: number, 
/**
 * The copy is from before this version first saved anything. With none, it is from before the
 * person went back to another copy.
 */
version: number | null, 
/**
 * This is set instead if the copy is from before another machine's saves arrived.
 */
synced?: boolean, bytes: number, created_at: number, };

export type Evidence = { id: string, title: string, source?: string, quote?: string, url?: string, };

export type ExportContents = { comments: number, state: boolean, paper: PaperSize, slides: number | null, };

export type ExportOptions = { width?: number, 
/**
 * If the height is unset, the whole page is exported.
 */
height?: number, scale?: number, theme?: ColorScheme, 
/**
 * If the paper is unset, the page's own `@page` size is used, or else the locale's.
 */
paper?: PaperSize, landscape?: boolean, 
/**
 * A long PDF has one sheet, which is as long as the page.
 */
long?: boolean, 
/**
 * The comments and the saved state are exported unless their option is false.
 */
comments?: boolean, state?: boolean, 
/**
 * Whoever opens an HTML file with this can comment on it, and save their comments as a file.
 */
take_comments?: boolean, 
/**
 * A deck's PNG shows this slide, or else all of them.
 */
slide?: number, part?: Anchor, frozen?: FrozenPage, };

export type ExportedFile = { name: string, base64: string, warnings: Array<string>, };

export type Extras = { decisions: Array<Decision>, evidence: Array<Evidence>, };

export type FileDifference = { name: FilePath, state: FileState, 
/**
 * This is a digest of the file on disk, if there is one.
 */
on_disk: string | null, };

export type FilePath = string;

export type FileState = "newer-on-disk" | "older-on-disk" | "only-on-disk" | "only-in-page";

export type Filter = { search?: string, workspace?: string, chat?: ChatId, kind?: Kind, next?: string, limit?: number, };

export type Following = { 
/**
 * This says why the files as they now are could not be taken in.
 */
trouble: string | null, };

export type Format = "png" | "pdf" | "html" | "zip" | "pptx" | "docx";

export type FrozenPage = { html: string, 
/**
 * The width and height are those of the viewport that the page was seen in.
 */
width: number, height: number, };

export type Grant = { artifact: ArtifactId, title: Title, host: Host, };

export type GrantAnswer = "once" | "always" | "not-now" | "never";

export type GrantRequest = { id: string, 
/**
 * A model has no server.
 */
server: string | null, name: string, 
/**
 * This is the server's description of the tool, or says where the model runs.
 */
description: string, 
/**
 * These are the tool's arguments as JSON, or the start of the question.
 */
arguments: string, read_only: boolean, };

export type GuestComment = { intent: CommentIntent, text: string, anchor: Anchor, };

export type GuestLink = { id: string, 
/**
 * The address is unset while the listener is off.
 */
url: string | null, artifact: ArtifactId, title: Title, 
/**
 * With no version, the link follows the newest.
 */
version: number | null, 
/**
 * This is set if guests start from the person's saved state.
 */
state: boolean, created_at: number, 
/**
 * With no such time, the link lasts until it is revoked.
 */
expires_at: number | null, };

export type Host = string;

export type HostStatus = "wanted" | "allowed" | "denied";

export type InitialChat = { chat: ChatId | null, 
/**
 * A page has just hung this window, so its pages stay pictures until they are clicked.
 */
stopped: boolean, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type Kind = "html" | "markdown" | "react" | "mermaid" | "svg";

export type KnownHost = { host: Host, status: HostStatus, };

export type Listener = "chat" | "terminal" | "nobody";

export type LiveSettings = { model: string | null, calls: number, tokens: number, };

export type McpServer = { command: Array<string>, env: { [key in string]: string }, url: string | null, headers: { [key in string]: string }, 
/**
 * A page's call of a tool may take this many seconds.
 */
timeout: number | null, };

export type MenuCommand = { action: string, title: string, menu: string, 
/**
 * The keys are written as in "CmdOrCtrl+Shift+S", or are empty.
 */
keys: string, };

export type Message = { id: MessageId, chat: ChatId, position: number, created_at: number, body: Body, };

export type MessageId = string;

export type Mode = "check" | "export" | "live" | "still" | "alone";

export type ModelAnswer = { text: string, model: string, 
/**
 * This is set if the answer reached its limit of length.
 */
cut: boolean, input_tokens: number, output_tokens: number, };

export type NamedAgent = { name: string, command: Array<string>, env: { [key in string]: string }, };

export type NamedModel = { name: string, api: Api, base_url: string, model: string, key_env: string | null, };

export type NetworkRule = "ask" | "off" | "open";

export type NewKey = { ok: boolean, key: string, warnings?: Array<string>, };

export type Observation = { load: number, 
/**
 * Another document is about to take this one's place.
 */
leaving: boolean, 
/**
 * This says why the step could not be taken, or does not hold.
 */
failure: string | null, reports: Array<Report>, blank: boolean, changed: boolean, 
/**
 * A wait ran this many milliseconds ahead, and may have been cut short by a limit.
 */
waited: number, cut_short: boolean, 
/**
 * Timers that the last action set are still waiting.
 */
set_timers: boolean, has_timers: boolean, 
/**
 * The page's work is counted by what it does, in units of about a microsecond.
 */
work: number, 
/**
 * The actions are unset if they are as before, or were not asked for.
 */
actions: Array<Action> | null, 
/**
 * This many controls are left out of the actions.
 */
unlisted: number, takes_keys: boolean, };

export type Order = { step: Step | null, 
/**
 * A tryout is exploring. It needs the page's actions, and ends a wait once no timer is left.
 */
exploring: boolean, 
/**
 * Such a wait follows all timers, or else only those that the last action set.
 */
follows_all: boolean, 
/**
 * A wait ends early after this much work, or after this many real milliseconds.
 */
work_limit: number, time_limit: number, };

export type PageGrant = { artifact: ArtifactId, title: Title, server: string | null, name: string, standing: Standing, };

export type PairingCode = { ok: boolean, url: string, expires_at: number, };

export type PairingRequest = { id: string, 
/**
 * The device gave this name itself.
 */
name: string, 
/**
 * The device shows these digits too.
 */
digits: string, };

export type PaperSize = "a4" | "letter";

export type Part = { text: string, changed: boolean, };

export type PermissionKind = "allow_once" | "allow_always" | "reject_once" | "reject_always";

export type PermissionOption = { id: string, name: string, kind: PermissionKind, };

export type Place = "window" | "panel" | "inline";

export type PlanEntry = { text: string, status: ToolStatus, };

export type Problem = { kind: ProblemKind, message: string, path?: string, line?: number, column?: number, 
/**
 * The excerpt is the source line, cut to the part around the column.
 */
excerpt?: string, 
/**
 * Granting this host to the page would solve the problem.
 */
host?: string, 
/**
 * These steps bring the problem about.
 */
steps?: Array<Step>, };

export type ProblemKind = "js-syntax" | "css-syntax" | "runtime" | "hang" | "blank" | "diagram" | "missing" | "blocked" | "network" | "console" | "layout" | "step" | "ambiguous" | "unchecked" | "refused" | "failed" | "declined" | "over-budget";

export type Question = { system?: string, messages: Array<QuestionMessage>, max_tokens?: number, };

export type QuestionFile = { media: string, base64: string, };

export type QuestionMessage = { from_model: boolean, text: string, files: Array<QuestionFile>, };

export type Reach = "this-machine" | "network" | "tailnet" | "proxy";

export type RemoteStatus = { ok: boolean, on: boolean, 
/**
 * This is the listener's own address, while it runs.
 */
url: string | null, listen: string, origin: string | null, reach: Reach, 
/**
 * This says why the listener is not running, though it is on.
 */
error: string | null, has_tailscale: boolean, devices: Array<Device>, requests: Array<PairingRequest>, };

export type Replacement = { name: FilePath, on_disk: string | null, };

export type Report = { "type": "problem", kind: ProblemKind, message: string, frames: Array<StackFrame>, 
/**
 * This is set if the problem arose inside one of the page's own frames.
 */
in_frame?: boolean, } | { "type": "resource", url: string, role: Role, frames: Array<StackFrame>, };

export type Review = { comments: Array<Comment>, 
/**
 * This is the comment that is being typed, in the panel's own format.
 */
composer: string, listener: Listener, 
/**
 * No choice has been sent for this many decisions of the newest version.
 */
waiting_decisions: number, 
/**
 * A review or an approval has been sent, and no agent has taken it yet.
 */
undelivered: boolean, };

export type Reworded = { "type": "saved", version: number, } | { "type": "suggested", comment: CommentId, reason: string, };

export type Role = "script" | "module" | "style" | "font" | "image" | "media" | "frame" | "connection" | "page";

export type Row = { kind: RowKind, old: number | null, new: number | null, parts: Array<Part>, };

export type RowKind = "context" | "added" | "removed" | "hunk" | "note";

export type Saved = { ok: boolean, errors: Array<Problem>, warnings: Array<Problem>, version?: number, };

export type Screen = { "type": "page", url: string, } | { "type": "checking" } | { "type": "unchecked", message: string, } | { "type": "hung" } | { "type": "failed", problems: Array<Problem>, } | { "type": "deleted" };

export type Session = { chat: ChatId, running: boolean, 
/**
 * This is the label of the agent that is connected.
 */
agent: string | null, choices: Array<Choice>, commands: Array<SlashCommand>, };

export type SettingsView = { appearance: Appearance, network: NetworkRule, default_agent: string | null, agents: Array<NamedAgent>, models: Array<NamedModel>, grants: Array<Grant>, page_grants: Array<PageGrant>, mcp_servers: { [key in string]: McpServer }, live: LiveSettings, warnings: Array<string>, config_path: string, };

export type Setup = { appearance: Appearance, warnings: Array<string>, 
/**
 * This is the default agent.
 */
agent: AgentChoice | null, agents: Array<AgentChoice>, 
/**
 * These agents are on this machine, but lack their ACP adapter.
 */
installable: Array<AgentChoice>, config_path: string, 
/**
 * This is false where the system forbids an app to place its windows.
 */
places_windows: boolean, 
/**
 * This is set on a Wayland desktop that also has XWayland.
 */
xwayland: Xwayland | null, };

export type SignInMethod = { id: string, name: string, description: string | null, };

export type Signal = { "type": "view", view: View, } | { "type": "tabs" } | { "type": "dock-hint", place: DockPlace | null, } | { "type": "state", pane: string, changes: Array<StateChange>, } | { "type": "answer-text", pane: string, call: string, text: string, } | { "type": "toast", toast: Toast, } | { "type": "new-chat" } | { "type": "show-chat", chat: ChatId, } | { "type": "menu", action: string, } | { "type": "hovered", x: number, y: number, } | { "type": "unhovered" } | { "type": "dropped", paths: Array<string>, x: number, y: number, } | { "type": "pinch", factor: number, } | { "type": "focus-composer" } | { "type": "closing", pane: string | null, };

export type SlashCommand = { name: string, description: string, hint: string | null, };

export type SourceFile = { path: string, version: number, differences: Array<FileDifference>, 
/**
 * The page has these data files, which it could follow.
 */
data_files: Array<FilePath>, };

export type SourcePlace = { path: FilePath, line: number, };

export type SourceText = { path: string, files: Array<string>, 
/**
 * This is `None` for a file that is not text.
 */
text: string | null, };

export type StackFrame = { url: string, line: number, column?: number, };

export type Standing = "allowed" | "always" | "denied";

export type StateChange = { area: Area, key: string, 
/**
 * `None` removes the key.
 */
value: string | null, };

export type Status = "draft" | "waiting" | "delivered" | "answered" | "guest";

export type Step = { click: string, at?: [number, number], } | { double_click: string, } | { drag: string, at?: [number, number], } | { fill: string, with: string, } | { select: string, option: string, } | { press: string, } | { wait: number, } | { expect: string, } | { expect_no: string, };

export type SyncPhase = "reading" | "receiving" | "sending";

export type SyncProgress = { phase: SyncPhase, done: number, total: number, };

export type SyncStatus = { on: boolean, location: string | null, 
/**
 * A run last ended without an error at this time.
 */
synced_at: number | null, progress: SyncProgress | null, 
/**
 * This says why the last run failed.
 */
error: string | null, 
/**
 * The warnings say what has not arrived yet, and whether this home is a copy.
 */
warnings: Array<string>, 
/**
 * This many changes here are not in the vault yet.
 */
unsent: number, };

export type Synced = { ok: boolean, sent: number, received: number, 
/**
 * This many files or changes are known of, and have not arrived whole.
 */
waiting: number, warnings: Array<string>, };

export type Tabs = { views: Array<View>, 
/**
 * This is the pane that is in front.
 */
active: string, };

export type Theme = "auto" | "light" | "dark";

export type Tile = { id: ArtifactId, title: Title, kind: Kind, version: number, chat: ChatId | null, chat_title: string | null, workspace: string | null, updated_at: number, };

export type Tiles = { items: Array<Tile>, next: string | null, };

export type Title = string;

export type Toast = { text: string, tone: Tone, 
/**
 * The toast stands for an export, which the person can cancel.
 */
cancellable?: boolean, };

export type Tone = "working" | "done" | "failure";

export type ToolStatus = "pending" | "running" | "done" | "failed";

export type Transcript = { chat: Chat, messages: Array<Message>, session: Session, };

export type TrashItem = { type: "artifact" | "chat", id: string, title: string, deleted_at: number, };

export type Trashed = { "type": "artifact", "id": ArtifactId } | { "type": "chat", "id": ChatId };

export type Turn = "fill" | "click" | "keys" | "again" | "undo" | "leave";

export type UndoneEdit = { path: string, 
/**
 * The person made the edit in this version.
 */
version: number, 
/**
 * The edit replaced `before` with `after`. Either may be empty, and long ones are cut short.
 */
before: string, after: string, 
/**
 * This is unset if the passage around the edit has been rewritten or removed.
 */
can_put_back: boolean, };

export type Upload = { version: number, public: boolean, comments: boolean, };

export type VaultAccess = { location: string, variables: { [key in string]: string }, };

export type Verdict = "unchecked" | "passed" | "failed" | "kept";

export type VersionPicture = { 
/**
 * The picture is a data URL, with one pixel for each CSS pixel.
 */
picture: string, 
/**
 * This is set if the version is a deck.
 */
slides: number | null, 
/**
 * Each word comes with its left, top, width and height, in reading order.
 */
words: Array<[string, number, number, number, number]>, 
/**
 * This is set if the page goes on below the picture.
 */
cut: boolean, };

export type VersionSummary = { number: number, created_at: number, verdict: Verdict, author: Author, 
/**
 * This is the author's own summary, or else the prompt that led to the version.
 */
summary: string | null, 
/**
 * This names the files that the version changed, as in "a.css, b.js and 3 more files".
 */
files: string | null, 
/**
 * Versions that came from one series of saves have the same run.
 */
run: string | null, 
/**
 * The person gave the version this name.
 */
name: string | null, approved: boolean, 
/**
 * The version repeats this one, which is the newest on the person's other machines.
 */
copy_of: number | null, };

export type View = { pane: string, artifact: ArtifactId, title: Title, kind: Kind, version: number, pinned: boolean, versions: Array<VersionSummary>, screen: Screen, faults: Array<Problem>, 
/**
 * The check met these faults when it used the page, and the person has not met them yet.
 */
known_faults: Array<Problem>, deck: Deck | null, network: NetworkRule, hosts: Array<KnownHost>, 
/**
 * The page tried to send these messages, which wait for the person.
 */
held: Array<string>, review: Review, extras: Extras, 
/**
 * This newer version is not shown yet, because the person is typing.
 */
newer: number | null, on_top: boolean, 
/**
 * This is set if the pane's window moves with a chat window.
 */
tied: boolean, 
/**
 * This is set if the stage has not run this version. Only a browser tab shows such a page.
 */
unchecked: boolean, 
/**
 * This gist waits for the person to confirm it.
 */
upload: Upload | null, 
/**
 * The shown version lacks these edits of the person's.
 */
undone_edits: Array<UndoneEdit>, 
/**
 * This is set if the artifact takes in its data files whenever they change.
 */
following: Following | null, conflicts: Array<Conflict>, calls: CallsView, };

export type WaitingDecisions = { artifact: ArtifactId, chat: ChatId | null, count: number, };

export type Xwayland = { 
/**
 * This is the person's setting, which takes effect when the app next starts.
 */
chosen: boolean | null, active: boolean, };
