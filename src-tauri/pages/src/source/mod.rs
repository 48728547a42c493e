//! Parses what authors write, to find what each file refers to and what is wrong with its syntax.

pub mod context;
pub mod css;
pub mod html;
pub mod link;
pub mod markdown;
mod nesting;
pub mod react;
pub mod reword;
pub mod script;
pub mod templates;
mod text_runs;

use vitrine_model::{FilePath, Kind, ProblemKind, Result, Title};

use link::{ImportMap, Link, Role};

/// The error is at a byte offset of the file's text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SyntaxError {
    pub kind: ProblemKind,
    pub at: usize,
    pub message: String,
}

/// A scan lists what one file refers to, and what is wrong with it.
#[derive(Debug, Default)]
pub struct Scan {
    pub links: Vec<Link>,
    pub flaws: Vec<SyntaxError>,
    pub title: Option<Title>,
    /// This is an HTML document's first heading.
    pub heading: Option<Title>,
    pub import_map: ImportMap,
    /// This is the address of the document's `<base>`.
    pub base: Option<String>,
}

impl Scan {
    /// Adds the scan of a part of the file that starts at `offset`.
    fn absorb(&mut self, part: Scan, offset: usize) {
        let moved = |link: Link| Link { at: link.at.start + offset..link.at.end + offset, ..link };
        self.links.extend(part.links.into_iter().map(moved));
        self.flaws.extend(
            part.flaws.into_iter().map(|flaw| SyntaxError { at: flaw.at + offset, ..flaw }),
        );
    }
}

/// The syntax says which parser reads a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Syntax {
    Html,
    Markdown,
    Css,
    Script,
    Module,
    Tsx,
    Ts,
    /// The file is not scanned, since it refers to nothing that can be found without running it.
    Opaque,
}

impl Syntax {
    pub fn of_entry(kind: Kind) -> Self {
        match kind {
            Kind::Html | Kind::Svg => Syntax::Html,
            Kind::Markdown => Syntax::Markdown,
            Kind::React => Syntax::Tsx,
            Kind::Mermaid => Syntax::Opaque,
        }
    }

    /// Gives the syntax of the file at `path`, when a file in this syntax links to it in `role`.
    pub fn of_link(self, role: Role, path: &FilePath) -> Self {
        let compiled = matches!(self, Syntax::Tsx | Syntax::Ts);
        match (role, path.extension().as_str()) {
            (Role::Style, _) | (Role::Module, "css") => Syntax::Css,
            (Role::Module, "ts" | "mts") if compiled => Syntax::Ts,
            (Role::Module, "tsx" | "jsx" | "js" | "mjs") if compiled => Syntax::Tsx,
            (Role::Module, "js" | "mjs") => Syntax::Module,
            (Role::Script, _) => Syntax::Script,
            (Role::Page | Role::Frame, "html" | "htm") => Syntax::Html,
            (Role::Page | Role::Frame, "md" | "markdown") => Syntax::Markdown,
            _ => Syntax::Opaque,
        }
    }

    pub fn scan(self, path: &FilePath, text: &str) -> Result<Scan> {
        match self {
            Syntax::Html => Ok(html::Outline::of(text).scan(text)),
            Syntax::Markdown => markdown::scan(path, text),
            Syntax::Css => Ok(css::scan(text)),
            Syntax::Script | Syntax::Module => Ok(script::scan(text, self)),
            Syntax::Tsx | Syntax::Ts => react::scan(path, text, self),
            Syntax::Opaque => Ok(Scan::default()),
        }
    }
}
