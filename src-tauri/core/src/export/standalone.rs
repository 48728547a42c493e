//! Writes one HTML file that holds all that the frame handler would give a page. A small runtime in
//! that file then answers the page's requests.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use base64::prelude::*;
use http::header::{ACCEPT, CONTENT_TYPE};
use http::{Request, Response};
use minijinja::context;
use regex::Regex;
use serde::Serialize;
use vitrine_model::text::script_json;
use vitrine_model::{Kind, Result, failed};
use vitrine_pages::form::{Form, module_key};
use vitrine_pages::frame::{BRIDGE, Showing};
use vitrine_pages::libraries::BUILTIN_ROOT;
use vitrine_pages::source::link::{LIBRARY_ROOT, encode_path};

use super::exported_comments::ExportedComments;
use super::needed_parts::NeededParts;
use super::packed_drawings::is_portable;
use crate::serving::PageServer;

#[derive(Default, Serialize)]
struct PackedPage {
    entry: String,
    files: BTreeMap<String, File>,
    /// These are the page's other documents, as they are served to someone who follows a link.
    pages: BTreeMap<String, String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum File {
    Text { r#type: String, text: String },
    Bytes { r#type: String, base64: String },
}

impl File {
    fn of(answer: Response<Vec<u8>>) -> Self {
        let media = answer.headers().get(CONTENT_TYPE).and_then(|media| media.to_str().ok());
        let r#type = media.unwrap_or_default().to_owned();
        match String::from_utf8(answer.into_body()) {
            Ok(text) if r#type.contains("charset") => File::Text { r#type, text },
            other => {
                let bytes = other.map_or_else(|error| error.into_bytes(), String::into_bytes);
                File::Bytes { r#type, base64: BASE64_STANDARD.encode(bytes) }
            }
        }
    }
}

pub(super) async fn file(
    server: &PageServer,
    showing: &Showing,
    exported_comments: Option<ExportedComments>,
) -> Result<String> {
    let page = &showing.page;
    let mut capsule =
        PackedPage { entry: showing.url().replace(&showing.origin(), ""), ..PackedPage::default() };
    let mut wanted = vec![BRIDGE.to_owned()];
    let (mut document, mut needed_parts) = (String::new(), NeededParts::default());
    let is_drawn = page.prepared(&server.store).await?.as_deref().is_some_and(is_portable);
    for path in page.files.keys() {
        let (address, kind) = (format!("/{path}"), page.kind_of(path));
        if *path == page.entry || matches!(kind, Some(Kind::Html | Kind::Markdown | Kind::Mermaid))
        {
            let answer = ask(server, showing, &address, "text/html").await?;
            let html = String::from_utf8_lossy(answer.body()).replace(&showing.origin(), "");
            wanted.extend(around_import_map(&html).into_iter().flat_map(mentions));
            needed_parts.add(kind, &html, is_drawn && *path == page.entry);
            if *path == page.entry {
                document = html;
            } else {
                capsule.pages.insert(address.clone(), html);
            }
        }
        if page.support.contains_key(&module_key(path)) {
            wanted.push(format!("{address}{}", Form::Module));
        }
        // An HTML entry is not packed again, since it is the document itself and may be most of the
        // file.
        if *path != page.entry || page.kind != Kind::Html {
            wanted.push(address);
        }
    }
    wanted.extend(needed_parts.reader_libraries());
    wanted.extend(page.support.keys().filter_map(|key| match key.split_once('/')? {
        ("builtin", file) => Some(format!("{BUILTIN_ROOT}{file}")),
        ("lib", name) => Some(format!("{LIBRARY_ROOT}{}", name.rsplit_once('#')?.0)),
        _ => None,
    }));

    let (catalog, mut asked) = (server.resources.catalog()?, BTreeSet::new());
    while let Some(address) = wanted.pop() {
        if !needed_parts.includes(&address, showing.mode) || !asked.insert(address.clone()) {
            continue;
        }
        let answer = ask(server, showing, &address, "*/*").await?;
        if !answer.status().is_success() {
            continue;
        }
        let file = File::of(answer);
        match (address.strip_prefix(BUILTIN_ROOT), &file) {
            (Some(name), _) => {
                wanted.extend(catalog.needs(name).map(|needed| format!("{BUILTIN_ROOT}{needed}")))
            }
            (None, File::Text { text, .. }) => {
                wanted.extend(mentions(text).filter(|address| !address.starts_with(BUILTIN_ROOT)))
            }
            _ => {}
        }
        capsule.files.insert(address, file);
    }

    let values = context! { title => showing.subject.title, document, capsule => script_json(&capsule), served => showing.served_at() };
    let alone = server.resources.templates.render("page/standalone.html", values)?;
    match exported_comments {
        Some(exported_comments) => exported_comments.around(server, alone),
        None => Ok(alone),
    }
}

async fn ask(
    server: &PageServer,
    showing: &Showing,
    address: &str,
    accept: &str,
) -> Result<Response<Vec<u8>>> {
    // A library's name is percent-encoded already.
    let path =
        if address.starts_with(LIBRARY_ROOT) { address.to_owned() } else { encode_path(address) };
    let request = Request::get(showing.origin() + &path).header(ACCEPT, accept).body(Vec::new());
    let request = request.map_err(|error| failed!("{address} cannot be exported: {error}"))?;
    let answer = server.respond(&request).await;
    if answer.status().is_server_error() {
        return Err(failed!("{address} cannot be exported; vitrine.log says why"));
    }
    Ok(answer)
}

/// Gives the HTML before and after the import map. The map names every built-in module, and only
/// those that the version uses are packed.
fn around_import_map(html: &str) -> [&str; 2] {
    let (before, rest) =
        html.split_once("<script type=\"importmap\" data-vitrine>").unwrap_or((html, ""));
    [before, rest.split_once("</script>").map_or("", |(_, after)| after)]
}

/// Finds the app's own files that a text names.
fn mentions(text: &str) -> impl Iterator<Item = String> {
    static OWN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)/\.vitrine/(?:page|builtin)/[\w./-]+").expect("a valid pattern")
    });
    OWN.find_iter(text).map(|found| found.as_str().to_owned())
}
