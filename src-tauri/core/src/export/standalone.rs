//! One HTML file that holds all that the frame handler would give a page. A small runtime in it
//! then answers the page's requests.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use base64::prelude::*;
use http::header::{ACCEPT, CONTENT_TYPE};
use http::{Request, Response};
use minijinja::context;
use regex::Regex;
use serde::Serialize;

use super::remarks::Remarks;
use crate::check::module_key;
use crate::frame::{self, Form, Showing};
use crate::libraries::BUILTIN_ROOT;
use crate::source::link::{LIBRARY_ROOT, encode_path};
use crate::source::text::script_json;
use crate::{Kind, Result, Vitrine, failed};

#[derive(Default, Serialize)]
struct Capsule {
    entry: String,
    files: BTreeMap<String, File>,
    /// The other documents, as they are served to someone who follows a link.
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
    vitrine: &Vitrine,
    showing: &Showing,
    remarks: Option<Remarks>,
) -> Result<String> {
    let page = &showing.page;
    let mut capsule =
        Capsule { entry: showing.url().replace(&showing.origin(), ""), ..Capsule::default() };
    let mut wanted = vec!["/.vitrine/bridge.js".to_owned()];
    let mut document = String::new();
    for path in page.files.keys() {
        let (address, kind) = (format!("/{path}"), page.kind_of(path));
        if *path == page.entry || matches!(kind, Some(Kind::Html | Kind::Markdown | Kind::Mermaid))
        {
            let answer = ask(vitrine, showing, &address, "text/html").await?;
            let html = String::from_utf8_lossy(answer.body()).replace(&showing.origin(), "");
            wanted.extend(around_import_map(&html).into_iter().flat_map(mentions));
            if matches!(kind, Some(Kind::Markdown | Kind::Mermaid)) {
                wanted.extend(reader_libraries(&html));
            }
            if *path == page.entry {
                document = html;
            } else {
                capsule.pages.insert(address.clone(), html);
            }
        }
        if page.support.contains_key(&module_key(path)) {
            wanted.push(format!("{address}{}", Form::Module));
        }
        // The document is in the file already, and may be most of it.
        if *path != page.entry || page.kind != Kind::Html {
            wanted.push(address);
        }
    }
    wanted.extend(page.support.keys().filter_map(|key| match key.split_once('/')? {
        ("builtin", file) => Some(format!("{BUILTIN_ROOT}{file}")),
        ("lib", name) => Some(format!("{LIBRARY_ROOT}{}", name.rsplit_once('#')?.0)),
        _ => None,
    }));

    let (catalog, mut asked) = (vitrine.catalog()?, BTreeSet::new());
    while let Some(address) = wanted.pop() {
        if !asked.insert(address.clone()) {
            continue;
        }
        let answer = ask(vitrine, showing, &address, "*/*").await?;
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

    let values =
        context! { title => showing.subject.title, document, capsule => script_json(&capsule) };
    let alone = vitrine.templates.render("page/standalone.html", values)?;
    match remarks {
        Some(remarks) => remarks.around(vitrine, alone),
        None => Ok(alone),
    }
}

async fn ask(
    vitrine: &Vitrine,
    showing: &Showing,
    address: &str,
    accept: &str,
) -> Result<Response<Vec<u8>>> {
    // A library's name is an address already.
    let path =
        if address.starts_with(LIBRARY_ROOT) { address.to_owned() } else { encode_path(address) };
    let request = Request::get(showing.origin() + &path).header(ACCEPT, accept).body(Vec::new());
    let request = request.map_err(|error| failed!("{address} cannot be exported: {error}"))?;
    let answer = frame::respond(vitrine, &request).await;
    if answer.status().is_server_error() {
        return Err(failed!("{address} cannot be exported; see {}", vitrine.home.log().display()));
    }
    Ok(answer)
}

/// A component's import map offers every built-in module; the version holds the ones that it uses.
fn around_import_map(html: &str) -> [&str; 2] {
    let (before, rest) =
        html.split_once("<script type=\"importmap\" data-vitrine>").unwrap_or((html, ""));
    [before, rest.split_once("</script>").map_or("", |(_, after)| after)]
}

/// The app's own files that a text names.
fn mentions(text: &str) -> impl Iterator<Item = String> {
    static OWN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)/\.vitrine/(?:page|builtin)/[\w./-]+").expect("a valid pattern")
    });
    OWN.find_iter(text).map(|found| found.as_str().to_owned())
}

/// What the reader will import. A version holds these only if the stage ran that very document.
fn reader_libraries(html: &str) -> impl Iterator<Item = String> {
    let used = ["katex", "mermaid"].into_iter().filter(|name| html.contains(name));
    used.map(|name| format!("{BUILTIN_ROOT}{name}.js"))
}
