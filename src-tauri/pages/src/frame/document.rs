//! Renders a file of any kind as the HTML document that shows it.

use std::sync::Arc;

use minijinja::context;
use vitrine_model::text::{Decoded, offset_of};
use vitrine_model::{FilePath, Kind, Result, failed};
use vitrine_system::run_blocking;

use super::Showing;
use super::inject::{Injected, inject};
use crate::form::{Form, REACT_DOCUMENT, REACT_IMPORTS};
use crate::resources::Resources;
use crate::source::link::{ImportMap, encode_path};
use crate::source::markdown;

pub struct Document {
    pub kind: Kind,
    /// The source is the text as its author wrote it.
    pub source: String,
    pub injected: Injected,
}

impl Document {
    pub fn script(&self, index: usize) -> Option<&str> {
        self.injected.scripts.get(index).map(|(_, text)| text.as_str())
    }

    /// Maps a place in the served document, or in one of its inline scripts, to a source offset.
    pub fn source_offset(&self, form: Form, line: u32, column: u32) -> Option<usize> {
        match (self.kind, form) {
            (Kind::Html, Form::Script(index)) => Some(
                self.injected.scripts.get(index)?.0 + offset_of(self.script(index)?, line, column),
            ),
            (Kind::Html, _) => {
                Some(self.injected.splices.original(offset_of(&self.injected.html, line, column)))
            }
            (Kind::React, _) | (_, Form::Script(_)) => None,
            _ => Some(offset_of(&self.source, line, column)),
        }
    }
}

impl Showing {
    pub(crate) async fn text(&self, resources: &Resources, path: &FilePath) -> Result<String> {
        Ok(Decoded::new(
            path,
            self.page.kind_of(path),
            &self.page.read(&*resources.blobs, path).await?,
        )
        .text)
    }

    pub(crate) async fn document(
        &self,
        resources: &Resources,
        path: &FilePath,
        kind: Kind,
    ) -> Result<Arc<Document>> {
        if let Some(document) = self.documents.lock().get(path) {
            return Ok(document.clone());
        }
        let (source, kind) = match &self.subject.showing_options.frozen {
            Some(html) if *path == self.page.entry => (html.clone(), Kind::Html),
            _ => (self.text(resources, path).await?, kind),
        };
        let (mut shell, mut imports) = (String::new(), ImportMap::default());
        if kind == Kind::React {
            let stored = async |key| {
                self.page_libraries
                    .file(key)
                    .await
                    .ok_or_else(|| failed!("{path} was not compiled"))
            };
            shell = String::from_utf8_lossy(&stored(REACT_DOCUMENT).await?).into_owned();
            imports = serde_json::from_slice(&stored(REACT_IMPORTS).await?).unwrap_or_default();
        }
        let address = format!("{}/{}", self.origin(), encode_path(path.as_str()));
        let (templates, name, title) =
            (resources.templates.clone(), path.clone(), self.subject.title.clone());
        let (catalog, bridge) = (resources.catalog()?, super::shared_scripts::bridge_address(self));
        let render = move || -> Result<Document> {
            let html = match kind {
                Kind::Html => &source,
                Kind::React => &shell,
                Kind::Markdown => &markdown::render(&templates, &name, &source)?,
                Kind::Mermaid | Kind::Svg => {
                    &templates.render("page/figure.html", context! { title, kind, source })?
                }
            };
            let injected = inject(html, &address, &bridge, imports, &catalog);
            Ok(Document { kind, source, injected })
        };
        let document = Arc::new(run_blocking(render).await??);
        self.weigh(super::weight_of(&document.injected.html));
        self.documents.lock().insert(path.clone(), document.clone());
        Ok(document)
    }
}
