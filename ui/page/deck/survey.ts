// Finds out whether a page is a deck, by using it, and checks each of its slides.
import type { Anchor, Report } from "../../protocol/wire";
import { locate } from "../bridge/review";
import { AnchorFinder, elementOf } from "../review/anchors";
import { skipPainting } from "../tryout/work";
import { viewport } from "./boxes";
import { changeBetween, lookClosely, type Moment } from "./change";
import { doubtAboutDeck, doubtAboutPage } from "./doubt";
import { commonFrame, framesIn, sizeFor, type Frame } from "./frame";
import { visibleNotes } from "./notes";
import { cutsIn, describeCuts, type Cut } from "./overflow";
import { FORMAT, markOf, marksIn, tellingMarks, type Route } from "./route";
import { lineageOf, type Piece } from "./sight";
import { findStack } from "./stack";
import { begin, FINISH_MS, holdOnlyLongTimers, letPass, standsStill } from "./time";
import { areTooFew, isCounted, lastingKeys, objectionTo, traitsOf, type Traits } from "./verdict";
import { tryMove, walk, type Ending, type Visit } from "./walk";

type Found = NonNullable<Awaited<ReturnType<typeof locate>>[number]> & { slide: number };

/** This is what was read from a slide while it was in view. */
interface Reading {
  traits: Traits;
  marks: Set<number>;
  frames: Frame[];
  /** These are the cuts by the viewport, and then by each of `frames`. */
  cuts: Cut[][];
}

/** A walk that has not been given up by these slides goes on to the end. */
const JUDGED_AT = [6, 20, 60];
const MOST_REPORTS = 12;
const MOST_LASTING = 200;

function read(moment: Moment): Reading {
  const frames = framesIn(moment);
  const notes = visibleNotes(moment);
  const within = (depth: number) => (piece: Piece) => {
    const lineage = lineageOf(piece.element);
    if (lineage.some((element) => notes.includes(element))) return false;
    return depth === 0 || moment.panels.includes(lineage.at(-depth)!);
  };
  const cuts = [
    cutsIn(moment, viewport(), within(0)),
    ...frames.map(({ box, depth }) => cutsIn(moment, box, within(depth))),
  ];
  return { traits: traitsOf(moment), marks: marksIn(moment), frames, cuts };
}

function cutsOf({ frames, cuts }: Reading, frame: Frame | undefined): Cut[] {
  const isBounding = frame && (frame.isPainted || frame.box.bottom > innerHeight);
  const at = isBounding ? frames.findIndex(({ depth }) => depth === frame.depth) : -1;
  return cuts[at + 1]!.filter(({ scrollsInBox }) => !scrollsInBox);
}

/** Looks for each anchor on the slide in view. Its own slide wins over an earlier one. */
async function findAnchors(anchors: Anchor[], found: (Found | null)[], slide: number, now: Moment) {
  const finder = new AnchorFinder();
  for (const [index, anchor] of anchors.entries()) {
    if (anchor.type !== "text" && anchor.type !== "part") continue;
    const known = found[index];
    if (!anchor.slide || (known && anchor.slide !== slide && !known.changed)) continue;
    const target = finder.find(anchor);
    if (!target || !now.elements.has(elementOf(target))) continue;
    const [location] = await locate([anchor]);
    // A deck that draws each slide in one place has a changed part at that place on every slide.
    const isBetter = !known || (location?.changed ? known.changed && anchor.slide === slide : true);
    if (location && isBetter) found[index] = { ...location, slide };
  }
}

/** Finds out whether the deck can turn back, and whether it turns by itself when given time. */
async function tryHabits(visits: Visit[], ending: Ending) {
  const { move = "wait" } = visits.at(-1)!;
  if (move === "wait") return { turnsBack: false, isTimed: true };
  const before = lookClosely();
  let [now, turnsBack] = [before, ending === "wrapped"];
  for (let left = visits.at(-1)!.reveals.length + 1; left > 0 && !turnsBack; left--) {
    const after = await tryMove(move, -1, visits.length, now);
    turnsBack = changeBetween(now, after) === "turn";
    now = after;
  }
  if (!turnsBack) return { turnsBack, isTimed: true };
  holdOnlyLongTimers();
  for (let passed = 0; passed < FINISH_MS * 1.4; passed += 1000) {
    await letPass(1000);
    if (changeBetween(now, lookClosely()) === "turn") return { turnsBack, isTimed: true };
    if (standsStill()) break;
  }
  return { turnsBack, isTimed: false };
}

function overflowReports(cuts: Cut[][]): Report[] {
  const slides = cuts.flatMap((each, index) => (each.length > 0 ? [index + 1] : []));
  const where = `At ${innerWidth}×${innerHeight}: `;
  const messages = slides.slice(0, MOST_REPORTS).map((n) => where + describeCuts(n, cuts[n - 1]!));
  const rest = slides.slice(MOST_REPORTS);
  if (rest.length > 0) messages.push(`These slides overflow too: ${rest.join(", ")}.`);
  return messages.map((message) => ({ type: "problem", kind: "layout", message, frames: [] }));
}

export async function surveyDeck(anchors: Anchor[] = []) {
  const readings: Reading[] = [];
  const found: (Found | null)[] = anchors.map(() => null);
  const traits = (visits: Visit[]) => visits.map((_, at) => readings[at]!.traits);
  skipPainting(true);
  await begin();
  const stack = findStack();
  const { visits, ending } = await walk({
    async onSight(slide, moment) {
      readings[slide - 1] = read(moment);
      await findAnchors(anchors, found, slide, moment);
    },
    goesOn: (visits) =>
      !JUDGED_AT.includes(visits.length) ||
      objectionTo(visits, traits(visits), stack) !== "not-a-deck",
  });
  const page = { deck: null, doubt: null, reports: [], found: anchors.map(() => null) };
  if (ending === "stopped" || (ending === "endless" && !isCounted(visits))) return page;
  const objection = areTooFew(visits, stack)
    ? "not-a-deck"
    : objectionTo(visits, traits(visits), stack);
  if (objection) return { ...page, doubt: doubtAboutPage(visits, traits(visits), objection) };

  readings.length = visits.length;
  const frame = commonFrame(readings.map(({ frames }) => frames));
  const cuts = readings.map((reading) => cutsOf(reading, frame));
  const marks = tellingMarks(readings.map(({ marks }) => marks));
  const doubt = doubtAboutDeck(visits, ending);
  const route: Route = {
    format: FORMAT,
    stops: visits.map(({ move = visits[1]!.move!, reveals }, at) => {
      return { move, reveals, marks: marks[at]! };
    }),
    lasting: [...lastingKeys(visits)].slice(0, MOST_LASTING).map(markOf),
    frameDepth: frame?.isPainted ? frame.depth : undefined,
    ...(await tryHabits(visits, ending)),
  };
  // A slide that is centred overflows at both ends.
  const excess = (all: Cut[], side: string) => all.find((cut) => cut.side === side)?.by ?? 0;
  const heights = cuts.map((all) => innerHeight + excess(all, "top") + excess(all, "bottom"));
  const deck = { slides: visits.length, ...sizeFor(frame, heights), route: JSON.stringify(route) };
  return { deck, doubt, reports: overflowReports(cuts), found };
}
