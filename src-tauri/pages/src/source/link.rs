//! Defines links, which are references from one file to another, and resolves where they lead.

use std::collections::BTreeMap;
use std::ops::Range;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::{Position, Url};
use vitrine_model::FilePath;

/// A showing serves outside scripts, stylesheets and fonts under this path.
pub const LIBRARY_ROOT: &str = "/.vitrine/lib/";

/// A role says what a page wants a file for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Script,
    Module,
    Style,
    Font,
    Image,
    Media,
    Frame,
    Connection,
    /// The file is the target of a link that a person may follow.
    Page,
}

impl Role {
    /// Says whether an outside file in this role is built in or pinned. Other files need a grant.
    pub fn is_library(self) -> bool {
        matches!(self, Role::Script | Role::Module | Role::Style | Role::Font)
    }

    pub fn need(self) -> Need {
        if matches!(self, Role::Script | Role::Module | Role::Style) {
            Need::Vital
        } else {
            Need::Optional
        }
    }
}

/// A need says how much a page depends on a linked file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Need {
    /// The link may name a file. If so the file is published, and if not nothing is reported.
    Guess,
    /// The page works without the file, or asks for it only later.
    Optional,
    Vital,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Link {
    /// This range holds the link as written: an attribute's value, a CSS token or a JavaScript
    /// literal.
    pub at: Range<usize>,
    pub url: String,
    pub role: Role,
    pub need: Need,
    /// This marks an import's specifier, which may be bare. Other addresses in a script are
    /// relative to the document.
    pub imported: bool,
    /// An import takes these names from its module.
    pub names: Vec<String>,
    pub integrity: Option<String>,
}

impl Link {
    pub fn new(at: Range<usize>, url: impl Into<String>, role: Role) -> Self {
        Self {
            at,
            url: url.into(),
            role,
            need: role.need(),
            imported: false,
            names: Vec::new(),
            integrity: None,
        }
    }

    pub fn at_most(self, need: Need) -> Self {
        Self { need: self.need.min(need), ..self }
    }

    /// Says whether the link is a package's name rather than an address.
    pub fn is_bare(&self) -> bool {
        let relative = ["/", "./", "../"].iter().any(|start| self.url.starts_with(start));
        self.imported && !relative && !is_data(&self.url) && Url::parse(&self.url).is_err()
    }
}

/// Says whether an address holds its own data. It may be megabytes long, so it is not parsed.
fn is_data(address: &str) -> bool {
    address.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

/// Says whether a link's address names a file of the page. One with no extension may be a route,
/// and one with braces is a template's.
pub fn names_own_file(address: &str) -> bool {
    if is_data(address) {
        return false;
    }
    let path = address.split(['#', '?']).next().unwrap_or_default();
    let has_extension = mime_guess::from_path(path).first_raw().is_some();
    has_extension && !path.starts_with("//") && !path.contains([':', '{'])
}

/// A target is where a link leads.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Target {
    /// The link leads to this path inside the version, which may be empty or end in a slash.
    Own(String),
    /// The link leads out of the version's folder.
    Above,
    Outside(Url),
    /// The link needs no file: it is `data:`, `mailto:`, a fragment, or one of the app's own files.
    Nowhere,
}

impl Target {
    /// Resolves `address` from the version's file at `from`.
    pub fn of(address: &str, from: &str) -> Self {
        let address = address.trim();
        if address.is_empty() || address.starts_with(['#', '?']) || is_data(address) {
            return Target::Nowhere;
        }
        if let Some(url) = outside(address) {
            return Target::Outside(url);
        }
        // The extra folder shows whether a relative address climbs out.
        let root = if address.starts_with('/') { "/" } else { "/root/" };
        let base = Url::parse(&format!("http://own.invalid{root}{}", encode_path(from)));
        let joined = base.and_then(|base| base.join(address)).ok();
        let Some(url) = joined.filter(|url| url.host_str() == Some("own.invalid")) else {
            return Target::Nowhere;
        };
        match url.path().strip_prefix(root).map(decode_path) {
            Some(path) if path.starts_with(".vitrine/") => Target::Nowhere,
            Some(path) => Target::Own(path),
            None => Target::Above,
        }
    }
}

/// Gives the web address that `address` is, or stands for under [`LIBRARY_ROOT`].
pub fn outside(address: &str) -> Option<Url> {
    let address = address.trim();
    let url = match address.strip_prefix(LIBRARY_ROOT).or_else(|| address.strip_prefix("//")) {
        Some(rest) => Url::parse(&format!("https://{rest}")),
        None if is_data(address) => return None,
        None => Url::parse(address),
    };
    url.ok().filter(|url| matches!(url.scheme(), "http" | "https" | "ws" | "wss"))
}

/// Gives `host/path?query`, which identifies a library whatever its scheme.
pub fn library_name(url: &Url) -> &str {
    &url[Position::BeforeHost..Position::AfterQuery]
}

pub fn library_address(url: &Url) -> String {
    format!("{LIBRARY_ROOT}{}", library_name(url))
}

pub fn encode_path(path: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b'.')
        .remove(b'-')
        .remove(b'_')
        .remove(b'~')
        .remove(b'@');
    utf8_percent_encode(path, ESCAPED).to_string()
}

pub fn decode_path(path: &str) -> String {
    percent_decode_str(path).decode_utf8_lossy().into_owned()
}

/// Parses `/api/placeholder/400/320`, which Claude's models write where a picture would go.
pub fn placeholder_size(path: &str) -> Option<(u16, u16)> {
    let (width, height) =
        path.trim_start_matches('/').strip_prefix("api/placeholder/")?.split_once('/')?;
    Some((width.parse().ok()?, height.parse().ok()?))
}

/// Lists the files that `path` may mean, in order. A bundler's imports may leave out the extension.
pub fn candidates(path: &str, bundled: bool) -> Vec<FilePath> {
    let folder = path.trim_end_matches('/');
    let inside = |name: &str| [folder, name].join("/").trim_start_matches('/').to_owned();
    let mut paths = vec![path.to_owned()];
    if bundled {
        let stem = path.strip_suffix(".js").unwrap_or(path);
        let endings = ["tsx", "jsx", "ts", "js", "json"];
        paths.extend(endings.map(|ending| format!("{stem}.{ending}")));
        paths.extend(endings.map(|ending| inside(&format!("index.{ending}"))));
    } else {
        paths.extend([inside("index.html"), format!("{folder}.html")]);
    }
    paths.into_iter().filter_map(|path| path.try_into().ok()).collect()
}

type Specifiers = BTreeMap<String, Option<String>>;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ImportMap {
    pub imports: Specifiers,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub scopes: BTreeMap<String, Specifiers>,
}

impl ImportMap {
    pub fn resolve(&self, specifier: &str) -> Option<String> {
        if let Some(address) = self.imports.get(specifier) {
            return address.clone();
        }
        let mut folders = self.imports.iter().rev().filter(|(key, _)| key.ends_with('/'));
        folders.find_map(|(key, address)| {
            Some(format!("{}{}", address.as_ref()?, specifier.strip_prefix(key)?))
        })
    }

    /// Points every outside module of the map at its library address.
    pub fn offline(mut self) -> Self {
        let inside =
            |address: String| outside(&address).map_or(address, |url| library_address(&url));
        let redirect = |map: Specifiers| -> Specifiers {
            let mut redirected = Specifiers::new();
            for (key, address) in map {
                let address = address.map(inside);
                // A pinned module's own imports have been rewritten to library addresses.
                redirected.insert(inside(key.clone()), address.clone());
                redirected.insert(key, address);
            }
            redirected
        };
        self.imports = redirect(self.imports);
        self.scopes =
            self.scopes.into_iter().map(|(scope, map)| (inside(scope), redirect(map))).collect();
        for scheme in ["https://", "http://"] {
            self.imports.insert(scheme.to_owned(), Some(LIBRARY_ROOT.to_owned()));
        }
        self
    }
}
