//! Defines a page, which is the files of one version or of something that may become one.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::extras::Extras;
use crate::live::AppCall;
use crate::text::Decoded;
use crate::{FilePath, Hash, Kind, Result, limits, refused};

pub type Bytes = Arc<[u8]>;

/// A blob refers to a file's bytes by their hash and size.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blob {
    pub hash: Hash,
    pub size: u64,
}

#[derive(Clone)]
pub struct HashedBytes {
    pub bytes: Bytes,
    hash: Hash,
}

impl HashedBytes {
    pub fn of(bytes: impl Into<Bytes>) -> Self {
        let bytes = bytes.into();
        Self { hash: Hash::of(&bytes), bytes }
    }

    pub fn hash(&self) -> &Hash {
        &self.hash
    }
}

/// This holds, by hash, the bytes of files that are not in the store.
#[derive(Debug, Clone, Default)]
pub struct UnstoredBlobs(HashMap<Hash, Bytes>);

impl UnstoredBlobs {
    pub fn add(&mut self, bytes: impl Into<Bytes>) -> Blob {
        self.add_hashed(HashedBytes::of(bytes))
    }

    pub fn add_hashed(&mut self, HashedBytes { bytes, hash }: HashedBytes) -> Blob {
        let blob = Blob { hash, size: bytes.len() as u64 };
        self.0.insert(blob.hash.clone(), bytes);
        blob
    }

    pub fn get(&self, hash: &Hash) -> Option<&Bytes> {
        self.0.get(hash)
    }

    pub fn hashes(&self) -> impl Iterator<Item = &Hash> {
        self.0.keys()
    }

    pub fn extend(&mut self, other: UnstoredBlobs) {
        self.0.extend(other.0);
    }
}

#[derive(Debug, Clone)]
pub struct Page {
    pub kind: Kind,
    pub entry: FilePath,
    /// These are the files that the author wrote.
    pub files: BTreeMap<FilePath, Blob>,
    /// These are the libraries and compiled files that the page runs with, by path under
    /// `.vitrine/`.
    pub support: BTreeMap<String, Blob>,
    pub unstored: UnstoredBlobs,
}

/// This reads the stored bytes of pages, so that `vitrine-pages` need not know the store.
#[async_trait]
pub trait Blobs: Send + Sync {
    async fn blob(&self, hash: &Hash) -> Result<Bytes>;
}

impl Page {
    /// A version that came from a stand-alone file keeps its `ExportPayload` here, under
    /// `.vitrine/`.
    pub const PAYLOAD_KEY: &str = "carried.json";

    /// What the page's runtime made during its check is kept here, as JSON, for later loads.
    pub const PREPARED_KEY: &str = "prepared.json";

    /// Makes an unstored page whose only file is `text`.
    pub fn of_text(kind: Kind, text: &str) -> Self {
        let (entry, mut unstored) = (kind.default_entry(), UnstoredBlobs::default());
        let files = [(entry.clone(), unstored.add(text.as_bytes()))].into();
        Self { kind, entry, files, support: BTreeMap::new(), unstored }
    }

    pub fn payload(&self) -> Option<&Blob> {
        self.support.get(Self::PAYLOAD_KEY)
    }

    /// Finds the file that a page means by `path`. The wrong letter case works on macOS and
    /// Windows, where the page may have been written, so it works here too.
    pub fn find(&self, path: &str) -> Option<(&FilePath, &Blob)> {
        self.files.get_key_value(path).or_else(|| {
            let lower = path.to_lowercase();
            self.files.iter().find(|(name, _)| name.as_str().to_lowercase() == lower)
        })
    }

    /// Gives the kind that `path` is shown as when it is opened as a document.
    pub fn kind_of(&self, path: &FilePath) -> Option<Kind> {
        if *path == self.entry { Some(self.kind) } else { path.kind() }
    }

    pub fn has_source_of(&self, other: &Page) -> bool {
        (self.kind, &self.entry, &self.files) == (other.kind, &other.entry, &other.files)
            && [Extras::KEY, Self::PAYLOAD_KEY, AppCall::KEY]
                .iter()
                .all(|key| self.support.get(*key) == other.support.get(*key))
    }

    pub async fn bytes(&self, blobs: &dyn Blobs, blob: &Blob) -> Result<Bytes> {
        match self.unstored.get(&blob.hash) {
            Some(bytes) => Ok(bytes.clone()),
            None => blobs.blob(&blob.hash).await,
        }
    }

    pub async fn read(&self, blobs: &dyn Blobs, path: &FilePath) -> Result<Bytes> {
        let blob = self.files.get(path).ok_or_else(|| refused!("the page has no file {path}"))?;
        self.bytes(blobs, blob).await
    }

    /// Reads a file as text, or gives `None` if it is not text.
    pub async fn text(&self, blobs: &dyn Blobs, path: &FilePath) -> Result<Option<String>> {
        let decoded = Decoded::new(path, self.kind_of(path), &self.read(blobs, path).await?);
        Ok((decoded.check(path).is_ok() && !decoded.text.contains('\0')).then_some(decoded.text))
    }

    pub async fn extras(&self, blobs: &dyn Blobs) -> Result<Extras> {
        let Some(blob) = self.support.get(Extras::KEY) else { return Ok(Extras::default()) };
        Ok(serde_json::from_slice(&self.bytes(blobs, blob).await?).unwrap_or_default())
    }

    pub async fn prepared(&self, blobs: &dyn Blobs) -> Result<Option<String>> {
        let Some(blob) = self.support.get(Self::PREPARED_KEY) else { return Ok(None) };
        Ok(Some(String::from_utf8_lossy(&self.bytes(blobs, blob).await?).into_owned()))
    }

    /// Keeps what a load has prepared. With too much or nothing, later loads do the work again.
    pub fn set_prepared(&mut self, json: Option<String>) {
        match json.filter(|json| json.len() as u64 <= limits::PREPARED_BYTES) {
            Some(json) => {
                self.support.insert(Self::PREPARED_KEY.into(), self.unstored.add(json.into_bytes()))
            }
            None => self.support.remove(Self::PREPARED_KEY),
        };
    }

    /// Gives the call that made the page, if it is an MCP App.
    pub async fn app_call(&self, blobs: &dyn Blobs) -> Result<Option<AppCall>> {
        let Some(blob) = self.support.get(AppCall::KEY) else { return Ok(None) };
        Ok(serde_json::from_slice(&self.bytes(blobs, blob).await?).ok())
    }

    /// Gives the warning for sharing an MCP App without its saved state.
    pub fn left_out_without_state(&self) -> Option<String> {
        let warning =
            "The tool's result goes along only with the saved state, so this app may be empty.";
        self.support.contains_key(AppCall::KEY).then(|| warning.to_owned())
    }

    pub fn check_limits(&self) -> Result<()> {
        for (path, blob) in &self.files {
            limits::check_file(path, blob.size)?;
        }
        let total = self.files.values().map(|blob| blob.size).sum();
        limits::check_version(self.files.len(), total)?;
        let entry = self
            .files
            .get(&self.entry)
            .ok_or_else(|| refused!("the entry, {}, is not among the page's files", self.entry))?;
        if matches!(self.kind, Kind::Markdown | Kind::React | Kind::Mermaid) {
            let subject = format!("{} source", self.kind.name());
            limits::check_size(&self.entry, entry.size, &subject, limits::SOURCE_BYTES)?;
        }
        Ok(())
    }
}
