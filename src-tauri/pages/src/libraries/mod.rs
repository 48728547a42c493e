//! Provides the libraries that a page runs with, which are built in, or else are fetched once by
//! the check and pinned, that is, stored with the version.

mod catalog;
mod fetch;
mod font_slices;
mod relocate;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::OnceCell;
use url::Url;
use vitrine_model::config::LibrarySources;
use vitrine_model::page::{Blob, Blobs, Bytes, HashedBytes, Page, UnstoredBlobs};
use vitrine_system::proxy::SystemProxy;
use vitrine_system::run_blocking;

use crate::source::link::library_name;
use fetch::Fetcher;

pub use catalog::Catalog;
pub(crate) use relocate::links_in;

pub const BUILTIN_ROOT: &str = "/.vitrine/builtin/";

#[derive(Clone)]
pub struct Library {
    pub bytes: Bytes,
    pub media: String,
    pub built_in: bool,
}

/// The error says why the library is unavailable.
pub type LibraryResult = Result<Library, String>;

/// This holds the libraries and compiled files that one showing may load. During a check, all that
/// the page loads is kept for the version.
pub struct PageLibraries {
    blobs: Arc<dyn Blobs>,
    catalog: Arc<Catalog>,
    /// The keys are paths under `.vitrine/`: `builtin/<file>`, `lib/<name>#<media type>`, and
    /// compiled files.
    kept: Mutex<(BTreeMap<String, Blob>, UnstoredBlobs)>,
    check: Option<Check>,
}

struct Check {
    fetcher: Arc<Fetcher>,
    /// The previous version's libraries are reused, so that a revision does not fetch them again.
    inherited: BTreeMap<String, Blob>,
    asked: Mutex<HashMap<String, Arc<OnceCell<LibraryResult>>>>,
}

fn pinned_in<'a>(support: &'a BTreeMap<String, Blob>, name: &str) -> Option<(&'a str, &'a Blob)> {
    let start = format!("lib/{name}#");
    let (key, blob) = support.range(start.clone()..).next()?;
    Some((key.strip_prefix(&start)?, blob))
}

pub fn media_type(path: &str) -> String {
    match mime_guess::from_path(path).first_raw() {
        _ if [".ts", ".tsx", ".jsx", ".cjs"].iter().any(|end| path.ends_with(end)) => {
            "text/javascript"
        }
        Some(media) => media,
        None => "application/octet-stream",
    }
    .to_owned()
}

impl PageLibraries {
    /// Offers what a stored page was checked with, and fetches nothing.
    pub fn stored(blobs: Arc<dyn Blobs>, catalog: Arc<Catalog>, page: &Page) -> Self {
        Self {
            blobs,
            catalog,
            kept: Mutex::new((page.support.clone(), page.unstored.clone())),
            check: None,
        }
    }

    pub fn for_check(
        self,
        sources: LibrarySources,
        proxy: Arc<SystemProxy>,
        inherited: BTreeMap<String, Blob>,
    ) -> Self {
        let fetcher = Arc::new(Fetcher::new(sources, proxy));
        Self { check: Some(Check { fetcher, inherited, asked: Mutex::default() }), ..self }
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub fn keep(&self, key: String, bytes: impl Into<Bytes>) {
        self.keep_hashed(key, HashedBytes::of(bytes));
    }

    fn keep_hashed(&self, key: String, file: HashedBytes) {
        let (support, unstored) = &mut *self.kept.lock();
        support.insert(key, unstored.add_hashed(file));
    }

    pub fn add_to(&self, page: &mut Page) {
        let (support, unstored) = self.kept.lock().clone();
        page.support = support;
        page.unstored.extend(unstored);
    }

    /// Says whether a library is being fetched. That delay does not count against the page.
    pub fn is_fetching(&self) -> bool {
        self.check.as_ref().is_some_and(|check| check.fetcher.is_busy())
    }

    pub async fn file(&self, key: &str) -> Option<Bytes> {
        let blob = self.kept.lock().0.get(key).cloned()?;
        self.bytes(&blob).await
    }

    async fn bytes(&self, blob: &Blob) -> Option<Bytes> {
        let unstored = self.kept.lock().1.get(&blob.hash).cloned();
        match unstored {
            Some(bytes) => Some(bytes),
            None => self.blobs.blob(&blob.hash).await.ok(),
        }
    }

    /// Gives the copy of a built-in file that the version was checked with, or else the app's own.
    pub async fn builtin(&self, file: &str) -> Option<Bytes> {
        self.keep_builtin(file);
        match self.file(&format!("builtin/{file}")).await {
            Some(bytes) => Some(bytes),
            None => self.catalog.read(file).map(|read| read.bytes),
        }
    }

    /// Keeps a built-in file, with all that it may load later.
    pub fn keep_builtin(&self, file: &str) {
        let mut wanted =
            vec![file].into_iter().filter(|_| self.check.is_some()).collect::<Vec<_>>();
        while let Some(file) = wanted.pop() {
            let key = format!("builtin/{file}");
            let is_kept = self.kept.lock().0.contains_key(&key);
            if !is_kept && let Some(read) = self.catalog.read(file) {
                self.keep_hashed(key, read);
                wanted.extend(self.catalog.needs(file));
            }
        }
    }

    /// Gives the library at an outside address. `integrity` is the attribute of the first tag that
    /// asks for it.
    pub async fn library(&self, url: &Url, integrity: Option<&str>) -> LibraryResult {
        let name = library_name(url);
        let Some(check) = &self.check else {
            let found = self.pinned(name).await.or_else(|| self.routed(name));
            return found.ok_or_else(|| {
                "it was not loaded while the page was checked, so it is not pinned".to_owned()
            });
        };
        let once = check.asked.lock().entry(name.to_owned()).or_default().clone();
        once.get_or_init(|| self.obtain(check, url, integrity)).await.clone()
    }

    /// Says why the check could not get a library.
    pub fn failure(&self, url: &Url) -> Option<String> {
        self.check.as_ref()?.asked.lock().get(library_name(url))?.get()?.clone().err()
    }

    /// Finds a library that the check could not get, and that is not a stylesheet or a font.
    pub fn failed_script(&self) -> Option<(Url, String)> {
        let asked = self.check.as_ref()?.asked.lock();
        let mut scripts =
            asked.iter().filter(|(name, _)| !name.contains("css") && !name.contains("font"));
        scripts.find_map(|(name, result)| {
            Some((format!("https://{name}").parse().ok()?, result.get()?.clone().err()?))
        })
    }

    async fn pinned(&self, name: &str) -> Option<Library> {
        let (media, blob) = pinned_in(&self.kept.lock().0, name)
            .map(|(media, blob)| (media.to_owned(), blob.clone()))?;
        Some(Library { bytes: self.bytes(&blob).await?, media, built_in: false })
    }

    fn routed(&self, name: &str) -> Option<Library> {
        let (file, bytes) = self.catalog.route(name)?;
        self.catalog.needs(&file).for_each(|needed| self.keep_builtin(needed));
        Some(Library { bytes, media: media_type(&file), built_in: true })
    }

    async fn obtain(&self, check: &Check, url: &Url, integrity: Option<&str>) -> LibraryResult {
        let name = library_name(url);
        let mut found = self.pinned(name).await.or_else(|| self.routed(name));
        if found.is_none()
            && let Some((media, blob)) = pinned_in(&check.inherited, name)
        {
            let bytes =
                self.bytes(blob).await.filter(|bytes| fetch::verify(bytes, integrity).is_ok());
            found = bytes.map(|bytes| Library { bytes, media: media.to_owned(), built_in: false });
        }
        let library = match found {
            Some(library) => library,
            None => {
                let (fetcher, url, integrity) =
                    (check.fetcher.clone(), url.clone(), integrity.map(str::to_owned));
                let _turn = check.fetcher.turn().await;
                let pin = move || fetcher.fetch(&url, integrity.as_deref()).map(relocate::relocate);
                run_blocking(pin).await.map_err(|error| error.to_string())??
            }
        };
        self.keep(format!("lib/{name}#{}", library.media), library.bytes.clone());
        Ok(library)
    }
}
