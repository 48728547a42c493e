//! Where a new window goes.

use tauri::{AppHandle, Monitor, WebviewWindow};
pub use vitrine_core::layout::Frame;
use vitrine_core::layout::{self, CHAT, VIEWER};

fn work_area(monitor: Option<Monitor>) -> Frame {
    monitor.map_or(Frame { x: 0.0, y: 0.0, width: 1600.0, height: 1000.0 }, |monitor| {
        let (area, scale) = (monitor.work_area(), monitor.scale_factor());
        let (position, size) = (area.position.to_logical(scale), area.size.to_logical(scale));
        Frame { x: position.x, y: position.y, width: size.width, height: size.height }
    })
}

fn main_screen(app: &AppHandle) -> Frame {
    let first = || app.available_monitors().ok()?.into_iter().next();
    work_area(app.primary_monitor().ok().flatten().or_else(first))
}

/// With its title bar and borders.
fn outer_frame(window: &WebviewWindow) -> Option<Frame> {
    let scale = window.scale_factor().ok()?;
    let (position, size) = (
        window.outer_position().ok()?.to_logical(scale),
        window.outer_size().ok()?.to_logical(scale),
    );
    Some(Frame { x: position.x, y: position.y, width: size.width, height: size.height })
}

/// Leaves room for a page on its right.
pub fn first_chat(app: &AppHandle) -> Frame {
    let pair = layout::centred(main_screen(app), (CHAT.0 + VIEWER.0, CHAT.1), 0);
    Frame { width: CHAT.0.min(pair.width * 0.45).max(360.0), ..pair }
}

/// `others` is how many viewers are open already.
pub fn viewer(app: &AppHandle, chat: Option<&WebviewWindow>, others: usize) -> Frame {
    let Some((chat, frame)) = chat.and_then(|chat| Some((chat, outer_frame(chat)?))) else {
        return layout::centred(main_screen(app), VIEWER, others);
    };
    layout::beside(work_area(chat.current_monitor().ok().flatten()), frame, others)
}
