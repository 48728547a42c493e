import typography from "@tailwindcss/typography";
import type { Config } from "tailwindcss";
import animate from "tailwindcss-animate";

export { default as css } from "./tokens.css?raw";

const token = (name: string) => `hsl(var(--${name}) / <alpha-value>)`;
const plain = (name: string) => [name, token(name)];
const paired = (name: string) => [
  name,
  { DEFAULT: token(name), foreground: token(`${name}-foreground`) },
];

const folded = { height: "0" };
const unfolded = { height: "var(--radix-accordion-content-height)" };

/**
 * Configures Tailwind with the colour names that shadcn/ui's users write; tokens.css has their
 * values.
 */
export const config: Partial<Config> = {
  darkMode: "class",
  plugins: [animate, typography],
  theme: {
    extend: {
      colors: Object.fromEntries([
        ...["background", "foreground", "border", "input", "ring"].map(plain),
        ...[1, 2, 3, 4, 5].map((series) => plain(`chart-${series}`)),
        ...["card", "popover", "primary", "secondary", "muted", "accent", "destructive"].map(
          paired,
        ),
      ]),
      borderColor: { DEFAULT: "hsl(var(--border))" },
      keyframes: {
        "accordion-down": { from: folded, to: unfolded },
        "accordion-up": { from: unfolded, to: folded },
      },
      animation: {
        "accordion-down": "accordion-down 160ms ease-out",
        "accordion-up": "accordion-up 160ms ease-out",
      },
    },
  },
};
