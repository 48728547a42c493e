export function formatEnvironment(env: Record<string, string | undefined>): string {
  const line = (name: string, value = ""): string =>
    `${name}=${/[\n\r]|^["\s]|\s$/.test(value) ? JSON.stringify(value) : value}`;
  return Object.entries(env)
    .map(([name, value]) => line(name, value))
    .join("\n");
}

/** Reads `NAME=value` lines. A value in double quotes may hold escapes, as `\n`. */
export function parseEnvironment(text: string): Record<string, string> {
  const lines = text.split("\n").map((line) => line.trim());
  return Object.fromEntries(lines.filter(Boolean).map(parseLine));
}

function parseLine(line: string): [string, string] {
  const [, name, value = ""] = line.match(/^(?:export\s+)?([^\s=]+)\s*=\s*(.*)$/) ?? [];
  if (!name) throw new Error(`“${line}” is not of the form NAME=value`);
  try {
    return [name, value.startsWith('"') ? JSON.parse(value) : value];
  } catch {
    throw new Error(`The quotes around the value of ${name} do not match`);
  }
}
