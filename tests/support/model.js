import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** A reply that streams `text` and ends the turn. */
export const says = (text) => ({ text });

/** A reply that streams `text` and then stays open, until `finish` or until the agent hangs up. */
export const begins = (text) => ({ text, stalls: true });

/** A reply that calls a tool. `input` may be a function of the tool results so far. */
export const calls = (tool, input) => ({ tool, input });

/** An OpenAI-compatible model on loopback that streams the replies it was given, in order. */
export class ScriptedModel {
  /** The message lists that the agent has sent, oldest first. */
  requests = [];
  #replies = [];
  #stalled = null;
  #calls = 0;
  #server = createServer((request, response) => {
    json(request).then(
      (body) => this.#answer(body, response),
      () => response.destroy(),
    );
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

  script(...replies) {
    this.#replies = replies;
  }

  /** Ends the stalled reply with `text`. */
  finish(text) {
    send(this.#stalled, { content: text });
    end(this.#stalled, "stop");
  }

  async stop() {
    this.#server.close();
    this.#server.closeAllConnections();
    await once(this.#server, "close");
  }

  #texts(role) {
    return (this.requests.at(-1) ?? [])
      .filter((message) => message.role === role)
      .map(({ content }) =>
        typeof content === "string" ? content : content.map((part) => part.text ?? "").join(""),
      );
  }

  #answer({ messages, tools }, response) {
    // The agent also asks for a title for its session, with no tools. That is outside the script.
    const reply = tools?.length ? this.#next(messages) : says("A session");
    response.writeHead(200, { "content-type": "text/event-stream" });

    if (reply.tool) {
      const input = typeof reply.input === "function" ? reply.input(this.toolResults) : reply.input;
      const call = { name: reply.tool, arguments: JSON.stringify(input) };
      const id = `call_${++this.#calls}`;
      send(response, { tool_calls: [{ index: 0, id, type: "function", function: call }] });
      end(response, "tool_calls");
      return;
    }

    for (const word of reply.text.split(/(?<= )/)) send(response, { content: word });
    if (reply.stalls) {
      this.#stalled = response;
      response.on("close", () => {
        if (this.#stalled === response) this.#stalled = null;
      });
    } else {
      end(response, "stop");
    }
  }

  #next(messages) {
    this.requests.push(messages);
    return this.#replies.shift() ?? says("The script has run out.");
  }
}

function send(response, delta, reason = null) {
  const choices = [{ index: 0, delta: { role: "assistant", ...delta }, finish_reason: reason }];
  const chunk = { id: "reply", object: "chat.completion.chunk", created: 0, model: "m", choices };
  response.write(`data: ${JSON.stringify(chunk)}\n\n`);
}

function end(response, reason) {
  send(response, {}, reason);
  response.end("data: [DONE]\n\n");
}
