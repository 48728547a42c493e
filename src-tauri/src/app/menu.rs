//! The native menu. Each window has its own, and an item's id names that window.

use std::sync::Arc;

use tauri::menu::{Menu, MenuItem, SubmenuBuilder};
use tauri::{AppHandle, Wry};
use vitrine_core::export::Format;
use vitrine_core::view::{Signal, Step};

use crate::shell::Shell;
use crate::windows::Content;

pub fn for_window(app: &AppHandle, label: &str) -> tauri::Result<Menu<Wry>> {
    let item = |action: &str, text: &str, keys: &str| {
        MenuItem::with_id(
            app,
            format!("{label} {action}"),
            text,
            true,
            Some(keys).filter(|keys| !keys.is_empty()),
        )
    };
    let file = SubmenuBuilder::new(app, "&File")
        .item(&item("export-png", "Export as PNG…", "CmdOrCtrl+E")?)
        .item(&item("export-pdf", "Export as PDF…", "CmdOrCtrl+P")?)
        .separator()
        .item(&item("new-chat", "New Chat", "CmdOrCtrl+N")?)
        .separator()
        .item(&item("close", "Close Window", "CmdOrCtrl+W")?)
        .item(&item("quit", "Quit Vitrine", "CmdOrCtrl+Q")?)
        .build()?;
    let edit = SubmenuBuilder::new(app, "&Edit").cut().copy().paste().select_all().build()?;
    let mut view = SubmenuBuilder::new(app, "&View").item(&item("chat", "Chat", "CmdOrCtrl+1")?);
    if label.starts_with("viewer") {
        view = view
            .separator()
            .item(&item("previous", "Previous Version", "CmdOrCtrl+[")?)
            .item(&item("next", "Next Version", "CmdOrCtrl+]")?)
            .item(&item("follow", "Follow the Newest Version", "CmdOrCtrl+\\")?)
            .separator()
            .item(&item("reload", "Reload Page", "CmdOrCtrl+R")?);
    }
    Menu::with_items(app, &[&file, &edit, &view.build()?])
}

pub fn choose(shell: &Arc<Shell>, id: &str) {
    let Some((label, action)) = id.split_once(' ') else { return };
    let (window, action) = (label.to_owned(), action.to_owned());
    shell.attempt(Some(label), async move |shell| match action.as_str() {
        "export-png" => shell.export_shown(&window, Format::Png).await,
        "export-pdf" => shell.export_shown(&window, Format::Pdf).await,
        "chat" => shell.open_chat_window().await.map(drop),
        "new-chat" => {
            let chat = shell.open_chat_window().await?;
            shell.signal(&chat, Signal::NewChat);
            Ok(())
        }
        "close" => shell.close(&window).await,
        "quit" => {
            shell.lifetime.end();
            Ok(())
        }
        action => {
            let Some(Content::Viewer(seat)) = shell.windows.content(&window) else { return Ok(()) };
            let view = seat.view();
            let step = match action {
                "previous" if view.version > 1 => Step::Show(Some(view.version - 1)),
                "next" if (view.version as usize) < view.versions.len() => {
                    Step::Show(Some(view.version + 1))
                }
                "follow" => Step::Show(None),
                "reload" => Step::Reload,
                _ => Step::Stay,
            };
            shell.step(&window, &seat, step).await
        }
    });
}
