//! What differs between platforms: the stage, and a few things about windows.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
pub use linux::{connect_display, open, prepare_process, present};

#[cfg(not(target_os = "linux"))]
compile_error!("Vitrine's stage has a back end for Linux only");
