//! The arithmetic of placing windows, in logical pixels.

/// The usual width and height of each kind of window.
pub const CHAT: (f64, f64) = (600.0, 820.0);
pub const VIEWER: (f64, f64) = (900.0, 820.0);

const GAP: f64 = 8.0;
const NARROWEST: f64 = 360.0;
/// Room for a title bar, a menu bar and borders, whose sizes a new window does not know.
const TRIM: f64 = 72.0;
const CASCADE: f64 = 28.0;

#[derive(Debug, Clone, Copy, PartialEq)]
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

/// On the right of a chat, or on its left if there is more room there.
pub fn beside(screen: Frame, chat: Frame, others: usize) -> Frame {
    let (left, right) = (chat.x - screen.x - 2.0 * GAP, screen.right() - chat.right() - 2.0 * GAP);
    let on_right = right >= VIEWER.0 || right >= left;
    let width = if on_right { right } else { left }.clamp(NARROWEST, VIEWER.0);
    let x = if on_right { chat.right() + GAP } else { chat.x - GAP - width };
    Frame { x, y: chat.y + (others % 8) as f64 * CASCADE, width, height: VIEWER.1 }.within(screen)
}
