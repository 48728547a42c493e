//! The native menu. Each window has its own, and an item's id names that window.

use std::sync::Arc;

use tauri::menu::{CheckMenuItem, Menu, MenuItem, SubmenuBuilder};
use tauri::{AppHandle, WebviewWindow, Wry};
use vitrine_core::Result;
use vitrine_core::export::Format;
use vitrine_core::view::{Signal, Step};

use crate::platform;
use crate::shell::Shell;
use crate::windows::Role;

/// An action, its text and its shortcut.
type Item = (&'static str, &'static str, &'static str);

const LINE: Item = ("", "", "");
const ON_TOP: Item = ("on-top", "Always on Top", "");

const FILE: &[Item] = &[
    ("export-png", "Export as PNG…", "CmdOrCtrl+E"),
    ("export-pdf", "Export as PDF…", "CmdOrCtrl+P"),
    ("export-html", "Export as HTML…", ""),
    ("export-zip", "Export Sources as Zip…", ""),
    LINE,
    ("new-chat", "New Chat", "CmdOrCtrl+N"),
    ("open", "Open…", "CmdOrCtrl+O"),
    ("open-folder", "Open Folder…", "CmdOrCtrl+Shift+O"),
    LINE,
    ("import", "Import…", ""),
    ("import-folder", "Import Folder…", ""),
    ("backup", "Back Up…", ""),
    LINE,
    ("settings", "Settings", "CmdOrCtrl+,"),
    LINE,
    ("close", "Close Window", "CmdOrCtrl+W"),
    ("quit", "Quit Vitrine", "CmdOrCtrl+Q"),
];

/// Except on macOS, the webview takes the editing keys itself.
const EDIT: &[Item] = &[
    ("edit-Undo", "Undo", "Cmd+Z"),
    ("edit-Redo", "Redo", "Cmd+Shift+Z"),
    LINE,
    ("edit-Cut", "Cut", "Cmd+X"),
    ("edit-Copy", "Copy", "Cmd+C"),
    ("edit-Paste", "Paste", "Cmd+V"),
    ("edit-SelectAll", "Select All", "Cmd+A"),
    LINE,
    ("find", "Find", "CmdOrCtrl+F"),
];

const PAGE: &[Item] = &[
    ("previous", "Previous Version", "CmdOrCtrl+["),
    ("next", "Next Version", "CmdOrCtrl+]"),
    ("follow", "Follow the Newest Version", "CmdOrCtrl+\\"),
    ("reload", "Reload", "CmdOrCtrl+R"),
    LINE,
    ("review", "Review", "CmdOrCtrl+Shift+R"),
    ("changes", "Changes", "CmdOrCtrl+D"),
    ("source", "Source", "CmdOrCtrl+U"),
    LINE,
    ("zoom-in", "Zoom In", "CmdOrCtrl+="),
    ("zoom-out", "Zoom Out", "CmdOrCtrl+-"),
    ("zoom-reset", "Actual Size", "CmdOrCtrl+0"),
    LINE,
    ("width-phone", "Phone Width", ""),
    ("width-tablet", "Tablet Width", ""),
    ("width-full", "Full Width", ""),
    LINE,
    ON_TOP,
];

const SHARE: &[Item] = &[
    ("share", "Share…", "CmdOrCtrl+Shift+S"),
    LINE,
    ("copy-picture", "Copy as a Picture", "CmdOrCtrl+Shift+C"),
    ("copy-html", "Copy the HTML", ""),
    ("copy-source", "Copy the Source", ""),
    LINE,
    ("open-in-browser", "Open in the Browser", ""),
];

const GO: &[Item] = &[
    ("palette", "Command Palette…", "CmdOrCtrl+K"),
    ("chat", "Chat", "CmdOrCtrl+1"),
    ("gallery", "Gallery", "CmdOrCtrl+G"),
];
const CHAT: &[Item] = &[("chat-window", "Open in a New Window", "CmdOrCtrl+Shift+N")];

pub fn for_window(app: &AppHandle, label: &str, role: Role) -> tauri::Result<Menu<Wry>> {
    let own = match role {
        Role::Viewer => vec![("&View", PAGE), ("&Share", SHARE)],
        Role::Chat => vec![("&Chat", CHAT)],
        Role::Gallery | Role::Settings => Vec::new(),
    };
    let menu = Menu::new(app)?;
    if cfg!(target_os = "macos") {
        let own =
            SubmenuBuilder::new(app, "Vitrine").about(None).separator().services().separator();
        menu.append(&own.hide().hide_others().show_all().build()?)?;
    }
    for (title, items) in
        [("&File", FILE), ("&Edit", EDIT)].into_iter().chain(own).chain([("&Go", GO)])
    {
        let mut submenu = SubmenuBuilder::new(app, title);
        for item @ (action, text, keys) in items {
            let is_webviews = action.starts_with("edit-") && !cfg!(target_os = "macos");
            let keys = Some(*keys).filter(|keys| !keys.is_empty() && !is_webviews);
            let id = format!("{label} {action}");
            submenu = match *item {
                LINE => submenu.separator(),
                ON_TOP => submenu.item(&CheckMenuItem::with_id(app, id, text, true, false, keys)?),
                _ => submenu.item(&MenuItem::with_id(app, id, text, true, keys)?),
            };
        }
        menu.append(&submenu.build()?)?;
    }
    Ok(menu)
}

/// macOS has one menu bar for the app, which has to be the focused window's.
pub fn follow_focus(window: &WebviewWindow) {
    if cfg!(target_os = "macos") {
        let _ = window.menu().map(|menu| menu.set_as_app_menu());
    }
}

pub fn tick(window: &WebviewWindow, action: &str, on: bool) {
    let submenus = window.menu().and_then(|menu| menu.items().ok()).unwrap_or_default();
    let item = submenus
        .iter()
        .find_map(|submenu| submenu.as_submenu()?.get(&format!("{} {action}", window.label())));
    let _ =
        item.as_ref().and_then(|item| item.as_check_menuitem()).map(|item| item.set_checked(on));
}

pub fn choose(shell: &Arc<Shell>, id: &str) {
    let Some((label, action)) = id.split_once(' ') else { return };
    let (window, action) = (label.to_owned(), action.to_owned());
    shell.attempt(Some(label), async move |shell| carry_out(&shell, &window, &action).await);
}

async fn carry_out(shell: &Arc<Shell>, label: &str, action: &str) -> Result<()> {
    let pane = shell.windows.get(label)?;
    let for_window = |action: &str| Signal::Menu { action: action.to_owned() };
    match (action, pane.viewed().map(|seat| (seat, seat.view()))) {
        (_, None) if let Some(format) = action.strip_prefix("export-").and_then(Format::named) => {
            shell.export_newest(label, format).await?
        }
        ("import", _) => shell.import_picked(label, false).await?,
        ("import-folder", _) => shell.import_picked(label, true).await?,
        ("backup", _) => shell.back_up(label).await?,
        ("open", _) => shell.publish_paths(label, shell.pick(label, "Open", false).await?).await?,
        ("open-folder", _) => {
            shell.publish_paths(label, shell.pick(label, "Open Folder", true).await?).await?
        }
        ("chat", _) => drop(shell.open_chat_window(None, false).await?),
        ("new-chat", _) if pane.role == Role::Chat => shell.signal(label, Signal::NewChat),
        ("new-chat", _) => shell.signal_chat_window(Signal::NewChat).await?,
        ("palette", _) if matches!(pane.role, Role::Viewer | Role::Settings) => {
            shell.signal_chat_window(for_window(action)).await?
        }
        ("gallery", _) => drop(shell.open_single(Role::Gallery, None).await?),
        ("settings", _) => drop(shell.open_single(Role::Settings, None).await?),
        ("close", _) => shell.close(label).await?,
        ("quit", _) => shell.lifetime.end(),
        ("previous", Some((seat, view))) => {
            shell.show_version(label, seat, Some((view.version - 1).max(1))).await?
        }
        ("next", Some((seat, view))) if (view.version as usize) < view.versions.len() => {
            shell.show_version(label, seat, Some(view.version + 1)).await?
        }
        ("follow", Some((seat, _))) => shell.show_version(label, seat, None).await?,
        ("reload", Some((seat, _))) => shell.step(label, seat, Step::Reload).await?,
        ("on-top", Some((_, view))) => shell.set_on_top(label, !view.on_top).await?,
        _ => match action.strip_prefix("edit-") {
            Some(command) => platform::edit(&shell.window(label)?, command.to_owned()),
            None => shell.signal(label, for_window(action)),
        },
    }
    Ok(())
}
