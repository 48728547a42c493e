import { expect } from "vitest";

const INTERNALS = /\n|panicked|os error|Caused by|\b(Err|Some)\(/;

expect.extend({
  /** One line, written for a person, that holds each of `causes`. */
  toBeSentenceNaming(text, ...causes) {
    const names = (cause) => (cause instanceof RegExp ? cause.test(text) : text.includes(cause));
    return {
      pass: typeof text === "string" && !INTERNALS.test(text) && causes.every(names),
      message: () => `expected one plain sentence naming ${causes.join(" and ")}, got: ${text}`,
    };
  },
});
