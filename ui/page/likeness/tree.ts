// A document as data. Markup will not do: a parser mends what scripts may build, such as a `div` in
// a `p`, and it has no way to spell a typed value or a drawing.

/** Holds the likeness in the document that the stage is given. */
export const CARRIER = "data-vitrine-likeness";

export interface Likeness {
  root: Branch;
  sheets: string[];
  /** The viewport's. */
  width: number;
  /** For `:target`. */
  hash: string;
  /** The custom elements that were defined, for `:defined`. */
  defined: string[];
}

export type Twig = string | Branch;

export interface Branch {
  name: string;
  /** Left out for HTML. */
  namespace?: string | null;
  attributes: [name: string, value: string, namespace?: string][];
  children: Twig[];
  shadow?: { children: Twig[]; sheets: string[] };
  properties?: Record<string, unknown>;
  /** What a canvas shows, as a `data:` address. */
  drawing?: string;
  raised?: "modal" | "popover";
  scroll?: [left: number, top: number];
  motions?: Motion[];
  /** A script has sized it to this width, which is that of its parent. */
  fitted?: number;
}

/** An animation that a script started. */
export interface Motion {
  keyframes: Keyframe[];
  options: KeyframeAnimationOptions;
  pausedAt?: number;
}
