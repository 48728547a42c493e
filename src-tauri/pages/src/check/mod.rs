//! Holds the static check, which reads a page's sources and runs nothing.

mod bundle;
pub mod inspect;
mod light_imports;
mod needless_scripts;
mod unavailable;
pub mod words;

use vitrine_model::Problem;

pub(crate) use unavailable::unavailable;

/// A finding is a problem, and whether it fails the page.
pub struct Finding {
    pub problem: Problem,
    pub breaks: bool,
}
