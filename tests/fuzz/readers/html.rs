#![no_main]

use std::sync::LazyLock;

use vitrine_model::Kind;
use vitrine_model::text::Decoded;
use vitrine_pages::frame::inject::inject;
use vitrine_pages::libraries::Catalog;
use vitrine_pages::source::templates::Templates;
use vitrine_pages::source::{Syntax, markdown};

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::load(vitrine_fuzz::assets).unwrap());
static TEMPLATES: LazyLock<Templates> = LazyLock::new(|| Templates::new(vitrine_fuzz::assets));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = Kind::Html.default_entry();
    let text = Decoded::new(&path, Some(Kind::Html), bytes).text;
    for link in Syntax::Html.scan(&path, &text).unwrap().links {
        assert!(text.get(link.at).is_some());
    }
    let served = inject(&text, "artifact://a.localhost/", "/.vitrine/bridge.js", Default::default(), &CATALOG);
    assert!(served.html.contains("/.vitrine/bridge.js"));
    assert!(served.splices.original(served.html.len()) <= text.len());
    let _ = (markdown::scan(&path, &text), markdown::render(&TEMPLATES, &path, &text));
});
