import type { Anchor, Comment } from "../wire";
import { invoke } from "./line";

type Intent = Comment["intent"];
export type Pictures = { before: string | null; after: string | null };

/** Gives the draft's id. A decision's anchor replaces that decision's draft. */
export const addComment = (
  seat: string,
  intent: Intent,
  text: string,
  anchor: Anchor,
  version: number,
): Promise<string> => invoke("add_comment", { seat, intent, text, anchor, version });
/** Refused if another window has changed the draft since `updatedAt`. */
export const editComment = (
  seat: string,
  comment: string,
  intent: Intent,
  text: string,
  updatedAt: number,
): Promise<void> => invoke("edit_comment", { seat, comment, intent, text, updatedAt });
export const deleteComment = (seat: string, comment: string): Promise<void> =>
  invoke("delete_comment", { seat, comment });
export const resolveComment = (seat: string, comment: string, resolved: boolean): Promise<void> =>
  invoke("resolve_comment", { seat, comment, resolved });
export const saveReviewComposer = (seat: string, text: string): Promise<void> =>
  invoke("save_review_composer", { seat, text });
/** `stale` holds the comments whose places the page cannot find. */
export const sendReview = (seat: string, stale: string[]): Promise<void> =>
  invoke("send_review", { seat, stale });
/** The message that the drafts would make, or else the one that is still waiting. */
export const reviewText = (seat: string, stale: string[]): Promise<string> =>
  invoke("review_text", { seat, stale });
/** A comment's place in its own version and in the one shown, as `data:` URLs. */
export const commentPictures = (seat: string, comment: string): Promise<Pictures> =>
  invoke("comment_pictures", { seat, comment });
/** While it is held, a following view stays on its version. */
export const holdVersion = (seat: string, hold: boolean): Promise<void> =>
  invoke("hold_version", { seat, hold });
