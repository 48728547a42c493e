//! The core through its public interface, on real SQLite and with no display.

mod frames;
mod merging;
mod patience;
mod properties;
mod publishing;
mod reading;
mod released;
mod searching;
mod settings;
mod support;
