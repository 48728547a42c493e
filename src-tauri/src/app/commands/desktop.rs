//! The settings, the clipboard, the browser and the disk.

use base64::prelude::*;
use tauri::{Url, Window};
use vitrine_agents::Setup;
use vitrine_core::{Result, refused};

use super::Shell;

pub(super) fn decode(data: &str) -> Result<Vec<u8>> {
    BASE64_STANDARD.decode(data).map_err(|_| refused!("the page's file is not base64"))
}

#[tauri::command]
pub async fn setup(shell: Shell<'_>) -> Result<Setup> {
    Ok(Setup { places_windows: shell.places_windows(), ..shell.chats.setup().await })
}

#[tauri::command]
pub async fn open_link(shell: Shell<'_>, url: String) -> Result<()> {
    let url =
        Url::parse(&url).ok().filter(|url| matches!(url.scheme(), "http" | "https" | "mailto"));
    let url = url.ok_or_else(|| refused!("only web and mail links are opened"))?;
    shell.browse(url.as_str())
}

#[tauri::command]
pub async fn copy_text(shell: Shell<'_>, text: String) -> Result<()> {
    shell.copy_text(&text)
}

#[tauri::command]
pub async fn copy_image(shell: Shell<'_>, data: String) -> Result<()> {
    shell.copy_picture(&decode(&data)?)
}

#[tauri::command]
pub async fn save_download(
    shell: Shell<'_>,
    window: Window,
    name: String,
    data: String,
) -> Result<()> {
    shell.save_file(window.label(), &name, &decode(&data)?).await
}

#[tauri::command]
pub fn close_ready(shell: Shell<'_>, window: Window) {
    shell.windows.flushed(window.label());
}

#[tauri::command]
pub fn menu_action(shell: Shell<'_>, window: Window, action: String) {
    crate::menu::choose(&shell, &format!("{} {action}", window.label()));
}

#[tauri::command]
pub async fn publish_paths(
    shell: Shell<'_>,
    window: Window,
    paths: Vec<std::path::PathBuf>,
) -> Result<()> {
    shell.publish_paths(window.label(), paths).await
}
