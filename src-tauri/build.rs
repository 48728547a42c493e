//! Builds the interface, so that a plain `cargo build` gives a whole app.

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use serde_json::Value;
use tauri_build::{AppManifest, Attributes};
use walkdir::WalkDir;
use zip::CompressionMethod::{Deflated, Stored};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

fn main() {
    // Set this variable to work on the Rust alone, with the interface as it was last built.
    println!("cargo:rerun-if-env-changed=VITRINE_SKIP_UI");
    if env::var_os("VITRINE_SKIP_UI").is_none() {
        build_interface();
    } else if is_release() {
        println!("cargo:rerun-if-changed=ui/dist");
    }
    pack_interface().expect("the built interface in ui/dist");
    let config = fs::read("tauri.conf.json").expect("tauri.conf.json");
    let config: Value = serde_json::from_slice(&config).expect("JSON in tauri.conf.json");
    let identifier = config["identifier"].as_str().expect("an identifier in tauri.conf.json");
    println!("cargo:rustc-env=VITRINE_IDENTIFIER={identifier}");
    // Without a manifest, every window could call every command.
    let attributes =
        Attributes::new().app_manifest(AppManifest::new().commands(granted_commands(&config)));
    tauri_build::try_build(attributes).expect("Tauri's build step");
}

fn is_release() -> bool {
    env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none()
}

fn build_interface() {
    for input in ["ui/app", "ui/page", "ui/protocol", "package.json", "package-lock.json"] {
        println!("cargo:rerun-if-changed={input}");
    }
    let changed = |path: &str| fs::metadata(path).and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        let tested_here = Path::new("node_modules/vitest").exists();
        npm(&[
            "ci",
            if tested_here { "--include=dev" } else { "--omit=dev" },
            "--ignore-scripts",
            "--no-audit",
            "--no-fund",
        ]);
    }
    npm(&["run", "build"]);
}

/// Writes the archive that a release holds. A debug build reads `ui/dist` itself, and gets an empty
/// one.
fn pack_interface() -> Result<(), Box<dyn std::error::Error>> {
    let path = Path::new(&env::var("OUT_DIR")?).join("interface.zip");
    let mut archive = ZipWriter::new(fs::File::create(path)?);
    if is_release() {
        for entry in WalkDir::new("ui/dist").sort_by_file_name() {
            let entry = entry?;
            let name = entry.path().strip_prefix("ui/dist")?;
            // Only the libraries are compressed: they are nearly all of the size, and the rest is
            // read each time a window opens.
            let method = if name.starts_with("libraries") { Deflated } else { Stored };
            if entry.file_type().is_file() {
                archive.start_file_from_path(
                    name,
                    SimpleFileOptions::default().compression_method(method),
                )?;
                archive.write_all(&fs::read(entry.path())?)?;
            }
        }
    }
    archive.finish()?;
    Ok(())
}

fn npm(arguments: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    // Cargo would read what npm prints on standard output as instructions.
    let status = Command::new(program).args(arguments).stdout(std::io::stderr()).status();
    let status = status.expect("building Vitrine needs Node 20 or later, with npm");
    assert!(status.success(), "npm {} failed", arguments.join(" "));
}

/// Lists the commands that `tauri.conf.json` grants to some window.
fn granted_commands(config: &Value) -> &'static [&'static str] {
    let capabilities = config["app"]["security"]["capabilities"].as_array().into_iter().flatten();
    let permissions =
        capabilities.flat_map(|capability| capability["permissions"].as_array()).flatten();
    let commands = permissions.filter_map(|permission| permission.as_str()?.strip_prefix("allow-"));
    commands.map(|command| &*command.replace('-', "_").leak()).collect::<Vec<_>>().leak()
}
