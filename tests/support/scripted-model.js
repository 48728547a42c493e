import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { dialectAt } from "./dialects/index.js";

/** A reply that streams `text`, after a `thought` if one is given, and ends the turn. */
export const says = (text, thought) => ({ text, thought });

/** A reply that streams `text` and then stays open, until `finish` or until the agent hangs up. */
export const begins = (text) => ({ text, stalls: true });

/** A reply that calls a tool. `input` may be its raw text, or a function of the model. */
export const calls = (tool, input) => ({ calls: [{ tool, input }] });

/** A call whose arguments stop short of the words `pause`, until `finish`. */
export const beginsCall = (tool, input, pause) => ({
  calls: [{ tool, input, pause }],
  stalls: true,
});

/** A reply that thinks, and then makes the calls of all `replies` at once. */
export const thinks = (thought, ...replies) => ({
  thought,
  calls: replies.flatMap((reply) => reply.calls),
});

/** An HTTP error in place of a reply. `more` may hold `headers`, and the error's `details`. */
export const refuses = (status, type, message, more) => ({
  refusal: { status, type, message, ...more },
});

/** A reply that streams `text`, and then reports the error of `refuses` inside the stream. */
export const failsAfter = (text, { refusal }) => ({ text, failure: refusal });

/** A reply that streams `text`, and is ended by the limit of "length" or by a "filter". */
export const endsBy = (ending, text) => ({ text, ending });

/** A reply that streams `text` and closes in good order, without the API's last event. */
export const trailsOff = (text) => ({ text, trailsOff: true });

/** No answer at all, not even headers. */
export const silence = { silent: true };

/** The models that the server lists. */
export const MODELS = ["quick-1", "thorough-2"];

/** Takes any request, in the API that its path belongs to. The strict ones are in `providers/`. */
const LENIENT = {
  base: "/v1",
  models: MODELS,
  dialect: dialectAt,
  keyIn: (headers) => headers["x-api-key"] ?? headers.authorization?.split(" ")[1],
  wrongKey: refuses(401, "authentication_error", "Incorrect API key provided").refusal,
  admit: ({ body }) => body,
  signature: (_, thought) => thought && "c2lnbmVk",
};

const words = (text) => text?.split(/(?<= )/) ?? [];

/** A model on loopback that streams the replies it was given, in order. */
export class ScriptedModel {
  /** The bodies that the agent has sent and the provider has taken, oldest first. */
  requests = [];
  /** Why the provider's rules refused requests, oldest first. Scripted errors are not among them. */
  refusals = [];
  /** The signatures that came with replies, oldest first. */
  signatures = [];
  /** When set, a request with any other key is refused. */
  key = null;
  /** When set, the script also answers requests with no tools, as a page's questions are. */
  answersPages = false;
  /** The path of the latest request. */
  path = "";
  #turns = [];
  #replies = [];
  #stalled = null;
  #calls = 0;
  #server = createServer(async (request, response) => {
    const { method, url: path, headers } = request;
    const body = method === "POST" ? await json(request).catch(() => null) : undefined;
    if (body === null) response.destroy();
    else this.#answer({ method, path, headers, body }, response);
  });

  static async start(provider = LENIENT) {
    const model = new ScriptedModel();
    model.provider = provider;
    await once(model.#server.listen(0, "127.0.0.1"), "listening");
    return model;
  }

  get url() {
    return `http://127.0.0.1:${this.#server.address().port}${this.provider.base}`;
  }

  /** Whether the agent is still listening to a reply made with `begins`. */
  get stalled() {
    return this.#stalled !== null;
  }

  /** What the agent's tools have answered in its latest conversation, oldest first. */
  get toolResults() {
    return this.#texts("tool");
  }

  /** What the person has said in the agent's latest conversation, oldest first. */
  get prompts() {
    return this.#texts("user");
  }

  /** Everything in the latest request, as text. */
  get context() {
    return JSON.stringify(this.requests.at(-1));
  }

  script(...replies) {
    this.#replies = replies;
  }

  /** Sends what the API sends to keep the stalled reply's connection alive. */
  ping() {
    this.#stalled.writer.ping();
  }

  /** Ends the stalled reply with `text`, or the stalled call with the rest of its arguments. */
  finish(text) {
    const { writer, rest } = this.#stalled;
    if (rest) writer.more(rest);
    else writer.text(text);
    writer.end();
  }

  /** Streams more of the stalled reply. */
  more(text) {
    this.#stalled.writer.text(text);
  }

  /** Drops the stalled reply's connection. */
  cut() {
    this.#stalled.response.destroy();
  }

  async stop() {
    this.#server.close();
    this.#server.closeAllConnections();
    await once(this.#server, "close");
  }

  #texts(role) {
    return this.#turns.filter((turn) => turn.role === role).map(({ text }) => text);
  }

  #answer(request, response) {
    const { provider } = this;
    const dialect = provider.dialect(request.path, request.body);
    const refuse = (refusal) =>
      respond(response, refusal.status, dialect.error(refusal), refusal.headers);
    if (this.key !== null && provider.keyIn(request.headers) !== this.key) {
      return refuse(provider.wrongKey);
    }
    let body;
    try {
      body = provider.admit(request);
    } catch (error) {
      this.refusals.push(error.message);
      // A request of a shape that the rules cannot even read is a bad one too.
      return refuse({ status: 400, type: "invalid_request", ...error, message: error.message });
    }
    if (!body) return respond(response, 200, dialect.listing(provider.models));

    this.path = request.path;
    // The agent also asks for a title for its session, with no tools. That is outside the script.
    const isScripted = body.tools?.length || this.answersPages;
    const reply = isScripted ? this.#next(dialect, body) : says("A session");
    if (reply.refusal) refuse(reply.refusal);
    else if (!reply.silent) this.#stream(reply, body, dialect.writer(response), response);
  }

  #stream(reply, body, writer, response) {
    writer.ping();
    if (this.provider.showsThoughts?.(body) ?? true) words(reply.thought).forEach(writer.thought);
    const signature = this.provider.signature?.(body, reply.thought);
    if (signature) {
      this.signatures.push(signature);
      writer.signature(signature);
    }
    words(reply.text).forEach(writer.text);
    const rest = reply.calls?.map((call) => this.#call(writer, call, body)).at(-1);
    if (reply.failure) return writer.fail(reply.failure);
    if (reply.trailsOff) return response.end();
    if (!reply.stalls) return writer.end(reply.ending);

    const stalled = (this.#stalled = { writer, response, rest });
    response.on("close", () => {
      if (this.#stalled === stalled) this.#stalled = null;
    });
  }

  /** Sends a call in two pieces as far as its pause, and gives what is left of its arguments. */
  #call(writer, { tool, input, pause }, body) {
    const value = typeof input === "function" ? input(this) : input;
    const text = typeof value === "string" ? value : JSON.stringify(value);
    const end = pause ? text.indexOf(pause) : text.length;
    const split = Math.min(4, end);
    const id = this.provider.omitsCallIds?.(body) ? undefined : `call_${++this.#calls}`;
    writer.call(id, tool, text.slice(0, split));
    writer.more(text.slice(split, end));
    return text.slice(end);
  }

  #next(dialect, body) {
    this.requests.push(body);
    this.#turns = dialect.turns(body);
    return this.#replies.shift() ?? says("The script has run out.");
  }
}

function respond(response, status, body, headers) {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify(body));
}

/** Settings that make the built-in agent the default, with `model` speaking `api`. */
export function builtInSettings(model, api = "openai", more = {}) {
  const models = { scripted: { api, base_url: model.url, model: MODELS[0], ...more } };
  return { default_agent: "scripted", models };
}
