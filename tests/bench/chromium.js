import { output } from "../support/processes.js";
import { median, timed } from "./measuring.js";

const FLAGS = [
  ...["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"],
  ...["--disable-background-networking", "--disable-component-update", "--window-size=1280,800"],
  "--host-resolver-rules=MAP * ~NOTFOUND",
  ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
];

/**
 * For each page, the median time that headless Chromium takes to start and do what `flag` says.
 * Call it before Vitrine starts, whose work in the background would slow Chromium down.
 */
export async function chromiumTimes({ desktop, runs }, pages, flag) {
  const options = { env: { ...desktop.env, PATH: process.env.PATH }, cwd: desktop.folder };
  const time = ({ text }) => {
    const address = `file://${desktop.write("chromium.html", text)}`;
    return timed(() => output("chromium", [...FLAGS, flag, address], options));
  };
  const medians = [];
  for (const page of pages) {
    // Each run is a new process, so one warm-up serves all the pages.
    if (medians.length === 0) await time(page);
    const times = [];
    while (times.length < runs) times.push(await time(page));
    medians.push(median(times));
  }
  return medians;
}
