//! Handing an export on: to a file, the clipboard, the file manager, or, at the person's click, a gist.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;
use ts_rs::TS;

use crate::api::{self, Description, Export, File, Hand, Handing};
use crate::client::Client;
use crate::export::{Destination, Format, Options, file_name};
use crate::feed::Change;
use crate::home::Home;
use crate::source::text::Decoded;
use crate::store::NewDispatch;
use crate::{ArtifactId, Result, Vitrine, limits};

/// Agents give up on a call after a minute.
const CLICK_PATIENCE: Duration = Duration::from_secs(45);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Method {
    #[default]
    Clipboard,
    Source,
    Image,
    Pdf,
    Html,
    Zip,
    Reveal,
    Gist,
}

pub struct Share {
    pub id: ArtifactId,
    pub version: Option<u32>,
    pub method: Method,
    /// Unset, the file goes into the home's exports.
    pub out: Option<PathBuf>,
    pub public: bool,
    pub options: Options,
}

#[derive(Debug, Default, Serialize)]
pub struct Shared {
    pub ok: bool,
    pub path: Option<PathBuf>,
    pub url: Option<String>,
    /// What happened, as sentences.
    pub note: String,
}

impl Home {
    /// Where an export goes when nobody has named a place. Old ones make way.
    pub fn export_path(&self, of: &Description, ending: &str) -> Result<PathBuf> {
        let exports = self.path().join("exports");
        for old in fs::read_dir(&exports).into_iter().flatten().flatten() {
            let age = old.metadata().ok().and_then(|old| old.modified().ok()?.elapsed().ok());
            if age > Some(limits::TRASH_LIFE) {
                let _ = fs::remove_dir_all(old.path());
            }
        }
        let folder = exports.join(format!("{}-v{}", of.id, of.version));
        fs::create_dir_all(&folder).map_err(|error| self.unwritable(error))?;
        Ok(folder.join(format!("{}.{ending}", file_name(of.title.as_str()))))
    }
}

impl Client {
    pub fn share(
        &self,
        Share { id, version, method, out, public, options }: Share,
    ) -> Result<Shared> {
        let of = self.call(&api::Show { id: id.clone(), version })?;
        let version = Some(of.version);
        let asked =
            out.as_deref().filter(|_| method == Method::Reveal).map(Format::of).transpose()?;
        let (format, how) = match method {
            Method::Gist => {
                let comments = options.comments != Some(false);
                return self.ask_upload(id, Upload { version: of.version, public, comments });
            }
            Method::Source => (None, Some(Handing::Text)),
            Method::Clipboard => (Some(Format::Html), Some(Handing::Text)),
            Method::Image => (Some(Format::Png), Some(Handing::Picture)),
            Method::Pdf => (Some(Format::Pdf), Some(Handing::File)),
            Method::Html => (Some(Format::Html), None),
            Method::Zip => (Some(Format::Zip), None),
            Method::Reveal => (asked.or(Some(Format::Html)), Some(Handing::Reveal)),
        };
        if let Some((out, format)) = out.as_deref().zip(format) {
            format.must_end(out)?;
        }
        let ending = format.map_or(of.entry.extension(), |format| format.extension().to_owned());
        let path = out.map_or_else(|| self.home().export_path(&of, &ending), Ok)?;
        let path = std::path::absolute(&path).unwrap_or(path);
        let destination = Destination::open(&path)?;
        let File(bytes) = match format {
            Some(format) => self.call(&Export { id, version, format, options })?,
            None => {
                let File(stored) = self.call(&api::Read { id, version, path: None })?;
                File(Decoded::new(&of.entry, Some(of.kind), &stored).text.into_bytes())
            }
        };
        destination.write(&bytes)?;
        let note = format!("Wrote {}{}", path.display(), self.hand(&path, how));
        Ok(Shared { ok: true, path: Some(path), url: None, note })
    }

    /// The file is of use even where there is no clipboard, so a failure here is only told.
    fn hand(&self, path: &Path, how: Option<Handing>) -> String {
        let Some(how) = how else { return String::new() };
        match self.call(&Hand { path: path.to_owned(), how }) {
            Ok(_) if how == Handing::Reveal => "\nIt is shown in the file manager.".to_owned(),
            Ok(_) => "\nIt is on the clipboard too.".to_owned(),
            Err(error) => format!("\nThat is all, because {error}."),
        }
    }

    fn ask_upload(&self, id: ArtifactId, upload: Upload) -> Result<Shared> {
        let url = self.call(&api::AskUpload { id, upload })?;
        let note = match &url {
            Some(url) => format!("Uploaded as a gist: {url}"),
            None => "Nothing is uploaded yet: the page's window asks the person to confirm it."
                .to_owned(),
        };
        Ok(Shared { ok: true, path: None, url, note })
    }
}

/// A gist that someone other than the person has asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Upload {
    pub version: u32,
    pub public: bool,
    pub comments: bool,
}

/// Who waits for a gist's address.
type Asker = oneshot::Sender<Result<String>>;

#[derive(Default)]
pub(crate) struct Uploads(Mutex<HashMap<ArtifactId, (Upload, Asker)>>);

impl Vitrine {
    pub fn asked_upload(&self, id: &ArtifactId) -> Option<Upload> {
        self.uploads.0.lock().get(id).map(|(upload, _)| *upload)
    }

    /// The gist's address, or `None` while the person has not answered.
    pub async fn ask_upload(&self, id: &ArtifactId, upload: Upload) -> Result<Option<String>> {
        let (answer, answered) = oneshot::channel();
        self.uploads.0.lock().insert(id.clone(), (upload, answer));
        self.announce(Change::Artifact { artifact: id.clone() });
        tokio::select! {
            outcome = answered => outcome.ok().transpose(),
            () = tokio::time::sleep(CLICK_PATIENCE) => Ok(None),
            () = self.activity.ending() => Ok(None),
        }
    }

    /// Tells whoever asked how it ended. One who has stopped waiting hears with its next message.
    pub async fn settle_upload(&self, id: &ArtifactId, outcome: Result<String>) -> Result<()> {
        let Some((_, answer)) = self.uploads.0.lock().remove(id) else { return Ok(()) };
        self.announce(Change::Artifact { artifact: id.clone() });
        let text = match answer.send(outcome) {
            Ok(()) => return Ok(()),
            Err(Ok(url)) => format!("The artifact {id} was uploaded as a gist: {url}"),
            Err(Err(error)) => format!("The artifact {id} was not uploaded: {error}"),
        };
        self.post(NewDispatch { text: &text, quiet: true, ..NewDispatch::about(id) }).await
    }
}
