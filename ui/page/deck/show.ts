// Brings one slide of a driven deck into view, finished and without its navigation.
import { boxOf, styleOf } from "../bridge/stage/elements";
import { hidePage, showPage } from "../bridge/stage/hide-page";
import { advance } from "../bridge/stage/progress";
import { viewport } from "./boxes";
import { lookClosely } from "./change";
import { restFarSlides, wakeSlidesInView } from "./dormant";
import { addSheet, hide, restyle, undoEdits } from "./edits";
import { fillViewport } from "./fill";
import { frameToFill } from "./frame";
import { follow } from "./moves";
import { navigationIn, navigationOutside } from "./navigation";
import { notesOf, visibleNotes } from "./notes";
import { cutsIn, describeCuts } from "./overflow";
import { ignorePrintStyles, unprintedIn } from "./print-styles";
import { marksIn, readRoute, recognise, type Route } from "./route";
import { seek, type Step } from "./seek";
import { styleScopes } from "./shadow-roots";
import { look, type Sight } from "./sight";
import { findStack } from "./stack";
import css from "./still.css?inline";
import { begin, FINISH_MS, holdAutoplay, holdOnlyLongTimers, letPass } from "./time";
import { tryMove } from "./walk";

const TURN_MS = 1600;
const REST_MS = 250;
/** A deck that may advance by itself gets no more time than it had when it was surveyed. */
const TIMED_FINISH_MS = 600;

let begun: Promise<void> | undefined;
let finished: number | undefined;

const step: Step = async (move, direction, from) => {
  advance();
  restFarSlides();
  if (move === "wait") await tryMove(move, direction, from, lookClosely());
  else if (follow(move, direction, from)) await letPass(TURN_MS);
  wakeSlidesInView();
  return true;
};

/** A number that is still counting up would be exported wrong. */
async function untilAtRest(): Promise<void> {
  const words = () => [...marksIn(look())].join();
  for (let waited = 0, before = ""; waited < FINISH_MS && before !== (before = words());) {
    await letPass(REST_MS);
    waited += REST_MS;
  }
}

async function reach(route: Route, slide: number): Promise<void> {
  const isThere = () => recognise(route, look(), slide) === slide;
  const fail = () => new Error(`slide ${slide} could not be reached`);
  holdAutoplay();
  if (!(await seek(route, slide, step))) throw fail();
  for (const move of finished === slide ? [] : route.stops[slide - 1]!.reveals) {
    await step(move, 1, slide);
    if (isThere()) continue;
    // The slide was finished already, as it is when a deck remembers where it was left.
    if (!(await seek(route, slide, step))) throw fail();
    break;
  }
  if (!route.isTimed) holdOnlyLongTimers();
  await letPass(route.isTimed ? TIMED_FINISH_MS : FINISH_MS - TURN_MS);
  await untilAtRest();
  if (!isThere()) throw fail();
  finished = slide;
}

/** A bar along an edge gives its room to the slide. Returns whether there was one. */
function removeExtras(sight: Sight, route: Route): boolean {
  let hasMadeRoom = false;
  const mayMove = !findStack();
  for (const element of [
    ...navigationIn(sight, route),
    ...visibleNotes(sight),
    ...unprintedIn(sight),
  ]) {
    const { width, top, bottom } = boxOf(element);
    const isBar = width > innerWidth - 2 && (top < 1 || bottom > innerHeight - 1);
    const takesRoom = isBar && /static|relative/.test(styleOf(element).position);
    if (takesRoom && mayMove) restyle(element, { display: "none" });
    else hide(element);
    hasMadeRoom ||= takesRoom && mayMove;
  }
  // What lies under the slide would still be in a PDF's text.
  sight.covered.forEach(hide);
  return hasMadeRoom;
}

async function dress(route: Route): Promise<void> {
  const sight = look();
  ignorePrintStyles();
  for (const scope of styleScopes()) addSheet(scope, css);
  // A chart redraws when it is given more room.
  if (removeExtras(sight, route)) await letPass(REST_MS);
  const landmark = findStack()?.slides.find((slide) => sight.panels.includes(slide));
  fillViewport(landmark, frameToFill(look(), route.frameDepth));
}

export async function showSlide(slide: number, stored: string) {
  const route = readRoute(stored);
  if (!route.stops[slide - 1]) throw new Error(`the deck has no slide ${slide}`);
  undoEdits();
  // Nothing is painted until the slide is captured.
  hidePage();
  await (begun ??= begin());
  await reach(route, slide);
  const notes = await notesOf(slide, route.stops.length);
  showPage();
  await dress(route);
  const sight = look();
  const navigation = navigationOutside(sight);
  const cuts = cutsIn(sight, viewport(), (piece) => !navigation.includes(piece));
  hidePage();
  return { notes, warnings: cuts.length > 0 ? [describeCuts(slide, cuts)] : [] };
}
