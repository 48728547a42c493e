//! The review panel.

use tauri::Window;
use vitrine_core::review::{Amendment, Anchor, CommentPictures, Purpose};
use vitrine_core::view::Step;
use vitrine_core::{CommentId, Result};

use super::{Shell, view_of};

async fn amend(
    shell: Shell<'_>,
    window: Window,
    seat: &str,
    comment: &CommentId,
    amendment: Amendment,
) -> Result<()> {
    shell.vitrine.amend_comment(&view_of(&shell, &window, seat)?.artifact, comment, amendment).await
}

#[tauri::command]
pub async fn add_comment(
    shell: Shell<'_>,
    window: Window,
    seat: String,
    intent: Purpose,
    text: String,
    anchor: Anchor,
    version: u32,
) -> Result<CommentId> {
    let view = view_of(&shell, &window, &seat)?;
    shell.vitrine.add_comment(&view.artifact, version, intent, &text, &anchor).await
}

#[tauri::command]
pub async fn edit_comment(
    shell: Shell<'_>,
    window: Window,
    seat: String,
    comment: CommentId,
    intent: Purpose,
    text: String,
    updated_at: i64,
) -> Result<()> {
    amend(shell, window, &seat, &comment, Amendment::Reword { intent, text, seen: updated_at })
        .await
}

#[tauri::command]
pub async fn delete_comment(
    shell: Shell<'_>,
    window: Window,
    seat: String,
    comment: CommentId,
) -> Result<()> {
    amend(shell, window, &seat, &comment, Amendment::Delete).await
}

#[tauri::command]
pub async fn resolve_comment(
    shell: Shell<'_>,
    window: Window,
    seat: String,
    comment: CommentId,
    resolved: bool,
) -> Result<()> {
    amend(shell, window, &seat, &comment, Amendment::Resolve(resolved)).await
}

#[tauri::command]
pub async fn save_review_composer(
    shell: Shell<'_>,
    window: Window,
    seat: String,
    text: String,
) -> Result<()> {
    let seat = shell.windows.seat(window.label(), &seat)?;
    shell.vitrine.store.save_review_composer(&seat.artifact, seat.pin(), &text).await?;
    // The window knows what it typed, but must get it back if its process is ended.
    shell.step(window.label(), &seat, Step::Stay).await
}

#[tauri::command]
pub async fn send_review(
    shell: Shell<'_>,
    window: Window,
    seat: String,
    stale: Vec<CommentId>,
) -> Result<()> {
    shell.vitrine.send_review(&view_of(&shell, &window, &seat)?.artifact, &stale).await
}

#[tauri::command]
pub async fn review_text(
    shell: Shell<'_>,
    window: Window,
    seat: String,
    stale: Vec<CommentId>,
) -> Result<String> {
    shell.vitrine.review_text(&view_of(&shell, &window, &seat)?.artifact, &stale).await
}

#[tauri::command]
pub async fn comment_pictures(
    shell: Shell<'_>,
    window: Window,
    seat: String,
    comment: CommentId,
) -> Result<CommentPictures> {
    let view = view_of(&shell, &window, &seat)?;
    shell.vitrine.comment_pictures(&view.artifact, &comment, view.version).await
}
