//! The built-in agent, for people who have an API key or a local model server and no agent.

mod context;
mod files;
mod provider;
mod servers;

use std::path::PathBuf;

use futures::StreamExt;
use genai::chat::{
    ChatMessage, ChatOptions, ChatRequest, ChatStreamEvent, ContentPart, MessageContent,
    StopReason, Tool, ToolCall, ToolResponse,
};
use serde_json::{Value, json};
use tokio::sync::Mutex;
use vitrine_core::api::Origin;
use vitrine_core::chat::{Body, ToolStatus};
use vitrine_core::client::Client;
use vitrine_core::config::{Api, Model};
use vitrine_core::home::workspace_of;

pub use provider::{save_model, try_model};

use crate::conversation::{Conversation, Prompt, Trouble};
use crate::preview::Preview;
use crate::relay;
use crate::scribe::{shortened, shown_input};
use crate::tools::{self, Reply, Tools};
use context::Context;
use servers::Server;

/// How many times in one turn the model may call tools.
const STEPS: usize = 40;
/// The name that its context is stored under, whichever model it runs.
const SESSION: &str = "vitrine:built-in";

pub(crate) struct BuiltIn {
    model: Model,
    client: genai::Client,
    tools: Tools,
    servers: Vec<Server>,
    context: Mutex<Context>,
}

fn picture(png: String) -> ContentPart {
    ContentPart::from_binary_base64("image/png", png, None)
}

impl BuiltIn {
    pub async fn start(
        conversation: &Conversation,
        model: &Model,
        folder: PathBuf,
    ) -> Result<Self, Trouble> {
        let vitrine = &conversation.vitrine;
        let mut servers = Vec::new();
        for (name, command) in &vitrine.config().mcp_servers {
            match Server::start(&conversation.means.roster, name, command, &folder).await {
                Ok(server) => servers.push(server),
                Err(cause) => {
                    conversation
                        .scribe
                        .say(Body::notice(format!("The MCP server {name} did not start: {cause}.")))
                        .await
                }
            }
        }
        let stored = vitrine
            .store
            .agent_session(&conversation.id, SESSION)
            .await?
            .and_then(|json| serde_json::from_str(&json).ok());
        if stored.is_none() {
            conversation.recap().await?;
        }
        let workspace = Some(workspace_of(&folder).to_string_lossy().into_owned());
        let origin = Origin { chat: Some(conversation.id.clone()), workspace, ..Origin::default() };
        let tools = Tools { client: Client::new(vitrine.home.clone()), origin, folder };
        Ok(Self {
            model: model.clone(),
            client: provider::client()?,
            tools,
            servers,
            context: Mutex::new(stored.unwrap_or_default()),
        })
    }

    pub async fn turn(&self, conversation: &Conversation, prompt: Prompt) -> Result<(), Trouble> {
        let mut context = self.context.lock().await;
        let is_there = |message: &ChatMessage| {
            message.content.first_text().is_some_and(|text| prompt.text.starts_with(text))
        };
        if !(prompt.again && context.0.iter().any(is_there)) {
            let mut parts = Vec::from_iter(
                Some(prompt.text).filter(|text| !text.is_empty()).map(ContentPart::from_text),
            );
            for file in &prompt.attachments {
                parts.extend(tokio::task::block_in_place(|| files::parts(file))?);
            }
            parts.extend(prompt.pictures.into_iter().map(picture));
            context.0.push(ChatMessage::user(MessageContent::from_parts(parts)));
        }
        let outcome = tokio::select! {
            outcome = self.work(conversation, &mut context) => outcome,
            () = conversation.stopped() => Ok(()),
        };
        self.remember(conversation, &context).await?;
        outcome
    }

    async fn remember(
        &self,
        conversation: &Conversation,
        context: &Context,
    ) -> Result<(), Trouble> {
        Ok(conversation
            .vitrine
            .store
            .save_agent_session(&conversation.id, SESSION, &json!(context).to_string())
            .await?)
    }

    /// The context gains a step only when the step is whole, so that it can be sent again at any time.
    async fn work(
        &self,
        conversation: &Conversation,
        context: &mut Context,
    ) -> Result<(), Trouble> {
        for _ in 0..STEPS {
            context.prune();
            self.remember(conversation, context).await?;
            let content = self.ask(conversation, context).await?;
            let calls: Vec<ToolCall> = content.tool_calls().into_iter().cloned().collect();
            let (mut responses, mut pictures) = (Vec::new(), Vec::new());
            for call in &calls {
                let reply = self.run(conversation, call).await;
                responses.push(ChatMessage::from(ToolResponse::new(&call.call_id, reply.text)));
                pictures.extend(reply.pictures.into_iter().map(picture));
            }
            context.0.extend((!content.is_empty()).then(|| ChatMessage::assistant(content)));
            context.0.extend(responses);
            // A tool's result is text alone.
            context.0.extend(
                (!pictures.is_empty())
                    .then(|| ChatMessage::user(MessageContent::from_parts(pictures))),
            );
            if calls.is_empty() {
                return Ok(());
            }
        }
        Err(Trouble::new(
            format!("The model has called tools {STEPS} times in this turn; Retry lets it go on."),
            "",
        ))
    }

    fn offered(&self) -> Vec<Tool> {
        let own = tools::definitions().into_iter().filter(|tool| tool.name != tools::WAIT);
        let own = own.map(|tool| {
            Tool::new(tool.name)
                .with_description(tool.description)
                .with_schema(tool.schema)
                .with_eager_input_streaming(true)
        });
        own.chain(
            self.servers.iter().flat_map(|server| &server.tools).map(|(tool, _)| tool.clone()),
        )
        .collect()
    }

    /// Streams one reply of the model's into the transcript.
    async fn ask(
        &self,
        conversation: &Conversation,
        context: &mut Context,
    ) -> Result<MessageContent, Trouble> {
        let system =
            format!("You are the assistant in Vitrine, a desktop app.\n\n{}", tools::INSTRUCTIONS);
        let request =
            ChatRequest::new(context.0.clone()).with_system(system).with_tools(self.offered());
        let options =
            ChatOptions::default().with_capture_content(true).with_capture_tool_calls(true);
        // Anthropic's API wants a limit, and a page is long.
        let options = if self.model.api == Api::Anthropic {
            options.with_max_tokens(32_000)
        } else {
            options
        };
        let mut failed = |error: genai::Error| {
            let (trouble, is_full) = provider::explain(&self.model, &error);
            if is_full {
                context.halve();
            }
            trouble
        };
        let target = provider::target(&self.model).await?;
        let mut stream = self
            .client
            .exec_chat_stream(target, request, Some(&options))
            .await
            .map_err(&mut failed)?
            .stream;
        while let Some(event) = stream.next().await {
            match event.map_err(&mut failed)? {
                ChatStreamEvent::Chunk(chunk) => {
                    conversation.scribe.stream(false, &chunk.content).await
                }
                ChatStreamEvent::ReasoningChunk(chunk) => {
                    conversation.scribe.stream(true, &chunk.content).await
                }
                ChatStreamEvent::ToolCallChunk(chunk) => {
                    let ToolCall { call_id, fn_name, fn_arguments, .. } = chunk.tool_call;
                    conversation.scribe.row(&call_id, Body::tool(&fn_name), |_| {}).await;
                    if let Value::String(so_far) = fn_arguments
                        && Preview::shows(&fn_name)
                    {
                        conversation.preview.set(Some(so_far));
                    }
                }
                ChatStreamEvent::End(end) => {
                    let mut parts = end.captured_content.unwrap_or_default().into_parts();
                    // Some servers write nothing at all for a call that has no arguments.
                    for part in &mut parts {
                        if let ContentPart::ToolCall(call) = part
                            && call.fn_arguments == ""
                        {
                            call.fn_arguments = json!({});
                        }
                    }
                    let content = MessageContent::from_parts(parts);
                    let cut = matches!(end.captured_stop_reason, Some(StopReason::MaxTokens(_)));
                    if let Some(call) =
                        content.tool_calls().into_iter().find(|call| !call.fn_arguments.is_object())
                    {
                        let cause = if cut {
                            "reached its limit of length in"
                        } else {
                            "wrote arguments that are not JSON for"
                        };
                        return Err(Trouble::new(
                            format!("The model {cause} a call of {}.", call.fn_name),
                            shown_input(&call.fn_arguments),
                        ));
                    }
                    if cut {
                        conversation
                            .scribe
                            .say(Body::notice("The reply reached the model's limit of length."))
                            .await;
                    }
                    return Ok(content);
                }
                _ => {}
            }
        }
        Err(Trouble::new(format!("The reply from {} was cut off.", self.model.address()), ""))
    }

    async fn run(&self, conversation: &Conversation, call: &ToolCall) -> Reply {
        let ToolCall { call_id, fn_name, fn_arguments, .. } = call;
        let show = async |new_status, new_output: String| {
            let change = |body: &mut Body| {
                if let Body::Tool { status, input, output, .. } = body {
                    (*status, *input, *output) =
                        (new_status, shown_input(fn_arguments), new_output);
                }
            };
            conversation.scribe.row(call_id, Body::tool(fn_name), change).await;
        };
        show(ToolStatus::Running, String::new()).await;
        let foreign = self.servers.iter().find_map(|server| {
            Some((
                server,
                server.tools.iter().find(|(tool, _)| tool.name.to_string() == *fn_name)?.1.clone(),
            ))
        });
        let reply = match foreign {
            Some((server, name)) => {
                let reply = server.call(&name, fn_arguments).await;
                let is_page = name == "render_html"
                    && !reply.failed
                    && !reply.text.replace(' ', "").contains("\"ok\":false");
                let faults = if is_page {
                    relay::render_html(conversation, fn_arguments)
                        .await
                        .unwrap_or_else(|error| vec![error.to_string()])
                } else {
                    Vec::new()
                };
                if faults.is_empty() {
                    reply
                } else {
                    Reply::failure(json!({ "ok": false, "errors": faults }).to_string())
                }
            }
            None => {
                let (tools, name, arguments) =
                    (self.tools.clone(), fn_name.clone(), fn_arguments.clone());
                let called =
                    tokio::task::spawn_blocking(move || tools.call(&name, arguments, &|| true))
                        .await;
                called.unwrap_or_else(|error| Reply::failure(error.to_string()))
            }
        };
        conversation.preview.set(None);
        show(
            if reply.failed { ToolStatus::Failed } else { ToolStatus::Done },
            shortened(&reply.text),
        )
        .await;
        reply
    }
}
