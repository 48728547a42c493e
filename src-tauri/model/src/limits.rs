//! Defines and checks the limits that `docs/commands.md` states.

use std::fmt::Display;
use std::time::Duration;

use crate::{Result, refused};

const MIB: u64 = 1024 * 1024;

pub const FILE_BYTES: u64 = 16 * MIB;
pub const VERSION_BYTES: u64 = 64 * MIB;
/// This limits a stand-alone HTML file that is published again, which holds a whole version and its
/// libraries.
pub const EXPORT_BYTES: u64 = 256 * MIB;
pub const VERSION_FILES: usize = 2000;
/// This limits a Markdown, React or diagram source file.
pub const SOURCE_BYTES: u64 = 2 * MIB;
/// A version keeps this much of what its check prepared, such as styles and drawn diagrams.
pub const PREPARED_BYTES: u64 = 4 * MIB;
pub const PATH_BYTES: usize = 512;
pub const TITLE_CHARS: usize = 200;
pub const STATE_BYTES: u64 = 5 * MIB;
/// This many of an artifact's removed keys are remembered for merges.
pub const REMOVED_KEYS: u32 = 50_000;
/// An artifact keeps this many copies of its earlier state, and they may be this large together.
pub const EARLIER_STATES: u32 = 10;
pub const EARLIER_STATE_BYTES: u64 = 20 * MIB;
pub const STEPS: usize = 200;
pub const STEP_BYTES: usize = 16 * 1024;
pub const STEP_WAIT_MS: u32 = 3_600_000;
pub const SLIDES: u32 = 500;
pub const FAULT_BYTES: usize = 16 * 1024;
/// One load of a page may report this many faults, and an artifact keeps this many.
pub const FAULTS: usize = 20;
pub const PNG_PIXELS: u64 = 100_000_000;
pub const EDITS: usize = 1000;
pub const MESSAGE_CHARS: usize = 20_000;
pub const PINNED_FILES: usize = 500;
/// Fonts are counted apart, because one family may come as hundreds of files.
pub const PINNED_FONTS: usize = 2000;
pub const PINNED_FONT_BYTES: u64 = 32 * MIB;
pub const PIN_TIME: Duration = Duration::from_secs(30);
/// One wait for feedback lasts this long at most, because agents give up on a call after a minute.
pub const WAIT_SECONDS: u32 = 50;
/// A light page may go without answering for `HANG`, and the heaviest for `LONGEST_HANG`.
pub const HANG: Duration = Duration::from_secs(4);
pub const LONGEST_HANG: Duration = Duration::from_secs(120);
pub const GUEST_NAME_CHARS: usize = 60;
pub const GUEST_COMMENT_CHARS: usize = 4000;
/// One guest link, or one file of comments, may bring this many.
pub const GUEST_COMMENTS: u32 = 200;
pub const TOOL_ARGUMENT_BYTES: u64 = MIB;
pub const TOOL_RESULT_BYTES: u64 = 8 * MIB;
pub const DRAFT_LIFE: Duration = Duration::from_secs(24 * 60 * 60);
pub const TRASH_LIFE: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// Refuses `name` if it is larger than `limit`. `subject` says in the message what the limit is
/// for.
pub fn check_size(name: impl Display, bytes: u64, subject: &str, limit: u64) -> Result<()> {
    if bytes <= limit {
        return Ok(());
    }
    Err(refused!("{name} is {}; {subject} may be {}", mebibytes(bytes), mebibytes(limit)))
}

pub fn check_file(name: impl Display, bytes: u64) -> Result<()> {
    check_size(name, bytes, "a file", FILE_BYTES)
}

pub fn check_version(files: usize, bytes: u64) -> Result<()> {
    if files > VERSION_FILES {
        return Err(refused!("the page has {files} files; a version may have 2,000"));
    }
    check_size("the page", bytes, "a version", VERSION_BYTES)
}

/// Rounds up, so that a size just past a limit never reads as the limit itself.
fn mebibytes(bytes: u64) -> String {
    format!("{} MiB", bytes.saturating_mul(10).div_ceil(MIB) as f64 / 10.0)
}
