import type { MermaidConfig } from "mermaid";
import type { Theme } from "../theme";
import themeCSS from "./overrides.css?raw";
import { mermaidPalette } from "./palette";

export function mermaidSettings(theme: Theme): MermaidConfig {
  const themeVariables = mermaidPalette(theme);
  return {
    startOnLoad: false,
    suppressErrorRendering: true,
    maxTextSize: 2 * 1024 * 1024,
    maxEdges: 2000,
    theme: "base",
    themeVariables,
    fontFamily: String(themeVariables.fontFamily),
    themeCSS,
    flowchart: { nodeSpacing: 40, rankSpacing: 44, padding: 12, wrappingWidth: 220 },
    sequence: { actorMargin: 32, height: 44, diagramMarginX: 8 },
    gantt: { useWidth: 860, fontSize: 13, sectionFontSize: 13, barHeight: 24, leftPadding: 110 },
  };
}
