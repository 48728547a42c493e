// Reads and turns a deck that a person is looking at. Each function takes the deck's stored route.
import { pause } from "../bridge/stage/waiting";
import { intercept } from "../shared/intercept";
import { clickableDots } from "./buttons";
import { click, follow } from "./moves";
import { navigationIn } from "./navigation";
import { marksIn, readRoute, recognise, slideHolding } from "./route";
import { moveFrom, seek } from "./seek";
import { look } from "./sight";

const POLL_MS = 30;
/** A move that shows nothing new for this long was ignored, or has only restyled something. */
const IGNORED_MS = 300;
const LONGEST_TURN_MS = 1500;

let journeys = 0;

/** Returns the slide that is in view, counted from 1. */
export const shownSlide = (route: string): number | null => recognise(readRoute(route), look());

export const canTurnBack = (route: string): boolean => readRoute(route).turnsBack;

/** Returns the slide that holds an element, if each slide is an element of its own. */
export const slideOf = (route: string, element: Element): number | null =>
  slideHolding(readRoute(route), element);

/** Hides the buttons and hints that are in view, and returns a function that shows them again. */
export function hideNavigation(route: string): () => void {
  // An animation leaves the page's elements as they are, and the buttons can still be clicked.
  const animations = navigationIn(look(), readRoute(route)).map((element) =>
    element.animate({ filter: ["opacity(0)", "opacity(0)"] }, { fill: "both" }),
  );
  return () => animations.forEach((animation) => animation.cancel());
}

/** Takes one step forwards or back, which is a reveal or a slide. */
export function turnSlide(stored: string, direction: 1 | -1): void {
  const route = readRoute(stored);
  const at = recognise(route, look()) ?? 1;
  journeys++;
  follow(moveFrom(route, at, direction), direction, at);
}

function hurry(): void {
  for (const animation of document.getAnimations()) {
    const ends = animation.effect?.getComputedTiming().endTime !== Infinity;
    const isTimed = animation.timeline === document.timeline && animation.playbackRate !== 0;
    if (ends && isTimed && animation.playState === "running") animation.finish();
  }
}

/** Many decks ignore keys until a timer ends their transition, so such timers are run at once. */
function withoutDelays(act: () => void): void {
  const original = window.setTimeout;
  intercept(window, "setTimeout", (proceed, args) => {
    if (args[1] <= LONGEST_TURN_MS) args[1] = 0;
    return proceed();
  });
  try {
    act();
  } finally {
    Reflect.set(window, "setTimeout", original);
  }
}

/** Does something, and waits until what is in view has changed and come to rest. */
async function outcomeOf(act: () => void): Promise<void> {
  const read = () => {
    const sight = look();
    return { marks: [...marksIn(sight)].join(), place: JSON.stringify(sight.pieces[0]?.box) };
  };
  const before = read();
  withoutDelays(act);
  for (let waited = 0, last = before; waited < LONGEST_TURN_MS; waited += POLL_MS) {
    await pause(POLL_MS);
    hurry();
    const now = read();
    const isAtRest = now.marks === last.marks && now.place === last.place;
    if (isAtRest && (now.marks !== before.marks || waited >= IGNORED_MS)) break;
    last = now;
  }
}

/** Resolves to whether the slide was reached. A later call, or a step, ends an earlier one. */
export async function goToSlide(stored: string, slide: number): Promise<boolean> {
  const route = readRoute(stored);
  const wanted = Math.max(1, Math.min(slide, route.stops.length));
  const journey = ++journeys;
  // The deck may not have drawn its first slide yet.
  for (let waited = 0; !shownSlide(stored) && waited < LONGEST_TURN_MS; waited += POLL_MS)
    await pause(POLL_MS);
  const sight = look();
  if (recognise(route, sight, wanted) === wanted) return true;
  const dot = clickableDots(sight, route.stops.length)?.[wanted - 1];
  if (dot) await outcomeOf(() => click(dot));
  return seek(route, wanted, async (move, direction, from) => {
    if (journey !== journeys || move === "wait") return false;
    await outcomeOf(() => follow(move, direction, from));
    return true;
  });
}
