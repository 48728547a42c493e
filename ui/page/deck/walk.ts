// Goes through a page from slide to slide, as a person would who did not know how it works.
import { now } from "../bridge/faults/native-functions";
import { advance } from "../bridge/stage/progress";
import { turnButton } from "./buttons";
import { changeBetween, lookClosely, noteRestless, onlyIn, type Moment } from "./change";
import { make, type Move } from "./moves";
import { lettersIn } from "./sight";
import { holdAutoplay, holdNoTimers, letPass, standsStill } from "./time";
import { hiddenTwins } from "./twins";

export interface Visit {
  /** This move led here from the slide before. */
  move?: Move;
  reveals: Move[];
  first: Moment;
  /** This is the slide with all its reveals. */
  last: Moment;
}

export type Ending = "end" | "wrapped" | "endless" | "stopped";

export interface Guide {
  /** This is called whenever the slide in view has changed, and may yet change again. */
  onSight(slide: number, moment: Moment): Promise<void>;
  /** Says whether the slides so far make it worth going on. */
  goesOn(visits: Visit[]): boolean;
}

/** Down comes first, because it leads through a stack of slides that Right would jump over. */
const ARROWS: Move[] = ["ArrowDown", "ArrowRight"];
const OTHER_MOVES: Move[] = ["PageDown", "Space", "button", "scroll", "dot", "wheel", "click"];

export const MOST_SLIDES = 500;
const MOST_REVEALS = 60;
/** A move that shows nothing new may have highlighted something, so it is made again. */
const IDLE_ROUNDS = { none: 4, quiet: 12 };
/** Every way of turning is tried on the first slide, and most pages that get this far are games. */
const FIRST_IDLE_ROUNDS = { none: 1, quiet: 3 };
/** A page with no sign of further slides is not tried in more ways after this much real time. */
const PROBING_MS = 5000;
const REACTION_MS = 450;
const TRANSITION_MS = 1100;
const REST_MS = 600;
const MOST_RESTS = 4;
const LONGEST_WAIT_MS = 20_000;

async function atRest(): Promise<Moment> {
  await letPass(TRANSITION_MS);
  let before = lookClosely();
  if (standsStill()) return before;
  for (let rests = 1; ; rests++) {
    await letPass(REST_MS);
    const after = lookClosely();
    if (onlyIn(before, after).length + onlyIn(after, before).length === 0) return after;
    if (rests >= MOST_RESTS - 1) noteRestless(before, after);
    if (rests === MOST_RESTS) return after;
    before = after;
  }
}

async function waitForTurn(before: Moment): Promise<void> {
  holdNoTimers();
  for (let waited = 0; waited < LONGEST_WAIT_MS; waited += REACTION_MS) {
    await letPass(REACTION_MS);
    if (changeBetween(before, lookClosely()) === "turn" || standsStill()) break;
  }
  holdAutoplay();
}

/** Makes a move, and returns what is in view once the page has answered it. */
export async function tryMove(move: Move, direction: 1 | -1, from: number, before: Moment) {
  advance();
  if (move === "wait") await waitForTurn(before);
  else if (make(move, direction, from)) await letPass(REACTION_MS);
  else return before;
  const soon = lookClosely();
  const hasMoved = soon.pieces[0]?.box.left !== before.pieces[0]?.box.left;
  return changeBetween(before, soon) === "none" && !hasMoved ? soon : atRest();
}

const wordsOf = ({ pieces }: Moment): string =>
  pieces.flatMap(({ key, control }) => (control ? [] : [key])).join("\n");

/** Returns whether a moment shows a slide again, and not another that says the same. */
function isAgain(shown: Moment, { first, last }: Visit, previous: Visit): boolean {
  const own = onlyIn(first, previous.last).filter(({ control }) => !control);
  const nodes = new Map(shown.pieces.map(({ node, key }) => [node, key]));
  const isKept = ({ node, key }: (typeof own)[number]) =>
    node.isConnected && (!(node instanceof Text) || node.data.replace(/\s+/g, " ").trim() === key);
  const isOneElement = own.some(({ node }) => !previous.last.pieces.some((it) => it.node === node));
  if (isOneElement && own.every(isKept)) return own.every(({ node }) => nodes.has(node));
  return [first, last].some((moment) => wordsOf(moment) === wordsOf(shown));
}

/** Finishes the slide in view. Returns the next one, if there is one. */
async function leave(visits: Visit[], moves: Move[], guide: Guide): Promise<Visit | undefined> {
  const visit = visits.at(-1)!;
  const known = new Set(visit.first.pieces.map(({ key }) => key));
  for (let idle = 0; visit.reveals.length < MOST_REVEALS;) {
    let outcome: "none" | "quiet" | "shown" = "none";
    for (const move of moves) {
      const before = visit.last;
      const after = await tryMove(move, 1, visits.length, before);
      const change = after === before ? "none" : changeBetween(before, after);
      if (change === "turn") return { move, reveals: [], first: after, last: after };
      if (change === "none") continue;
      const news = onlyIn(after, before).filter(({ key, text }) => !text || !known.has(key));
      for (const { key } of news) known.add(key);
      visit.reveals.push(move);
      visit.last = after;
      await guide.onSight(visits.length, after);
      outcome = news.some(({ text }) => !text || lettersIn(text) > 0) ? "shown" : "quiet";
      if (outcome === "shown") break;
    }
    idle = outcome === "shown" ? 0 : idle + 1;
    const rounds = visits.length > 1 ? IDLE_ROUNDS : FIRST_IDLE_ROUNDS;
    if (outcome !== "shown" && idle >= rounds[outcome]) break;
  }
  return undefined;
}

/** Tries each way of turning, one after another, since one could undo what another revealed. */
async function leaveFirst(visits: Visit[], guide: Guide): Promise<Visit | undefined> {
  const visit = visits[0]!;
  const hasTwins = hiddenTwins([visit.first]).length > 1;
  const waits: Move[] = hasTwins ? ["wait"] : [];
  const isLikely = hasTwins || visit.first.counters.length > 0 || turnButton(visit.first, 1);
  const started = now();
  for (const moves of [ARROWS, ...[...OTHER_MOVES, ...waits].map((move) => [move])]) {
    visit.reveals = [];
    const next = await leave(visits, moves, guide);
    if (next) return next;
    if (!isLikely && now() - started > PROBING_MS) break;
  }
  return undefined;
}

export async function walk(guide: Guide): Promise<{ visits: Visit[]; ending: Ending }> {
  const start = await atRest();
  const visits: Visit[] = [{ reveals: [], first: start, last: start }];
  const endWith = (ending: Ending) => ({ visits, ending });
  // A game starts on any key, and a deck does not.
  if (changeBetween(start, await tryMove("F9", 1, 1, start)) === "turn") return endWith("stopped");
  await guide.onSight(1, start);

  const turns = new Set<string>();
  for (let next = await leaveFirst(visits, guide); next;) {
    const previous = visits.at(-1)!;
    if (visits.length > 1 && isAgain(next.first, visits[0]!, previous)) return endWith("wrapped");
    // The same turn twice over is a circle that leaves the first slide out.
    const turn = `${wordsOf(previous.first)}\0${wordsOf(next.first)}`;
    const isCircle = turns.has(turn) && wordsOf(previous.first) !== wordsOf(next.first);
    if (isCircle && visits.slice(0, -1).some((visit) => isAgain(next!.first, visit, previous))) {
      visits.pop();
      return endWith("wrapped");
    }
    turns.add(turn);
    if (visits.length === MOST_SLIDES) return endWith("endless");
    visits.push(next);
    await guide.onSight(visits.length, next.first);
    if (!guide.goesOn(visits)) return endWith("stopped");
    const move = visits[1]!.move!;
    next = await leave(visits, ARROWS.includes(move) ? ARROWS : [move], guide);
  }
  return endWith("end");
}
