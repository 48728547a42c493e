//! Decides which of the app's own files a packed page can do without.

use std::sync::LazyLock;

use regex::Regex;
use vitrine_model::Kind;
use vitrine_pages::frame::Mode;
use vitrine_pages::libraries::BUILTIN_ROOT;

/// The bridge loads these only in the app, and never in a file.
const FOR_THE_APP: [&str; 6] =
    ["compare.js", "find.js", "frame.js", "likeness.js", "recorder.js", "slides.js"];
/// The bridge loads these only when an author's script asks for what they provide.
const FOR_SCRIPTS: [&str; 3] = ["indexeddb.js", "mcp-app.js", "worker.js"];
/// The reader loads this build of Mermaid only in a check.
const FOR_CHECKS: &str = "scripts/mermaid-check.js";

/// This says what the documents of one packed page may load.
#[derive(Default)]
pub(super) struct NeededParts {
    /// An author's script may load anything that the version holds.
    scripts: bool,
    mermaid: bool,
    katex: bool,
}

impl NeededParts {
    /// Notes what a served document needs. `is_drawn` says that its diagrams come finished.
    pub fn add(&mut self, kind: Option<Kind>, html: &str, is_drawn: bool) {
        if !matches!(kind, Some(Kind::Markdown | Kind::Mermaid)) {
            self.scripts = true;
            return;
        }
        self.scripts |= html.split_once("<body>").is_none_or(|(_, body)| may_run_scripts(body));
        self.mermaid |= !is_drawn
            && (kind == Some(Kind::Mermaid) || html.contains("data-language=\"mermaid\""));
        self.katex |= html.contains("data-math-style") || html.contains("data-language=\"math\"");
    }

    /// Lists the libraries that the reader will import. A version holds these only if the stage ran
    /// that same document.
    pub fn reader_libraries(&self) -> Vec<String> {
        let libraries = [("katex", self.katex), ("mermaid", self.mermaid)];
        let used = libraries.into_iter().filter(|(_, is_used)| *is_used);
        used.map(|(name, _)| format!("{BUILTIN_ROOT}{name}.js")).collect()
    }

    /// Says whether the file at an address may be loaded, by a page that is packed for `mode`.
    pub fn includes(&self, address: &str, mode: Mode) -> bool {
        if let Some(file) = address.strip_prefix("/.vitrine/page/") {
            let is_unused =
                FOR_THE_APP.contains(&file) || (!self.scripts && FOR_SCRIPTS.contains(&file));
            return mode != Mode::Alone || !is_unused;
        }
        if address.strip_prefix(BUILTIN_ROOT) == Some(FOR_CHECKS) {
            return false;
        }
        // Mermaid may load KaTeX, for a formula in a label.
        match address.strip_prefix(BUILTIN_ROOT).filter(|_| !self.scripts && !self.mermaid) {
            Some(file) => {
                !is_part_of("mermaid", file) && (self.katex || !is_part_of("katex", file))
            }
            None => true,
        }
    }
}

fn is_part_of(library: &str, file: &str) -> bool {
    file.strip_prefix("chunks/").unwrap_or(file).starts_with(library) && file.ends_with(".js")
}

/// Looks for a script, a frame, an event handler or a script's address.
fn may_run_scripts(html: &str) -> bool {
    static CODE: LazyLock<Regex> = LazyLock::new(|| {
        let element = "<(?:script|iframe|object|embed)";
        let handler = r#"<[a-z](?:"[^"]*"|'[^']*'|[^"'>])*[ \t\n]on[a-z]+ *="#;
        let address = r#"=["']?javascript:"#;
        Regex::new(&format!("{element}|{handler}|{address}")).expect("a valid pattern")
    });
    CODE.is_match(&html.to_ascii_lowercase())
}
