// Prints the slide in view just as it is on the screen.
import { styleOf } from "../bridge/stage/elements";
import { withPageShown } from "../bridge/stage/hide-page";
import { tintLinks, type Tint } from "../bridge/stage/links";
import { addSheet, onUndo, restyle } from "./edits";
import { printableGradients } from "../bridge/stage/paper/gradients";
import css from "./print.css?inline";
import { styleScopes } from "./shadow-roots";
import { look, type Sight } from "./sight";

/** This is 13⅓ inches, the width of a slide in PowerPoint. */
const USUAL_WIDTH = 1280;

/** These styles are for an element, or for one of its pseudo-elements. */
interface Override {
  element: Element;
  pseudo: string;
  styles: Array<[name: string, value: string]>;
}

/** Printing would start each animation again, so what it shows now is made into plain styles. */
function frozenAnimations(): Override[] {
  const effects = styleScopes().flatMap((scope) => scope.getAnimations().map((it) => it.effect));
  return effects.flatMap((effect) => {
    if (!(effect instanceof KeyframeEffect) || !effect.target) return [];
    const pseudo = effect.pseudoElement ?? "";
    const style = styleOf(effect.target, pseudo);
    const styles = [...new Set(effect.getKeyframes().flatMap(Object.keys))]
      .filter((key) => key !== "offset")
      .map((key) => key.replace(/[A-Z]/g, "-$&").toLowerCase())
      .map((name): [string, string] => [name, style.getPropertyValue(name)]);
    return [{ element: effect.target, pseudo, styles }];
  });
}

function mendedGradients({ elements }: Sight): Override[] {
  return [...elements.keys()].flatMap((element) =>
    ["", "::before", "::after"].flatMap((pseudo): Override[] => {
      const image = printableGradients(styleOf(element, pseudo).backgroundImage);
      return image ? [{ element, pseudo, styles: [["background-image", image]] }] : [];
    }),
  );
}

/** Filtered text is printed as a picture, even after an entrance has left its blur at nothing. */
const idleFilters = ({ elements }: Sight): Override[] =>
  [...elements.keys()]
    .filter((element) => styleOf(element).filter === "blur(0px)")
    .map((element) => ({ element, pseudo: "", styles: [["filter", "none"]] }));

function apply(overrides: Override[]): void {
  const sheets = new Map<Node, string>(styleScopes().map((scope) => [scope, css]));
  for (const [index, { element, pseudo, styles }] of overrides.entries()) {
    if (!pseudo) {
      restyle(element, Object.fromEntries(styles.filter(([, value]) => value)));
      continue;
    }
    const mark = `data-vitrine-printed-${index}`;
    element.toggleAttribute(mark, true);
    onUndo(() => element.removeAttribute(mark));
    const declarations = styles.map(([name, value]) => `${name}: ${value} !important;`).join("");
    const scope = element.getRootNode();
    sheets.set(scope, `${sheets.get(scope) ?? ""}[${mark}]${pseudo} { ${declarations} }`);
  }
  for (const [scope, rules] of sheets) addSheet(scope as Document | ShadowRoot, rules);
}

/** The tints of one slide's links must be gone before the next is printed. */
async function tintForOneSheet(): Promise<Tint[]> {
  const records: MutationRecord[] = [];
  const changes = new MutationObserver((made) => records.push(...made));
  const watched = { subtree: true, childList: true, attributeOldValue: true };
  for (const scope of styleScopes())
    changes.observe(scope, { ...watched, attributeFilter: ["style"] });
  const tints = await tintLinks();
  records.push(...changes.takeRecords());
  changes.disconnect();
  onUndo(() => {
    for (const { type, target, oldValue, addedNodes } of records.reverse()) {
      if (type === "attributes") (target as HTMLElement).style.cssText = oldValue ?? "";
      for (const node of addedNodes)
        if (node.nodeName === "VITRINE-TINT") (node as Element).remove();
    }
  });
  return tints;
}

/**
 * A sheet is a whole number of points, each 4/3 of a pixel, and what is left over would be a white
 * line. The engine shrinks the slide to the sheet's width, so a smaller sheet of its shape will do.
 */
function sheetSize(): { width: number; height: number } {
  const heightAt = (width: number) => (width * innerHeight) / innerWidth;
  const faultOf = (width: number) => (heightAt(width) % 4) + Math.abs(width - USUAL_WIDTH) / 1e5;
  let best = innerWidth - (innerWidth % 4);
  for (let width = best; width > innerWidth * 0.75; width -= 4)
    if (faultOf(width) < faultOf(best)) best = width;
  return { width: best, height: heightAt(best) - (heightAt(best) % 4) };
}

export async function printSlide() {
  const sight = withPageShown(look);
  withPageShown(() =>
    apply([...frozenAnimations(), ...mendedGradients(sight), ...idleFilters(sight)]),
  );
  const hasLinks = [...sight.elements.keys()].some((element) => element.matches("a[href]"));
  return { ...sheetSize(), tints: hasLinks ? await tintForOneSheet() : [] };
}
