//! What differs between platforms: the stage, and the things about windows that Tauri leaves out.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
pub use linux::*;

#[cfg(not(target_os = "linux"))]
compile_error!("Vitrine's stage has a back end for Linux only");
