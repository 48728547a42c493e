//! What a chat window does.

use tauri::Window;
use tauri_plugin_dialog::DialogExt;
use tokio::sync::oneshot;
use vitrine_core::chat::{Chat, Transcript};
use vitrine_core::{ArtifactId, ChatId, MessageId, Result};

use super::Shell;
use crate::windows::{Content, Reason};

fn shown_chat(shell: &Shell<'_>, window: &Window) -> Option<ChatId> {
    if let Some(Content::Chat(chat)) = shell.windows.content(window.label()) { chat } else { None }
}

#[tauri::command]
pub async fn chats(shell: Shell<'_>) -> Result<Vec<Chat>> {
    shell.vitrine.store.chats().await
}

#[tauri::command]
pub async fn new_chat(shell: Shell<'_>, workspace: Option<String>) -> Result<Chat> {
    shell.vitrine.new_chat(workspace.as_deref()).await
}

#[tauri::command]
pub async fn pick_folder(window: Window) -> Option<String> {
    let (answer, answered) = oneshot::channel();
    window
        .dialog()
        .file()
        .set_parent(&window)
        .set_title("Choose a project folder")
        .pick_folder(|path| drop(answer.send(path)));
    answered.await.ok().flatten().map(|path| path.to_string())
}

#[tauri::command]
pub async fn open_chat(shell: Shell<'_>, window: Window, chat: ChatId) -> Result<Transcript> {
    let transcript = shell.chats.transcript(&chat).await?;
    shell.windows.show_chat(window.label(), chat);
    Ok(transcript)
}

#[tauri::command]
pub async fn send_message(shell: Shell<'_>, chat: ChatId, text: String) -> Result<()> {
    shell.chats.send(&chat, text).await
}

#[tauri::command]
pub fn stop_turn(shell: Shell<'_>, chat: ChatId) {
    shell.chats.stop(&chat);
}

#[tauri::command]
pub fn answer_permission(shell: Shell<'_>, message: MessageId, option: String) {
    shell.chats.answer(&message, &option);
}

#[tauri::command]
pub async fn save_composer(shell: Shell<'_>, chat: ChatId, text: String) -> Result<()> {
    shell.vitrine.store.save_composer(&chat, &text).await
}

#[tauri::command]
pub async fn open_artifact(
    shell: Shell<'_>,
    window: Window,
    artifact: ArtifactId,
    version: Option<u32>,
) -> Result<()> {
    shell.open_viewer(&artifact, version, shown_chat(&shell, &window).as_ref(), Reason::Asked).await
}

#[tauri::command]
pub async fn open_sample(shell: Shell<'_>, window: Window) -> Result<()> {
    shell.open_sample(shown_chat(&shell, &window).as_ref()).await
}
