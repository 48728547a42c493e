//! What the model is sent. Superseded page sources leave it, so that a long chat can go on.

use std::collections::{HashMap, HashSet};

use genai::chat::{ChatMessage, ChatRole, ContentPart, MessageContent, ToolCall};
use serde::{Deserialize, Serialize};

use crate::preview::Preview;

const SUPERSEDED: &str =
    "[left out: a later version replaced this; inspect_artifact has the source]";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Context(pub Vec<ChatMessage>);

fn is_page(call: &ToolCall) -> bool {
    Preview::shows(&call.fn_name) && call.fn_arguments["action"] != "answer"
}

/// The artifact that a tool's answer names.
fn id_in(answer: &str) -> Option<String> {
    let (_, rest) = answer.split_once("id ").or_else(|| answer.split_once("\"id\":\""))?;
    Some(rest.chars().take_while(char::is_ascii_alphanumeric).collect())
}

impl Context {
    fn edit_parts(&mut self, mut edit: impl FnMut(usize, &mut ContentPart)) {
        for (index, message) in self.0.iter_mut().enumerate().rev() {
            let mut parts = std::mem::take(&mut message.content).into_parts();
            parts.iter_mut().rev().for_each(|part| edit(index, part));
            message.content = MessageContent::from_parts(parts);
        }
    }

    /// Keeps one source for each page, the newest, and the pictures of the last two messages that have any.
    pub fn prune(&mut self) {
        let (mut answers, mut rewritten, mut pictured, mut stale_reads) =
            (HashMap::new(), HashSet::new(), HashSet::new(), HashSet::new());
        self.edit_parts(|index, part| match part {
            ContentPart::ToolResponse(response) => {
                drop(answers.insert(response.call_id.clone(), id_in(&response.content)))
            }
            ContentPart::ToolCall(call)
                if is_page(call) || call.fn_arguments["what"] == "source" =>
            {
                let arguments = &call.fn_arguments;
                let names = [
                    answers.remove(&call.call_id).flatten().filter(|_| is_page(call)),
                    arguments["id"].as_str().map(str::to_owned),
                    arguments["title"].as_str().map(str::to_lowercase),
                ];
                let names: Vec<_> = names.into_iter().flatten().collect();
                let superseded = names.iter().any(|name| rewritten.contains(name));
                if superseded && !is_page(call) {
                    stale_reads.insert(call.call_id.clone());
                }
                for field in ["content", "html"] {
                    match call.fn_arguments.get_mut(field) {
                        Some(source) if superseded => *source = SUPERSEDED.into(),
                        Some(_) => rewritten.extend(names.clone()),
                        None => {}
                    }
                }
            }
            ContentPart::Binary(_) if pictured.len() >= 2 && !pictured.contains(&index) => {
                *part = ContentPart::from_text("[an earlier picture]")
            }
            ContentPart::Binary(_) => drop(pictured.insert(index)),
            _ => {}
        });
        self.edit_parts(|_, part| {
            if let ContentPart::ToolResponse(response) = part
                && stale_reads.contains(&response.call_id)
            {
                response.content = SUPERSEDED.to_owned();
            }
        });
    }

    /// Drops the older half of the turns. A turn starts where the person speaks after the model.
    pub fn halve(&mut self) {
        let starts: Vec<_> = (1..self.0.len())
            .filter(|at| {
                self.0[*at].role == ChatRole::User && self.0[at - 1].role != ChatRole::Tool
            })
            .collect();
        if let Some(start) = starts.get(starts.len() / 2) {
            self.0.drain(..*start);
        }
    }
}
