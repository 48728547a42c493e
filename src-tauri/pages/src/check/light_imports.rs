//! Spares a React component from loading a whole library for a few of its names, such as 1,600
//! icons for three of them, or every built-in component for one button.

use vitrine_model::FilePath;

use crate::libraries::{BUILTIN_ROOT, PageLibraries};
use crate::source::link::{Link, encode_path};

/// This built-in module's `pick` gives any export of lucide-react by its name.
const ICONS: &str = "@vitrine/icons";

/// These are the names that one file takes from one module.
pub(super) struct NamedImport {
    pub importer: FilePath,
    pub specifier: String,
    names: Vec<String>,
}

/// Lists the imports of a compiled file that can reach only the names which they spell out.
pub(super) fn named_imports(importer: &FilePath, code: &str, links: &[Link]) -> Vec<NamedImport> {
    // A dynamic import may compute its specifier, and then read any name.
    if code.contains("import(") {
        return Vec::new();
    }
    let imports = || links.iter().filter(|link| link.imported);
    let named = |link: &Link| {
        let mut names = Vec::new();
        for same in imports().filter(|other| other.url == link.url) {
            // A namespace has no names, and the default export is a namespace too.
            if same.names.is_empty() || same.names.iter().any(|name| name == "default") {
                return None;
            }
            names.extend(same.names.iter().cloned());
        }
        names.sort();
        names.dedup();
        Some(NamedImport { importer: importer.clone(), specifier: link.url.clone(), names })
    };
    imports().filter_map(named).collect()
}

impl NamedImport {
    /// Finds a smaller module that has these names of the built-in one at `address`. Gives its
    /// address, and the built-in file that it loads, which is kept for the version.
    pub fn lighter(&self, address: &str, libraries: &PageLibraries) -> Option<(String, String)> {
        let modules = libraries.catalog().modules();
        let file = address.strip_prefix(BUILTIN_ROOT)?;
        let is_from = |name: &str| modules.get(name).is_some_and(|module| module.file == file);
        let has_names = |name: &str| {
            let exports = modules.get(name).and_then(|module| module.exports.as_ref());
            exports.is_some_and(|exports| self.names.iter().all(|name| exports.contains(name)))
        };
        let part = format!("@vitrine/ui/{}", self.specifier.rsplit('/').next()?);
        let (address, file) = if is_from("lucide-react") && has_names("lucide-react") {
            let mut code = format!("import{{pick}}from'{ICONS}';");
            for name in &self.names {
                code += &format!("export const {name}=pick('{name}');");
            }
            (format!("data:text/javascript,{}", encode_path(&code)), &modules.get(ICONS)?.file)
        } else if is_from("@/components/ui") && has_names(&part) {
            let file = &modules.get(&part)?.file;
            (format!("{BUILTIN_ROOT}{file}"), file)
        } else {
            return None;
        };
        libraries.keep_builtin(file);
        Some((address, file.clone()))
    }
}
