import type { Message } from "../wire";

/** The messages in order of position, with `message` added or in place of its older self. */
export function withMessage(messages: Message[], message: Message): Message[] {
  const others = messages.filter(({ id }) => id !== message.id);
  const before = others.findLastIndex(({ position }) => position <= message.position);
  return others.toSpliced(before + 1, 0, message);
}

/** The ids of each artifact's last row. Those rows follow it; the others open their own version. */
export function newestArtifactRows(messages: Message[]): Set<string> {
  const rows = new Map<string, string>();
  for (const { id, body } of messages) {
    if (body.type === "artifact") rows.set(body.artifact, id);
  }
  return new Set(rows.values());
}

/** The failure that ended the person's last request, if one did, with the text to send again. */
export function failedRequest(messages: Message[]): { notice: string; text: string } | null {
  let notice: string | undefined;
  for (const { id, body } of messages.toReversed()) {
    if (body.type === "person") return notice ? { notice, text: body.text } : null;
    if (body.type === "notice" && body.failure) notice ??= id;
  }
  return null;
}
