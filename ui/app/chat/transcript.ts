import type { Body, ChatPage, DiffFile, Message } from "../../protocol/wire";

/** The messages in order of position, with `message` added or in place of its older self. */
export function withMessage(messages: Message[], message: Message): Message[] {
  const others = messages.filter(({ id }) => id !== message.id);
  const before = others.findLastIndex(({ position }) => position <= message.position);
  return others.toSpliced(before + 1, 0, message);
}

/**
 * A text with a streamed piece that belongs at the offset `at`, some or all of which it may have
 * already. Returns null if text is missing before the piece.
 */
export function withPiece(text: string, at: number, piece: string): string | null {
  return at > text.length ? null : text + piece.slice(text.length - at);
}

export interface Row {
  id: string;
  body: Body;
}

export function isQueued({ body }: Row): boolean {
  return body.type === "person" && body.queued;
}

/** Whether it is a page that was published, or one that was refused as slow. */
export function isPage({ body }: Row): boolean {
  return body.type === "artifact" || body.type === "slow";
}

/**
 * The rows of the transcript: each message that is not queued, and each inline page that has no
 * message.
 */
export function rowsOf(messages: Message[], pages: ChatPage[]): Row[] {
  const named = new Set(messages.map(({ body }) => body.type === "artifact" && body.artifact));
  const arrivals = pages
    .filter(({ artifact, place }) => place === "inline" && !named.has(artifact))
    .map(({ artifact, version, title, kind }): Row => {
      return { id: artifact, body: { type: "artifact", artifact, version, title, kind } };
    });
  return [...messages.filter((message) => !isQueued(message)), ...arrivals];
}

/** Maps the id of each page's last row to that page. Earlier rows open their own version. */
export function pagesByLastRow(rows: Row[], pages: ChatPage[]): Map<string, ChatPage> {
  const unplaced = new Map(pages.map((page) => [page.artifact, page]));
  const byLastRow = new Map<string, ChatPage>();
  for (const { id, body } of rows.toReversed()) {
    const page = body.type === "artifact" ? unplaced.get(body.artifact) : undefined;
    // A row may arrive before the page list is updated, and the card must save its state before it
    // moves.
    if (!page || body.type !== "artifact" || body.version > page.version) continue;
    byLastRow.set(id, page);
    unplaced.delete(page.artifact);
  }
  return byLastRow;
}

/** The id of the failure or request to sign in that ended the person's last request, if any did. */
export function retryableRow(rows: Row[]): string | null {
  const last = rows.findLast((row) =>
    row.body.type === "notice" ? row.body.failure || row.body.retry : !isPage(row),
  );
  return last?.body.type === "notice" || last?.body.type === "sign-in" ? last.id : null;
}

/** What the unfinished tool call with this title would change. */
export function proposedChanges(rows: Row[], title: string): DiffFile[] {
  const call = rows.findLast(({ body }) => body.type === "tool" && body.title === title)?.body;
  return call?.type === "tool" && call.status !== "done" && call.status !== "failed"
    ? call.diffs
    : [];
}
