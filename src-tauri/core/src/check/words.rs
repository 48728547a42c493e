//! A page's text for the search index, when there is no stage to read it off.

use std::sync::LazyLock;

use regex::Regex;

use crate::page::Page;
use crate::store::Store;
use crate::{Kind, Result};

pub(crate) async fn of_source(store: &Store, page: &Page) -> Result<String> {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"(?is)<script\b.*?</script>?|<style\b.*?</style>?|<title\b.*?</title>?|<[a-z/!][^>]*>",
        )
        .expect("a valid pattern")
    });
    let text = page.text(store, &page.entry).await?.unwrap_or_default();
    Ok(match page.kind {
        Kind::Html | Kind::Svg => {
            html_escape::decode_html_entities(&MARKUP.replace_all(&text, " ")).into_owned()
        }
        _ => text,
    })
}
