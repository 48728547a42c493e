//! Defines a stage, which is a webview, out of sight, that checks and exports pages in turn.

mod hang_timeout;
mod paper;
mod picture;
mod stage_queue;
mod stages;

use std::fmt;
use std::time::Duration;

use async_trait::async_trait;
use vitrine_model::Error;

pub use hang_timeout::{BusyChoice, CpuTime, answer_in_time, must_stop};
pub use paper::{PageRule, Paper};
pub(crate) use picture::check_pixels;
pub use picture::{Picture, decode_png};
pub use stage_queue::{StageQueue, StageSession};
pub use stages::StageRole;

/// A size is in CSS pixels, unless it is a picture's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    /// Pages are checked and exported in this desktop viewport.
    pub const DESKTOP: Size = Size { width: 1280, height: 800 };

    /// This is the longest side of a snapshot. A webview cannot draw more than 32,767 rows at once,
    /// and a picture may be at twice the scale.
    pub const LONGEST: u32 = 16_000;

    pub fn times(self, scale: u32) -> Self {
        Self { width: self.width.saturating_mul(scale), height: self.height.saturating_mul(scale) }
    }
}

/// This says why the stage could not do as it was asked.
#[derive(Debug)]
pub enum StageError {
    /// The page did not answer for this long.
    Hung(Duration),
    /// The page answers pings, but the step never finishes.
    Endless,
    Crashed,
    /// Another document took the page's place.
    Left,
    /// The stage itself failed, through no fault of the page's.
    Broken(Error),
}

impl fmt::Display for StageError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            StageError::Hung(silence) => {
                let seconds = silence.as_secs();
                return write!(
                    formatter,
                    "the page did not answer for {seconds} s; look for a loop that never ends"
                );
            }
            StageError::Endless => "the page never finished loading",
            StageError::Crashed => {
                "the page ended its own process, perhaps by using too much memory"
            }
            StageError::Left => "the page keeps reloading itself, or leaves for another address",
            StageError::Broken(error) => return error.fmt(formatter),
        })
    }
}

impl From<Error> for StageError {
    fn from(error: Error) -> Self {
        StageError::Broken(error)
    }
}

impl From<StageError> for Error {
    fn from(stage_error: StageError) -> Self {
        match stage_error {
            StageError::Broken(error) => error,
            other => Error::Failed(other.to_string()),
        }
    }
}

/// The app implements this with the platform's webview, which must have no IPC and follow no
/// outside address.
#[async_trait]
pub trait Stage: Send + Sync {
    /// Returns once the document has begun to load. Until the next load, a CSS pixel is `scale`
    /// pixels of a snapshot.
    async fn load(&self, url: &str, viewport: Size, scale: u32) -> Result<(), StageError>;

    /// Loads an empty document, which also starts a process if the stage has none.
    async fn unload(&self) -> Result<(), StageError>;

    /// Runs the body of an async function in the page, and gives the string that it returns.
    async fn call(&self, body: &str) -> Result<String, StageError>;

    async fn resize(&self, viewport: Size) -> Result<(), StageError>;

    /// Keeps the webview from painting itself, if it can be captured like that, until this is undone
    /// or another document has loaded.
    async fn pause_painting(&self, _is_paused: bool) -> Result<(), StageError> {
        Ok(())
    }

    /// Says whether a snapshot may be higher than the viewport.
    fn draws_past_viewport(&self) -> bool;

    /// Captures the top left of the document, up to `size`.
    async fn snapshot(&self, size: Size) -> Result<Picture, StageError>;

    /// Gives the paper that is usual in the person's locale.
    async fn paper(&self) -> Result<Paper, StageError>;

    async fn print(&self, paper: Paper) -> Result<Vec<u8>, StageError>;

    /// Says whether printing embeds a whole font again for each colour of text.
    fn repeats_fonts_for_colours(&self) -> bool {
        false
    }

    /// Gives the processor time that the app's web processes have had, if the system reports it.
    fn cpu_time(&self) -> Option<CpuTime>;

    /// Ends the page's process. The next load starts another.
    async fn terminate(&self);
}
