//! Files that the app writes for the person.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use tempfile::NamedTempFile;

use crate::{Error, Result, failed, refused};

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
        if folder.try_exists().is_ok_and(|exists| !exists) {
            return Err(refused!("there is no folder {}", folder.display()));
        }
        // A temporary file would be for its owner alone.
        let file = tempfile::Builder::new()
            .make_in(folder, |path| File::create_new(path))
            .map_err(|error| {
                refused!("the folder {} cannot be written: {}", folder.display(), error.kind())
            })?;
        Ok(Self { path, file })
    }

    /// For a writer that needs a path. [`Self::finish`] then puts the file in its place.
    pub(crate) fn pending(&self) -> &Path {
        self.file.path()
    }

    pub fn write(mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(|error| unwritten(self.path, error))?;
        self.finish()
    }

    pub(crate) fn finish(self) -> Result<()> {
        // A file that is replaced keeps who may read it.
        if let Ok(old) = std::fs::metadata(self.path) {
            let _ = self.file.as_file().set_permissions(old.permissions());
        }
        self.file.persist(self.path).map(drop).map_err(|error| unwritten(self.path, error.error))
    }
}

fn unwritten(path: &Path, error: std::io::Error) -> Error {
    failed!("{} cannot be written: {}", path.display(), error.kind())
}

/// A name that every file system takes, and that cannot point at another folder.
pub fn file_name(words: &str) -> String {
    const NAME_BYTES: usize = 180;
    let name = words.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), " ");
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let name = name[..name.floor_char_boundary(NAME_BYTES)].trim_matches(['.', ' ']);
    if name.is_empty() { "Untitled" } else { name }.to_owned()
}
