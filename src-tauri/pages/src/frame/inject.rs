//! Makes the few changes that an ordinary HTML document needs in order to run in the sandbox.

use html_escape::encode_quoted_attribute;
use vitrine_model::text::{Splices, script_json};

use crate::form::Form;
use crate::libraries::Catalog;
use crate::source::html::{Outline, ScriptType, Tag};
use crate::source::link::{ImportMap, Role, Target, library_address};
use crate::source::{css, script};

pub struct Injected {
    pub html: String,
    pub splices: Splices,
    /// These inline scripts were given an address. Each comes with its offset in the source.
    pub scripts: Vec<(usize, String)>,
}

/// Injects the script at `bridge` into a document that is served at `address`, and adds `imports`
/// to its import map.
pub fn inject(
    text: &str,
    address: &str,
    bridge: &str,
    mut imports: ImportMap,
    catalog: &Catalog,
) -> Injected {
    let outline = Outline::of(text);
    let is_module = |tag: &Tag| tag.name == "script" && tag.script_type() == ScriptType::Module;
    if outline.tags.iter().any(is_module) {
        catalog.offer_modules(&mut imports);
    }
    let (mut splices, mut scripts, mut imports) = (Splices::default(), Vec::new(), Some(imports));
    let (mut line, mut counted) = (1, 0);
    for tag in &outline.tags {
        redirect_links(tag, &mut splices);
        let content = &text[tag.content.clone()];
        // The libraries that compile these in the page report faults by this line.
        if matches!(tag.value("type"), Some("text/babel" | "text/jsx" | "text/tailwindcss")) {
            line += text[counted..tag.content.start].matches('\n').count();
            counted = tag.content.start;
            splices.insert(tag.name_end, format!(" data-vitrine-line=\"{line}\" "));
        }
        match tag.name.as_str() {
            "meta"
                if tag
                    .value("http-equiv")
                    .is_some_and(|name| name.eq_ignore_ascii_case("content-security-policy")) =>
            {
                disable(tag, &["http-equiv"], &mut splices);
            }
            "style" if !tag.foreign && content.contains("//") => {
                css::redirect(content, tag.content.start, &mut splices)
            }
            "script"
                if tag.foreign
                    || tag.in_template
                    || !tag.closed
                    || tag.attribute("src").is_some() => {}
            // WebKit masks the errors of an inline script whose origin is opaque, but not of one
            // loaded with CORS. The text stays where it is, for scripts that read it.
            "script" if tag.script_type() == ScriptType::Classic && !content.trim().is_empty() => {
                splices.insert(
                    tag.name_end,
                    format!(" src=\"{address}{}\" crossorigin=\"\" ", Form::Script(scripts.len())),
                );
                disable(
                    tag,
                    &["async", "defer", "integrity", "onload", "onerror", "crossorigin", "charset"],
                    &mut splices,
                );
                scripts.push((tag.content.start, content.to_owned()));
            }
            "script" if tag.script_type() == ScriptType::Module => {
                script::report_late_errors(content, tag.content.start, &mut splices)
            }
            "script" if tag.script_type() == ScriptType::ImportMap => {
                if let Ok(own) = serde_json::from_str::<ImportMap>(content) {
                    let mut merged = imports.take().unwrap_or_default();
                    // A folder of the page's own map must win over a built-in file within it.
                    merged.imports.retain(|name, _| own.resolve(name).is_none());
                    merged.imports.extend(catalog.replaced_by(&own));
                    merged.imports.extend(own.imports);
                    merged.scopes.extend(own.scopes);
                    splices.replace(tag.content.clone(), script_json(&merged.offline()));
                }
            }
            _ => {}
        }
    }
    let mut head = String::from(if outline.whole { "" } else { "<!doctype html>" });
    head += &format!("<script src=\"{bridge}\" crossorigin></script>");
    if let Some(imports) = imports {
        head += &format!(
            "<script type=\"importmap\" data-vitrine>{}</script>",
            script_json(&imports.offline())
        );
    }
    if !outline.whole {
        head += "<link rel=\"stylesheet\" href=\"/.vitrine/page/fragment.css\" crossorigin>";
    }
    splices.insert(outline.prologue_end, head);
    Injected { html: splices.apply(text), splices, scripts }
}

/// Sends outside libraries to their addresses inside the showing, and has files loaded with CORS,
/// so that their errors, their rules and their pixels can be read as in an ordinary page.
fn redirect_links(tag: &Tag, splices: &mut Splices) {
    let mut with_cors = false;
    for link in tag.links() {
        match Target::of(&link.url, "") {
            Target::Outside(url) if link.role.is_library() => {
                splices.replace(link.at, encode_quoted_attribute(&library_address(&url)));
                with_cors = true;
            }
            Target::Own(_) | Target::Above => {
                with_cors |= link.role.is_library() || link.role == Role::Image
            }
            _ => {}
        }
    }
    if with_cors && !tag.foreign {
        // What is served is decoded or rewritten, so it need not match the author's hash.
        disable(tag, &["integrity"], splices);
        if tag.attribute("crossorigin").is_none() {
            splices.insert(tag.name_end, " crossorigin=\"\" ");
        }
    }
}

fn disable(tag: &Tag, names: &[&str], splices: &mut Splices) {
    for attribute in
        tag.attributes.iter().filter(|attribute| names.contains(&attribute.name.as_str()))
    {
        splices.insert(attribute.name_at, "data-vitrine-");
    }
}
