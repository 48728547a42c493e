// The wire formats of three model APIs. Each reads a request into `{role, text}` turns, and writes
// a reply through `thought`, `text`, `call` (with the arguments' first piece), `more` and `end`.

const wordsOf = (content) =>
  typeof content === "string" ? content : (content ?? []).map(({ text }) => text ?? "").join("");

const openai = {
  turns: ({ messages }) => messages.map(({ role, content }) => ({ role, text: wordsOf(content) })),
  writer(response) {
    let reason = "stop";
    const send = (delta, finish_reason = null) => {
      const choices = [{ index: 0, delta: { role: "assistant", ...delta }, finish_reason }];
      const chunk = { id: "r", object: "chat.completion.chunk", created: 0, model: "m", choices };
      response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    };
    return {
      thought: (reasoning_content) => send({ reasoning_content }),
      text: (content) => send({ content }),
      call(id, name, piece) {
        reason = "tool_calls";
        const call = { index: 0, id, type: "function", function: { name, arguments: piece } };
        send({ tool_calls: [call] });
      },
      more: (piece) => send({ tool_calls: [{ index: 0, function: { arguments: piece } }] }),
      end() {
        send({}, reason);
        response.end("data: [DONE]\n\n");
      },
    };
  },
};

const anthropic = {
  turns: ({ messages }) =>
    messages.flatMap(({ role, content }) =>
      (typeof content === "string" ? [{ text: content }] : content).map((block) =>
        block.type === "tool_result"
          ? { role: "tool", text: wordsOf(block.content) }
          : { role, text: block.text ?? "" },
      ),
    ),
  writer(response) {
    let [index, open] = [-1, null];
    const send = (type, fields) =>
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
    const close = () => open && send("content_block_stop", { index });
    const add = (block, delta) => {
      if (open !== block.type) {
        close();
        send("content_block_start", { index: ++index, content_block: block });
      }
      open = block.type;
      send("content_block_delta", { index, delta });
    };
    const json = (partial_json) => ({ type: "input_json_delta", partial_json });
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { id: "r", type: "message", role: "assistant", model: "m", content: [], usage };
    send("message_start", { message });
    return {
      thought: (thinking) =>
        add({ type: "thinking", thinking: "" }, { type: "thinking_delta", thinking }),
      text: (text) => add({ type: "text", text: "" }, { type: "text_delta", text }),
      call: (id, name, piece) => add({ type: "tool_use", id, name, input: {} }, json(piece)),
      more: (piece) => add({ type: "tool_use" }, json(piece)),
      end() {
        close();
        const stop_reason = open === "tool_use" ? "tool_use" : "end_turn";
        send("message_delta", { delta: { stop_reason }, usage });
        send("message_stop");
        response.end();
      },
    };
  },
};

const gemini = {
  turns: ({ contents }) =>
    contents.flatMap(({ role, parts }) =>
      parts.map(({ text = "", functionResponse }) =>
        functionResponse
          ? { role: "tool", text: JSON.stringify(functionResponse.response) }
          : { role, text },
      ),
    ),
  writer(response) {
    const send = (part, finishReason) => {
      const candidates = [{ content: { role: "model", parts: [part] }, finishReason }];
      response.write(`data: ${JSON.stringify({ candidates })}\n\n`);
    };
    return {
      thought: (text) => send({ text, thought: true }),
      text: (text) => send({ text }),
      call: (id, name, whole) => send({ functionCall: { id, name, args: JSON.parse(whole) } }),
      end() {
        send({ text: "" }, "STOP");
        response.end();
      },
    };
  },
};

/** The format that belongs to a request's path. */
export function dialectAt(path) {
  if (path.includes("/messages")) return anthropic;
  return /generateContent/i.test(path) ? gemini : openai;
}
