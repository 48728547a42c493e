//! Tests properties of paths, edits and the bridge's injection, on generated input.

use proptest::prelude::*;
use scraper::{Html, Node};
use vitrine_model::FilePath;
use vitrine_model::edits::Edit;
use vitrine_pages::frame::inject::inject;
use vitrine_pages::libraries::Catalog;
use vitrine_pages::source::link::{ImportMap, Target, decode_path, encode_path};

use crate::support::{assets, seeded};

fn joined(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 0..most).prop_map(|pieces| pieces.concat())
}

fn paths() -> impl Strategy<Value = String> {
    joined(
        &[
            "a", "é", "売", " ", ".", "..", "/", "/", "\\", "\0", "%2e", "%2F", "?", "#", ":",
            ".vitrine", ".VITRINE",
        ],
        8,
    )
}

const OPENINGS: &[&str] = &[
    "<!doctype html>",
    "<!DOCTYPE html>\n<html lang=en><head>",
    "<!-- <head> -->\n<!doctype html><html>\n<body class=a>",
    "<!doctype html><title>a <script></title>",
    "<html><HEAD data-a='>'>",
    "<?xml version='1.0'?><!DOCTYPE html PUBLIC \"-//W3C//DTD XHTML 1.0 Strict//EN\" \"x\"><html>",
];

const MARKUP: &[&str] = &[
    "words & 売上 ",
    "\n",
    "<p>",
    "</p>",
    "<b id=x>",
    "</head>",
    "<body>",
    "<table><tr><td>",
    "</table>",
    "<!-- <script>a</script> -->",
    "<script>let a = '<p>';</script>",
    "<SCRIPT defer async>1 < 2</SCRIPT >",
    "<script type=module>export {}</script>",
    "<script type='application/json'>{\"a\": \"<b>\"}</script>",
    "<script/>b()</script>",
    "<script>/*<!--<script>*/</script>",
    "<style>a { content: '<script>' }</style>",
    "<textarea><script>c</script></textarea>",
    "<template><script>d</script></template>",
    "<svg><script>e</script><title>f</title></svg>",
    "<noscript><img src=a.png></noscript>",
    "<img alt='<script>' src=a.png/>",
    "<a href=\"?a=1&amp;b\" title=\"'>\">",
    "<link rel=stylesheet href=a.css>",
    "<script>",
    "<",
    "<i a=",
];

/// Describes each node of a document, leaving out those that the injection adds.
fn authored(html: &str) -> Vec<String> {
    let document = Html::parse_document(html);
    let is_added = |node: &Node| {
        node.as_element().is_some_and(|tag| {
            tag.attr("data-vitrine").is_some() || tag.attr("src") == Some("/.vitrine/bridge.js")
        })
    };
    let nodes = document.tree.root().descendants();
    let own = nodes.filter(|node| {
        !is_added(node.value()) && !node.parent().is_some_and(|parent| is_added(parent.value()))
    });
    let described = own.filter_map(|node| {
        let what = match node.value() {
            Node::Element(tag) => {
                let kept = tag
                    .attrs()
                    .filter(|(name, value)| *name != "crossorigin" && !value.contains(";vitrine-"));
                let mut attributes: Vec<_> = kept
                    .map(|(name, value)| (name.trim_start_matches("data-vitrine-"), value))
                    .collect();
                attributes.sort();
                format!("<{} {attributes:?}>", tag.name())
            }
            Node::Text(text) if text.trim().is_empty() => return None,
            Node::Text(text) => format!("{:?}", text.trim()),
            Node::Comment(_) => return None,
            other => format!("{other:?}"),
        };
        Some(format!("{} {what}", node.ancestors().count()))
    });
    // A comment before an implied <head> ends up inside it, so only the comments' order is
    // compared.
    let comments = document
        .tree
        .root()
        .descendants()
        .filter_map(|node| Some(node.value().as_comment()?.to_string()));
    described.chain(comments).chain([format!("{:?}", document.quirks_mode)]).collect()
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_path_that_is_taken_stays_inside_and_finds_itself(text in paths()) {
        let segments: Vec<_> = text.split('/').collect();
        let is_sound = !text.contains(['\\', '\0'])
            && !segments.iter().any(|segment| ["", ".", ".."].contains(segment))
            && segments[0].to_lowercase() != ".vitrine";
        prop_assert_eq!(text.parse::<FilePath>().is_ok(), is_sound);
        if is_sound {
            prop_assert_eq!(&decode_path(&encode_path(&text)), &text);
            prop_assert_eq!(Target::of(&encode_path(&text), "index.html"), Target::Own(text));
        }
    }

    #[test]
    fn an_edit_is_made_exactly_when_its_text_is_there_once(
        text in joined(&["a", "b", "é", "\n"], 12),
        old in joined(&["a", "b", "é", "\n"], 4),
        new in joined(&["a", "$1", "\n"], 3),
    ) {
        let places: Vec<_> = text.char_indices().map(|(at, _)| at).filter(|at| text[*at..].starts_with(&old)).collect();
        let mut edited = text.clone();
        let edit = Edit { path: None, old: old.replace('\n', "\r\n"), new: new.clone() };
        let made = edit.apply(0, "index.html", &mut edited).is_ok();
        prop_assert_eq!(made, places.len() == 1 && !old.is_empty());
        prop_assert_eq!(edited, if made { text.replacen(&old, &new, 1) } else { text });
    }

    #[test]
    fn the_bridge_comes_first_and_the_page_is_otherwise_unchanged(
        opening in prop::sample::select(OPENINGS),
        rest in joined(MARKUP, 8),
    ) {
        static CATALOG: std::sync::LazyLock<Catalog> = std::sync::LazyLock::new(|| Catalog::load(assets).unwrap());
        let page = format!("{opening}{rest}");
        let served = inject(&page, "artifact://a.localhost/index.html", vitrine_pages::frame::BRIDGE, ImportMap::default(), &CATALOG).html;
        prop_assert_eq!(authored(&served), authored(&page), "{}", served);
        let document = Html::parse_document(&served);
        let first = document.tree.root().descendants().find_map(|node| node.value().as_element().filter(|tag| tag.name() == "script"));
        prop_assert_eq!(first.and_then(|script| script.attr("src")), Some("/.vitrine/bridge.js"));
    }
}
