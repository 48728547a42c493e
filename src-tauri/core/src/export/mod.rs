//! A version as a file that can leave the app.

mod png;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use ts_rs::TS;

pub use png::decode_png;
pub(crate) use png::screenshot;

use crate::api::Export;
use crate::frame::{Mode, Showing};
use crate::stage::{Mishap, Size, Theatre};
use crate::{Error, Result, Verdict, Vitrine, failed, refused};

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

impl Vitrine {
    pub async fn export(&self, call: &Export) -> Result<Vec<u8>> {
        let artifact = self.store.artifact(&call.id).await?;
        let version = self.store.version(&artifact, call.version).await?;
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
        let version = self.verify(&artifact, version).await?;
        if version.verdict == Verdict::Failed
            && let Some(problem) = version.findings.errors.first()
        {
            return Err(refused!(
                "version {} failed its check: {}",
                version.number,
                problem.message
            ));
        }
        let showing = self.show(Mode::Export, &artifact, &version).await?;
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
        self.file.write_all(bytes).map_err(unwritten)?;
        self.file.persist(self.path).map(drop).map_err(|error| unwritten(error.error))
    }
}
