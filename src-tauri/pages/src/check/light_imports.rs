//! Spares a React component from loading a whole library for a few of its names, such as 1,600
//! icons for three of them, or every built-in component for one button.

use std::collections::{BTreeMap, HashMap, HashSet};

use vitrine_model::FilePath;

use crate::libraries::{BUILTIN_ROOT, Catalog};
use crate::source::link::{Link, encode_path};

/// This built-in module has lucide-react's helpers, and its `icon` makes an icon from its shapes.
const ICON_MAKER: &str = "@vitrine/icon";
/// This built-in file has a line for each icon: its exported names, a tab, and `["name",shapes]`.
const ICON_LIST: &str = "icons.txt";

/// This is all that one file imports from one package.
pub(super) struct PackageImport {
    pub importer: FilePath,
    pub specifier: String,
    /// There are no names if the file may read any.
    names: Vec<String>,
}

/// Lists what a compiled file imports from packages.
pub(super) fn package_imports(
    importer: &FilePath,
    code: &str,
    links: &[Link],
) -> Vec<PackageImport> {
    let mut by_specifier: BTreeMap<&str, Vec<&Link>> = BTreeMap::new();
    for link in links.iter().filter(|link| link.is_bare()) {
        by_specifier.entry(link.url.as_str()).or_default().push(link);
    }
    // A dynamic import may compute its specifier.
    let is_dynamic = code.contains("import(");
    let mut imports = Vec::new();
    for (specifier, links) in by_specifier {
        let mut names: Vec<String> = links.iter().flat_map(|link| link.names.clone()).collect();
        names.sort();
        names.dedup();
        // A namespace's link has no names, and these two exports are namespaces as well.
        let has_namespace = links.iter().any(|link| link.names.is_empty())
            || names.iter().any(|name| name == "default" || name == "icons");
        if is_dynamic || has_namespace {
            names.clear();
        }
        let (importer, specifier) = (importer.clone(), specifier.to_owned());
        imports.push(PackageImport { importer, specifier, names });
    }
    imports
}

/// Writes a module that exports these names of lucide-react. One that is no icon is a helper.
fn icon_module(names: &[String], list: &str) -> String {
    let wanted: HashSet<_> = names.iter().map(String::as_str).collect();
    let icons = list.lines().filter_map(|line| line.split_once('\t'));
    let by_name: HashMap<_, _> = icons
        .flat_map(|(names, shapes)| names.split(' ').map(move |name| (name, shapes)))
        .filter(|(name, _)| wanted.contains(name))
        .collect();
    let exports = names.iter().map(|name| match by_name.get(name.as_str()) {
        Some(shapes) => format!("export const {name}=icons.icon(...{shapes});"),
        None => format!("export const {name}=icons.{name};"),
    });
    format!("import*as icons from'{ICON_MAKER}';{}", exports.collect::<String>())
}

impl PackageImport {
    /// Finds a smaller module that has these names of a built-in file. Gives its address, and the
    /// built-in file that it needs.
    pub fn lighter(&self, file: &str, catalog: &Catalog) -> Option<(String, String)> {
        let modules = catalog.modules();
        let is_from = |name: &str| modules.get(name).is_some_and(|module| module.file == file);
        let has_names = |name: &str| {
            let exports = modules.get(name).and_then(|module| module.exports.as_ref());
            !self.names.is_empty()
                && exports.is_some_and(|all| self.names.iter().all(|name| all.contains(name)))
        };
        let part = format!("@vitrine/ui/{}", self.specifier.rsplit('/').next()?);
        if is_from("lucide-react") && has_names("lucide-react") {
            let code =
                icon_module(&self.names, str::from_utf8(&catalog.read(ICON_LIST)?.bytes).ok()?);
            let address = format!("data:text/javascript,{}", encode_path(&code));
            Some((address, modules.get(ICON_MAKER)?.file.clone()))
        } else if is_from("@/components/ui") && has_names(&part) {
            let file = modules.get(&part)?.file.clone();
            Some((format!("{BUILTIN_ROOT}{file}"), file))
        } else {
            None
        }
    }
}
