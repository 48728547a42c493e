//! What windows may ask for. `tauri.conf.json` grants each command to the windows that need it.

mod chat;
mod desktop;
mod page;

use std::sync::Arc;

use tauri::ipc::Invoke;

type Shell<'a> = tauri::State<'a, Arc<crate::shell::Shell>>;

pub fn handler() -> impl Fn(Invoke) -> bool {
    tauri::generate_handler![
        desktop::setup,
        desktop::open_link,
        desktop::copy_text,
        desktop::copy_image,
        desktop::save_download,
        desktop::close_ready,
        page::view,
        page::show_version,
        page::reload_page,
        page::keep_anyway,
        page::export_page,
        page::page_message,
        page::release_held,
        page::discard_held,
        page::ask_to_fix,
        page::dismiss_faults,
        page::set_host,
        chat::chats,
        chat::new_chat,
        chat::pick_folder,
        chat::open_chat,
        chat::send_message,
        chat::stop_turn,
        chat::answer_permission,
        chat::save_composer,
        chat::open_artifact,
        chat::open_sample,
    ]
}
