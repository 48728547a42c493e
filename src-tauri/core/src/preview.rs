//! A page that an agent is still writing: scripts off, offline, and never stored.

use std::sync::Arc;

use crate::check::words;
use crate::frame::{Mode, Showing, Subject};
use crate::libraries::Supplies;
use crate::network::Grants;
use crate::page::{Loose, Page};
use crate::source::html::Outline;
use crate::{Kind, Result, Vitrine, limits};

/// Without a script, style or tag that is cut off at its end.
fn whole_part(html: &str) -> &str {
    let open = Outline::of(html)
        .tags
        .into_iter()
        .find(|tag| !tag.closed && matches!(tag.name.as_str(), "script" | "style" | "title"));
    let html = &html[..open.map_or(html.len(), |tag| tag.name_end)];
    &html[..html.rfind('<').filter(|at| !html[*at..].contains('>')).unwrap_or(html.len())]
}

impl Vitrine {
    /// `None` until the body has something in it.
    pub async fn preview(&self, kind: Kind, text: &str) -> Result<Option<Arc<Showing>>> {
        if !matches!(kind, Kind::Html | Kind::Markdown) || text.len() as u64 > limits::SOURCE_BYTES
        {
            return Ok(None);
        }
        let text = if kind == Kind::Html { whole_part(text) } else { text };
        let (entry, mut loose) = (kind.default_entry(), Loose::default());
        let files = [(entry.clone(), loose.add(text.as_bytes()))].into();
        let page = Page { kind, entry, files, support: Default::default(), loose };
        let drawn = ["<svg", "<img", "<input"].iter().any(|tag| text.contains(tag));
        if !drawn && words::of_source(&self.store, &page).await?.trim().is_empty() {
            return Ok(None);
        }
        let supplies = Arc::new(Supplies::stored(self.store.clone(), self.catalog()?, &page));
        Ok(Some(self.showings.open(Mode::Still, Subject::default(), page, Grants::NONE, supplies)))
    }
}
