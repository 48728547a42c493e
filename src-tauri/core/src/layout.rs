//! The arithmetic of placing windows, in logical pixels.

use serde::{Deserialize, Serialize};

/// The usual width and height of each kind of window.
pub const CHAT: (f64, f64) = (600.0, 820.0);
pub const VIEWER: (f64, f64) = (900.0, 820.0);
pub const GALLERY: (f64, f64) = (1100.0, 760.0);
pub const SETTINGS: (f64, f64) = (720.0, 760.0);

const GAP: f64 = 8.0;
const SNAP: f64 = 48.0;
pub const NARROWEST: f64 = 360.0;
pub const LOWEST: f64 = 260.0;
/// Room for a title bar, a menu bar and borders, whose sizes a new window does not know.
const TRIM: f64 = 72.0;
const CASCADE: f64 = 28.0;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Frame {
    pub fn right(&self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(&self) -> f64 {
        self.y + self.height
    }

    /// Shrunk and moved no more than it takes to lie on `screen`.
    pub fn within(self, screen: Frame) -> Frame {
        let (width, height) =
            (self.width.min(screen.width - GAP), self.height.min(screen.height - TRIM));
        let x = self.x.min(screen.right() - width - GAP).max(screen.x);
        let y = self.y.min(screen.bottom() - height - TRIM).max(screen.y);
        Frame { x, y, width, height }
    }
}

/// Each of `others` moves it a step, so that no window hides another whole.
pub fn centred(screen: Frame, (width, height): (f64, f64), others: usize) -> Frame {
    let step = (others % 8) as f64 * CASCADE;
    let (x, y) =
        (screen.x + (screen.width - width) / 2.0, screen.y + (screen.height - height - TRIM) / 2.0);
    Frame { x: x + step, y: y + step, width, height }.within(screen)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub fn edge(self, chat: Frame) -> f64 {
        if self == Side::Right { chat.right() } else { chat.x }
    }

    fn room(self, screen: Frame, chat: Frame) -> f64 {
        (if self == Side::Right { screen.right() - chat.right() } else { chat.x - screen.x })
            - 2.0 * GAP
    }
}

/// The side of a chat on which one more page fits, given how many each side has.
pub fn side_with_room(screen: Frame, chat: Frame, count: impl Fn(Side) -> usize) -> Option<Side> {
    let fits = |side: &Side| {
        side.room(screen, chat) >= NARROWEST
            && count(*side) < ((screen.height / LOWEST) as usize).max(1)
    };
    let right_first = Side::Right.room(screen, chat) >= VIEWER.0.min(Side::Left.room(screen, chat));
    if right_first { [Side::Right, Side::Left] } else { [Side::Left, Side::Right] }
        .into_iter()
        .find(fits)
}

/// The chat's edge that a window has been dropped at.
pub fn snapping_side(chat: Frame, window: Frame) -> Option<Side> {
    let level = window.y < chat.bottom() && window.bottom() > chat.y;
    let gaps = [(Side::Right, window.x - chat.right()), (Side::Left, chat.x - window.right())];
    gaps.into_iter().find(|(_, gap)| level && gap.abs() <= SNAP).map(|(side, _)| side)
}

/// Frames along a chat's edge for `windows`, top to bottom. One alone keeps its height; several
/// share the column. All are outer frames, with their title bars.
pub fn stack(screen: Frame, chat: Frame, side: Side, windows: &[Frame]) -> Vec<Frame> {
    let count = windows.len() as f64;
    let column = chat.height.max(count * (LOWEST + TRIM)).min(screen.height);
    let top = chat.y.min(screen.bottom() - column).max(screen.y);
    let place = |(index, window): (usize, &Frame)| {
        let width = window.width.min(side.room(screen, chat)).max(NARROWEST);
        let x = if side == Side::Right { chat.right() + GAP } else { chat.x - GAP - width };
        let height = if count > 1.0 {
            ((column - GAP * (count - 1.0)) / count).floor()
        } else {
            window.height.min(screen.height)
        };
        let y = if count > 1.0 {
            top + index as f64 * (height + GAP)
        } else {
            window.y.min(screen.bottom() - height).max(screen.y)
        };
        Frame { x: x.min(screen.right() - width).max(screen.x), y, width, height }
    };
    windows.iter().enumerate().map(place).collect()
}

/// Where a saved window goes, now that the screens may be others.
pub fn on_some_screen(frame: Frame, screens: &[Frame]) -> Frame {
    let shared = |screen: &Frame| {
        let across = frame.right().min(screen.right()) - frame.x.max(screen.x);
        across.max(0.0) * (frame.bottom().min(screen.bottom()) - frame.y.max(screen.y)).max(0.0)
    };
    match screens.iter().rev().max_by(|a, b| shared(a).total_cmp(&shared(b))) {
        Some(screen) if shared(screen) < frame.width * frame.height => frame.within(*screen),
        _ => frame,
    }
}
