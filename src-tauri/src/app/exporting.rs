//! Files that leave the app through a save dialog.

use std::path::{Path, PathBuf};

use tauri_plugin_dialog::DialogExt;
use tokio::sync::oneshot;
use vitrine_core::api::Export;
use vitrine_core::export::{Destination, Format, file_name};
use vitrine_core::store::Scope;
use vitrine_core::view::Tone;
use vitrine_core::{ArtifactId, Result, refused};

use crate::shell::Shell;

impl Shell {
    async fn ask_where(&self, label: &str, title: &str, name: &str) -> Result<Option<PathBuf>> {
        let (answer, answered) = oneshot::channel();
        let mut dialog = self
            .app
            .dialog()
            .file()
            .set_parent(&self.window(label)?)
            .set_title(title)
            .set_file_name(name);
        let paths = tauri::Manager::path(&self.app);
        let last = self.last_folder.lock().clone();
        if let Some(folder) = last.or(paths.download_dir().ok()).or(paths.home_dir().ok()) {
            dialog = dialog.set_directory(folder);
        }
        dialog.save_file(|path| drop(answer.send(path)));
        let path = answered.await.ok().flatten().and_then(|path| path.into_path().ok());
        if let Some(folder) = path.as_deref().and_then(Path::parent) {
            *self.last_folder.lock() = Some(folder.to_owned());
        }
        Ok(path)
    }

    fn saved(&self, label: &str, path: &Path) {
        self.toast(
            label,
            Tone::Done,
            format!("Saved {}", path.file_name().unwrap_or_default().display()),
        );
    }

    /// A viewer exports the version that it shows, and a chat its newest page.
    pub async fn export_shown(&self, label: &str, format: Format) -> Result<()> {
        let pane = self.windows.get(label)?;
        let (id, version) = match (pane.viewed(), &pane.chat) {
            (Some(seat), _) => (seat.artifact.clone(), seat.view().version),
            (None, Some(chat)) => {
                let newest = self
                    .vitrine
                    .store
                    .artifacts(Scope { chat: Some(chat), ..Scope::default() }, 1)
                    .await?
                    .pop();
                newest
                    .map(|artifact| (artifact.id, artifact.latest))
                    .ok_or_else(|| refused!("this chat has no page to export yet"))?
            }
            (None, None) => {
                return Err(refused!("open a page first, and export it from its window"));
            }
        };
        self.export(label, id, version, format).await
    }

    pub async fn export(
        &self,
        label: &str,
        id: ArtifactId,
        version: u32,
        format: Format,
    ) -> Result<()> {
        let ending = format.extension();
        let name = format!(
            "{}.{ending}",
            file_name(self.vitrine.store.artifact(&id).await?.title.as_str())
        );
        let Some(mut path) =
            self.ask_where(label, &format!("Export as {}", ending.to_uppercase()), &name).await?
        else {
            return Ok(());
        };
        if Format::of(&path) != Ok(format) {
            path.add_extension(ending);
            // The dialog asked about replacing the name as it was typed, not this one.
            if path.exists() {
                return Err(refused!(
                    "{} exists; choose that name in the dialog to replace it",
                    path.display()
                ));
            }
        }
        let destination = Destination::open(&path)?;
        self.toast(label, Tone::Working, format!("Exporting the {}…", ending.to_uppercase()));
        destination.write(
            &self
                .vitrine
                .export(&Export { id, version: Some(version), format, width: None, height: None })
                .await?,
        )?;
        self.saved(label, &path);
        Ok(())
    }

    pub async fn save_file(&self, label: &str, name: &str, bytes: &[u8]) -> Result<()> {
        if let Some(path) = self.ask_where(label, "Save file", &file_name(name)).await? {
            Destination::open(&path)?.write(bytes)?;
            self.saved(label, &path);
        }
        Ok(())
    }
}
