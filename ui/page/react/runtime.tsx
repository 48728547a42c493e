// Shows the default export of a page's entry module.
import React, { type ComponentType, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { bridge, holdUntilDone } from "../libraries/adapters/bridge";
import { ErrorBoundary, Failure } from "./ErrorBoundary";
import { providers } from "./providers";
import { prepareStyles } from "./styles";

const container = document.getElementById("root")!;
const entry = new URL(container.dataset.entry!, document.baseURI).href;

function show(content: ReactNode): void {
  const root = createRoot(container);
  flushSync(() => root.render(content));
}

function contentOf(exported: unknown): ReactNode {
  if (React.isValidElement(exported)) return exported;
  // `memo`, `forwardRef` and `lazy` return objects rather than functions.
  if (typeof exported === "function" || Object.hasOwn(Object(exported), "$$typeof")) {
    const Page = exported as ComponentType;
    return <Page />;
  }
  const fault =
    exported === undefined
      ? "The file has no default export"
      : `The file's default export is not a component (its type is ${typeof exported})`;
  throw new TypeError(`${fault}. Export one, as in: export default function App() { … }`);
}

/** Returns whether the module has called `createRoot` itself, as an app's main file does. */
function hasMountedItself(): boolean {
  return Object.keys(container).some((key) => key.startsWith("__reactContainer"));
}

async function start(): Promise<void> {
  Object.assign(window, { React });
  try {
    // Styles come first, so that effects measure the layout that the person will see.
    const [module] = await Promise.all([import(entry), prepareStyles(entry)]);
    if (hasMountedItself()) return;
    const content = providers.reduce<ReactNode>(
      (inner, Provider) => <Provider>{inner}</Provider>,
      <React.Suspense>{contentOf(module.default)}</React.Suspense>,
    );
    show(<ErrorBoundary>{content}</ErrorBoundary>);
  } catch (error) {
    (bridge?.fail ?? reportError)(error);
    show(<Failure error={error} />);
  }
}

holdUntilDone(start());
