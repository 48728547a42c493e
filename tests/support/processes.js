import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { buffer } from "node:stream/consumers";

/** A program's full path. Children get a PATH of their own, so it is looked up in this process's. */
export function locate(program) {
  const places = isAbsolute(program)
    ? [program]
    : process.env.PATH.split(delimiter).map((folder) => join(folder, program));
  const path = places.find((place) => existsSync(place));
  if (!path)
    throw new Error(`${program} is missing; ./dev test installs and builds what tests need`);
  return path;
}

/** Runs a program until it has exited and nothing holds its output open. */
export async function run(program, args, { input, ...options } = {}) {
  const child = spawn(locate(program), args.map(String), { timeout: 120_000, ...options });
  // A program may exit before it has read its input, which its status then reports.
  child.stdin.on("error", () => {}).end(input);
  const [bytes, errors, [status]] = await Promise.all([
    buffer(child.stdout),
    buffer(child.stderr),
    once(child, "close"),
  ]);
  return { status, bytes, stdout: bytes.toString(), stderr: errors.toString() };
}

/** The output of a program that must succeed. */
export async function output(program, args, options) {
  const { status, stdout, stderr } = await run(program, args, options);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} ended with ${status}: ${stderr}`);
  return stdout;
}

/** Signals a process, or with a negative id a group, unless it has gone already. */
export function signal(pid, name) {
  try {
    process.kill(pid, name);
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

function status(pid) {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
    const [program] = readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0");
    return { pid, ended: fields[0] === "Z", parent: Number(fields[1]), program };
  } catch (error) {
    if (error.code === "ENOENT" || error.code === "ESRCH") return { pid, ended: true };
    throw error;
  }
}

/** Whether a process still runs. One that only waits to be reaped does not. */
export const isRunning = (pid) => !status(pid).ended;

/** The running children of a process, each with its `pid` and `program`. */
export function childrenOf(parent) {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map((name) => status(Number(name)))
    .filter((child) => !child.ended && child.parent === parent);
}
