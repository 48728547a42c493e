import * as lucide from "lucide-react";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { iconPicker } from "./adapters/icon-picker";
import { iconList } from "./icons.js";

test("every icon that is picked by its name is drawn as the library's own", () => {
  const pick = iconPicker(iconList());
  const drawn = (icon) => renderToStaticMarkup(createElement(icon, { iconNode: [] }));
  const others = ["default", "icons", "createLucideIcon"];
  const names = Object.keys(lucide).filter((name) => !others.includes(name));
  expect(names.length).toBeGreaterThan(5000);
  expect(names.filter((name) => drawn(pick(name)) !== drawn(lucide[name]))).toEqual([]);
}, 60_000);
