//! A version as a file that can leave the app.

mod png;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use base64::prelude::*;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use ts_rs::TS;

pub use png::decode_png;
pub(crate) use png::{parts, screenshot, thumbnail, upper};

use crate::api::Export;
use crate::frame::{Mode, Showing};
use crate::stage::{Mishap, Scene, Size, Theatre};
use crate::{ArtifactId, Error, Result, Verdict, Vitrine, failed, refused};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Png,
    Pdf,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Format::Png => "png",
            Format::Pdf => "pdf",
        }
    }

    pub fn of(path: &Path) -> Result<Self> {
        let ending = path.extension().unwrap_or_default();
        let known = [Format::Png, Format::Pdf]
            .into_iter()
            .find(|format| ending.eq_ignore_ascii_case(format.extension()));
        known.ok_or_else(|| refused!("{} must end in .png or .pdf", path.display()))
    }
}

pub fn data_url(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}

impl Vitrine {
    /// A version that is fit to be shown, settled on the stage with its saved state.
    pub(crate) async fn pose(&self, id: &ArtifactId, number: Option<u32>) -> Result<Scene> {
        Ok(self.theatre.enter(self.for_export(id, number).await?, Size::DESK).await?)
    }

    async fn for_export(&self, id: &ArtifactId, number: Option<u32>) -> Result<Arc<Showing>> {
        let artifact = self.store.artifact(id).await?;
        let version = self.verify(&artifact, self.store.version(&artifact, number).await?).await?;
        match version.findings.errors.first().filter(|_| version.verdict == Verdict::Failed) {
            Some(problem) => {
                Err(refused!("version {} failed its check: {}", version.number, problem.message))
            }
            None => self.show(Mode::Export, &artifact, &version).await,
        }
    }

    pub async fn export(&self, call: &Export) -> Result<Vec<u8>> {
        let showing = self.for_export(&call.id, call.version).await?;
        let viewport = Size {
            width: call.width.unwrap_or(Size::DESK.width),
            height: call.height.unwrap_or(Size::DESK.height),
        };
        png::check_viewport(viewport)?;
        if !self.theatre.is_open() {
            return Err(failed!(
                "a {} needs a display, and Vitrine has none here",
                call.format.extension().to_uppercase()
            ));
        }
        Ok(match call.format {
            Format::Png if call.height.is_some() => {
                png::viewport(&self.theatre.enter(showing, viewport).await?, viewport).await?
            }
            Format::Png => {
                png::whole(&self.theatre.enter(showing, viewport).await?, viewport.width).await?
            }
            Format::Pdf => pdf(&self.theatre, showing).await?,
        })
    }
}

async fn pdf(theatre: &Theatre, showing: Arc<Showing>) -> Result<Vec<u8>, Mishap> {
    let usual = theatre.paper().await?;
    let scene = theatre.enter(showing, usual.viewport()).await?;
    let paper = usual.under(&scene.ask("paper()").await?);
    scene.resize(paper.viewport()).await?;
    let [width, height] = paper.printable();
    let call = serde_json::json!({ "for": "pdf", "width": width, "height": height });
    scene.ask::<serde::de::IgnoredAny>(&format!("unroll({call})")).await?;
    scene.print(paper).await
}

/// A file that appears whole or not at all. Opening it first gives a quick refusal.
pub struct Destination<'a> {
    path: &'a Path,
    file: NamedTempFile,
}

impl<'a> Destination<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        if path.is_dir() {
            return Err(refused!("{} is a folder; name a file to write", path.display()));
        }
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let file = builder.tempfile_in(folder).map_err(|error| {
            refused!("the folder {} cannot be written: {}", folder.display(), error.kind())
        })?;
        Ok(Self { path, file })
    }

    pub fn write(mut self, bytes: &[u8]) -> Result<()> {
        let unwritten = |error: std::io::Error| -> Error {
            failed!("{} cannot be written: {}", self.path.display(), error.kind())
        };
        // A file that is replaced keeps who may read it.
        if let Ok(old) = std::fs::metadata(self.path) {
            let _ = self.file.as_file().set_permissions(old.permissions());
        }
        self.file.write_all(bytes).map_err(unwritten)?;
        self.file.persist(self.path).map(drop).map_err(|error| unwritten(error.error))
    }
}

/// A name that every file system takes, and that cannot point at another folder.
pub fn file_name(words: &str) -> String {
    const NAME_BYTES: usize = 180;
    let name = words.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), " ");
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let name = name[..name.floor_char_boundary(NAME_BYTES)].trim_matches(['.', ' ']);
    if name.is_empty() { "Untitled" } else { name }.to_owned()
}
