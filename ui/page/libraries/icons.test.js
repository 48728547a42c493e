import * as lucide from "lucide-react";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { icon, Icon } from "./adapters/icon";
import { iconList } from "./icons.js";

test("every icon that is made from the list is drawn as the library's own", () => {
  const made = new Map([["Icon", Icon]]);
  for (const line of iconList().split("\n")) {
    const [names, shapes] = line.split("\t");
    for (const name of names.split(" ")) made.set(name, icon(...JSON.parse(shapes)));
  }
  const drawn = (icon) => renderToStaticMarkup(createElement(icon, { iconNode: [] }));
  const others = ["default", "icons", "createLucideIcon"];
  const names = Object.keys(lucide).filter((name) => !others.includes(name));
  expect(names.length).toBeGreaterThan(5000);
  expect(names.filter((name) => drawn(made.get(name)) !== drawn(lucide[name]))).toEqual([]);
}, 60_000);
