import { describe, expect, test } from "vitest";
import { lineOf, logValue, valueLoggedBy, verdictOn } from "../support/verdicts.js";
import { useDesktop } from "../support/desktop.js";
import { Vitrine } from "../support/vitrine.js";

const vitrine = new Vitrine(useDesktop());

const LOG_TEXT = `React.useEffect(() => { ${logValue("document.body.innerText.trim()")} }, []);`;

test("a component is styled by the time it can measure itself", async () => {
  const source = `export default function App() {
    const box = React.useRef();
    React.useLayoutEffect(() => {
      ${logValue("[box.current.offsetHeight, getComputedStyle(box.current).backgroundColor]")}
    }, []);
    return <p ref={box} className="h-[123px] bg-card">Text</p>;
  }`;
  expect(await valueLoggedBy(vitrine, { "App.jsx": source })).toEqual([123, "rgb(255, 255, 255)"]);
});

test("a class that is built later is styled before the next paint, in the table or not", async () => {
  const source = `const paddingWith = (name) => new Promise((resolve) => {
      document.querySelector("p").className = name;
      requestAnimationFrame(() => resolve(getComputedStyle(document.querySelector("p")).paddingTop));
    });
    async function measure() {
      const values = [await paddingWith("p-" + 7), await paddingWith("p-" + "[theme(spacing.9)]")];
      ${logValue("values")}
    }
    export default function App() {
      React.useEffect(() => __vitrine.hold(measure()), []);
      return <p>Text</p>;
    }`;
  expect(await valueLoggedBy(vitrine, { "App.jsx": source })).toEqual(["28px", "36px"]);
});

test("named icons and components are those of the whole libraries", async () => {
  const files = {
    "App.jsx": `import { House, HomeIcon, Grid2x2 } from "lucide-react";
      import { Card } from "@/components/ui/card";
      import { Badge, Button } from "@/components/ui/button";
      import { Whole, WholeCard } from "./whole";
      export default function App() {
        React.useEffect(() => {
          const [one, other] = [...document.querySelectorAll("svg")].map((it) => it.outerHTML);
          ${logValue("[one === other, House === HomeIcon, Card === WholeCard, Grid2x2.displayName]")}
        }, []);
        return <Card><Button><Grid2x2 /></Button><Badge><Whole name="Grid2x2" /></Badge></Card>;
      }`,
    "whole.jsx": `import { icons } from "lucide-react";
      import * as parts from "@/components/ui/card";
      export const WholeCard = parts.Card;
      export const Whole = ({ name }) => React.createElement(icons[name]);`,
  };
  expect(await valueLoggedBy(vitrine, files)).toEqual([true, true, true, "Grid2x2"]);
});

test("a component that asks for its parent's height fills the window", async () => {
  const source = `export default function App() {
    React.useEffect(() => { ${logValue(`document.querySelector("p").offsetHeight === innerHeight`)} }, []);
    return <div className="h-full"><p className="h-full">Text</p></div>;
  }`;
  expect(await valueLoggedBy(vitrine, { "App.jsx": source })).toBe(true);
});

test.each([
  ["a memo", "export default React.memo(App);"],
  ["an element", "export default <App />;"],
  ["a class", "export default class extends React.Component { render() { return <App />; } }"],
  [
    "a module that mounts itself",
    `import { createRoot } from "react-dom/client";
    createRoot(document.getElementById("root")).render(<App />);`,
  ],
])("%s is shown", async (_, ending) => {
  const source = `function App() { ${LOG_TEXT} return <p>Shown</p>; }\n${ending}`;
  expect(await valueLoggedBy(vitrine, { "App.jsx": source })).toBe("Shown");
});

test("neighbours of every kind can be imported", async () => {
  const files = {
    "App.tsx": `import { Total } from "./parts/Total";
      import rows from "./rows.json";
      import "./look.css";
      export default function App() { ${LOG_TEXT} return <Total rows={rows} />; }`,
    "parts/Total.tsx": `import { sum } from "../sum";
      export const Total = ({ rows }: { rows: number[] }) => <p>Total {sum(rows)}</p>;`,
    "sum.ts": "export const sum = (rows: number[]) => rows.reduce((a, b) => a + b);",
    "rows.json": "[1, 2, 3]",
    "look.css": "p { text-transform: uppercase; }",
  };
  expect(await valueLoggedBy(vitrine, files)).toBe("TOTAL 6");
});

describe("a router", () => {
  const ROUTES = `[{ path: "/", element: <Go /> }, { path: "/next", element: <Next /> }]`;

  test.each([
    ["BrowserRouter", "<R.BrowserRouter><Screens /></R.BrowserRouter>"],
    ["HashRouter", "<R.HashRouter><Screens /></R.HashRouter>"],
    ["createBrowserRouter", `<R.RouterProvider router={R.createBrowserRouter(${ROUTES})} />`],
    ["none at all", "<Screens />"],
  ])("starts at / and navigates: %s", async (_, app) => {
    const source = `import * as R from "react-router-dom";
      const Go = () => <R.Navigate to="/next" />;
      function Next() { ${LOG_TEXT} return <R.Link to="/">At {R.useLocation().pathname}</R.Link>; }
      const Screens = () => R.useRoutes(${ROUTES});
      export default () => ${app};`;
    expect(await valueLoggedBy(vitrine, { "App.jsx": source })).toBe("At /next");
  });
});

describe("a fault is reported once, in words, on the author's line", () => {
  const component = (statement) => `import { useEffect, useState } from "react";
import * as icons from "lucide-react";

export default function App(): JSX.Element {
  ${statement}
  return <p>Text</p>;
}`;

  test.each([
    ["in a render", "const [first] = useState(null)[0].rows;", /null/],
    ["in an effect", `useEffect(() => { throw new Error("no rows"); }, []);`, /no rows/],
    ["an undefined component", "return <div><icons.Nothing /></div>;", /Element type is invalid/],
    ["an object as a child", "return <p><b>{{ a: 1 }}</b></p>;", /not valid.*keys \{a\}/],
    ["a component as a child", "return <p><b>{icons.Star}</b></p>;", /write <Name \/>/],
    ["an endless render", "useState(0)[1](Math.random());", /Too many re-renders/],
  ])("%s", async (_, statement, words) => {
    const source = component(statement);
    const { errors, warnings } = await verdictOn(vitrine, { "App.tsx": source });
    const line = lineOf(source, statement);
    expect(errors).toMatchObject([
      { kind: "runtime", message: expect.stringMatching(words), path: "App.tsx", line },
    ]);
    expect(warnings).toEqual([]);
  });

  test("in syntax", async () => {
    const { errors } = await verdictOn(vitrine, { "App.tsx": component("const = 1;") });
    expect(errors).toMatchObject([{ kind: "js-syntax", line: 5 }]);
  });

  test("in a Markdown fence around the code", async () => {
    const fenced = `\n\`\`\`jsx\nexport default () => <p>Hello</p>;\n\`\`\`\n`;
    const { errors } = await verdictOn(vitrine, { "App.jsx": fenced });
    expect(errors).toMatchObject([{ line: 2, message: expect.stringContaining("Markdown fence") }]);
  });

  test("in a neighbour", async () => {
    const { errors } = await verdictOn(vitrine, {
      "App.jsx": `import Part from "./Part";\nexport default () => <Part />;`,
      "Part.jsx": "export default function Part({ rows }) {\n\n  return <p>{rows.length}</p>;\n}",
    });
    expect(errors).toMatchObject([{ kind: "runtime", path: "Part.jsx", line: 3 }]);
  });

  test.each([
    ["a name that a library lacks", `import { Nothing } from "lucide-react";`, "Nothing"],
    ["a missing neighbour", `import Nothing from "./Nothing";`, "Nothing"],
    ["a package that cannot be had", `import Nothing from "no-such-gauge";`, "no-such-gauge"],
  ])("in importing %s", async (_, statement, name) => {
    const source = `// A gauge\n${statement}\nexport default () => <Nothing />;`;
    const { errors } = await verdictOn(vitrine, { "App.jsx": source });
    expect(errors).toMatchObject([{ message: expect.stringContaining(name), line: 2 }]);
  });
});

test.each([
  ["no default export", "export const App = () => <p>Text</p>;"],
  ["a default export that is no component", "export default { title: 'Text' };"],
])("a file with %s is told so", async (_, source) => {
  const { errors } = await verdictOn(vitrine, { "App.jsx": source });
  expect(errors).toMatchObject([{ message: expect.stringContaining("default export") }]);
});
