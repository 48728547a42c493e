import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { dialectAt } from "./dialects.js";

/** A reply that streams `text`, after a `thought` if one is given, and ends the turn. */
export const says = (text, thought) => ({ text, thought });

/** A reply that streams `text` and then stays open, until `finish` or until the agent hangs up. */
export const begins = (text) => ({ text, stalls: true });

/** A reply that calls a tool. `input` may be its raw text, or a function of the model. */
export const calls = (tool, input) => ({ tool, input });

/** A call whose arguments stop short of the words `pause`, until `finish`. */
export const beginsCall = (tool, input, pause) => ({ tool, input, pause, stalls: true });

/** An HTTP error in place of a reply. */
export const refuses = (status, type, message) => ({
  status,
  error: { type, code: type, message },
});

/** The models that the server lists. */
export const MODELS = ["quick-1", "thorough-2"];

/** A model on loopback that streams the replies it was given, in order, in the API it is asked in. */
export class ScriptedModel {
  /** The bodies that the agent has sent, oldest first. */
  requests = [];
  /** When set, a request with any other key is refused. */
  key = null;
  /** The path of the latest request. */
  path = "";
  #turns = [];
  #replies = [];
  #stalled = null;
  #calls = 0;
  #server = createServer((request, response) => {
    const { authorization, "x-api-key": key = authorization?.split(" ")[1] } = request.headers;
    if (this.key !== null && key !== this.key) {
      const { status, error } = refuses(401, "authentication_error", "Incorrect API key provided");
      respond(response, status, { error });
    } else if (request.method === "GET") {
      respond(response, 200, { data: MODELS.map((id) => ({ id })) });
    } else {
      this.path = request.url;
      json(request).then(
        (body) => this.#answer(dialectAt(request.url), body, response),
        () => response.destroy(),
      );
    }
  });

  static async start() {
    const model = new ScriptedModel();
    await once(model.#server.listen(0, "127.0.0.1"), "listening");
    return model;
  }

  get url() {
    return `http://127.0.0.1:${this.#server.address().port}/v1`;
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

  /** Ends the stalled reply with `text`, or the stalled call with the rest of its arguments. */
  finish(text) {
    const { writer, rest } = this.#stalled;
    if (rest) writer.more(rest);
    else writer.text(text);
    writer.end();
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

  #answer(dialect, body, response) {
    // The agent also asks for a title for its session, with no tools. That is outside the script.
    const reply = body.tools?.length ? this.#next(dialect, body) : says("A session");
    if (reply.error) return respond(response, reply.status, { type: "error", error: reply.error });

    const writer = dialect.writer(response.writeHead(200, { "content-type": "text/event-stream" }));
    if (reply.thought) writer.thought(reply.thought);
    for (const word of reply.text?.split(/(?<= )/) ?? []) writer.text(word);
    const rest = reply.tool && this.#call(writer, reply);
    if (!reply.stalls) return writer.end();

    const stalled = (this.#stalled = { writer, response, rest });
    response.on("close", () => {
      if (this.#stalled === stalled) this.#stalled = null;
    });
  }

  /** Sends a call as far as its pause, and gives what is left of its arguments. */
  #call(writer, { tool, input, pause }) {
    const value = typeof input === "function" ? input(this) : input;
    const text = typeof value === "string" ? value : JSON.stringify(value);
    const end = pause ? text.indexOf(pause) : text.length;
    writer.call(`call_${++this.#calls}`, tool, text.slice(0, end));
    return text.slice(end);
  }

  #next(dialect, body) {
    this.requests.push(body);
    this.#turns = dialect.turns(body);
    return this.#replies.shift() ?? says("The script has run out.");
  }
}

function respond(response, status, body) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

/** Settings that make the built-in agent the default, with `model` speaking `api`. */
export function builtInSettings(model, api = "openai", more = {}) {
  const models = { scripted: { api, base_url: model.url, model: MODELS[0], ...more } };
  return { default_agent: "scripted", models };
}
