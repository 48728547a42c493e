//! Windows and screens as frames in logical pixels.

use tauri::{LogicalPosition, LogicalSize, Monitor, WebviewWindow};
use vitrine_core::layout::Frame;

use crate::shell::Shell;

fn work_area(monitor: &Monitor) -> Frame {
    let (area, scale) = (monitor.work_area(), monitor.scale_factor());
    let (position, size) = (area.position.to_logical(scale), area.size.to_logical(scale));
    Frame { x: position.x, y: position.y, width: size.width, height: size.height }
}

/// With its title bar and borders.
pub(super) fn outer(window: &WebviewWindow) -> Option<Frame> {
    let scale = window.scale_factor().ok()?;
    let (position, size) = (
        window.outer_position().ok()?.to_logical(scale),
        window.outer_size().ok()?.to_logical(scale),
    );
    Some(Frame { x: position.x, y: position.y, width: size.width, height: size.height })
}

/// An outer frame's position with the size inside it, which is what a window is given.
/// `like` is a window that has the same title bar and borders.
pub(super) fn inside(frame: Frame, like: &WebviewWindow) -> Frame {
    let inner = like
        .inner_size()
        .ok()
        .zip(like.scale_factor().ok())
        .map(|(size, scale)| size.to_logical::<f64>(scale));
    let (across, down) = outer(like).zip(inner).map_or((0.0, 0.0), |(outer, inner)| {
        (outer.width - inner.width, outer.height - inner.height)
    });
    Frame { width: frame.width - across.max(0.0), height: frame.height - down.max(0.0), ..frame }
}

pub(super) fn put(window: &WebviewWindow, Frame { x, y, width, height }: Frame) {
    let _ = window.set_size(LogicalSize::new(width, height));
    let _ = window.set_position(LogicalPosition::new(x, y));
}

impl Shell {
    /// The main one comes first.
    pub(super) fn screens(&self) -> Vec<Frame> {
        let monitors = self
            .app
            .primary_monitor()
            .ok()
            .flatten()
            .into_iter()
            .chain(self.app.available_monitors().unwrap_or_default());
        monitors.map(|monitor| work_area(&monitor)).collect()
    }

    pub(super) fn main_screen(&self) -> Frame {
        self.screens().first().copied().unwrap_or(Frame {
            x: 0.0,
            y: 0.0,
            width: 1600.0,
            height: 1000.0,
        })
    }

    pub(super) fn screen_of(&self, window: &WebviewWindow) -> Frame {
        window
            .current_monitor()
            .ok()
            .flatten()
            .as_ref()
            .map_or_else(|| self.main_screen(), work_area)
    }

    pub(super) fn pointer(&self) -> Option<LogicalPosition<f64>> {
        Some(self.app.cursor_position().ok()?.to_logical(
            self.app.primary_monitor().ok()?.map_or(1.0, |monitor| monitor.scale_factor()),
        ))
    }
}
