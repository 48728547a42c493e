/** The time alone for today; otherwise with the day, and with the year if it is not this one. */
export function formatMoment(milliseconds: number): string {
  const then = new Date(milliseconds);
  const now = new Date();
  const format: Intl.DateTimeFormatOptions = { hour: "numeric", minute: "2-digit" };
  if (then.toDateString() !== now.toDateString()) {
    format.month = "short";
    format.day = "numeric";
  }
  if (then.getFullYear() !== now.getFullYear()) format.year = "numeric";
  return then.toLocaleString(undefined, format);
}
