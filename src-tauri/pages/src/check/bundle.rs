//! Does a bundler's job for a React component, with an import map. Every specifier is pointed at a
//! compiled file of the page, a built-in library or a module CDN.

use crate::libraries::BUILTIN_ROOT;
use minijinja::{Value, context};
use serde_json::json;
use url::Url;
use vitrine_model::page::{Blobs, Page};
use vitrine_model::text::Decoded;
use vitrine_model::{FilePath, Result};

use super::light_imports::{PackageImport, package_imports};
use crate::form::{Form, REACT_DOCUMENT, REACT_IMPORTS, module_key, places_key};
use crate::libraries::PageLibraries;
use crate::source::Scan;
use crate::source::link::{ImportMap, Link, Target, candidates, encode_path, library_address};
use crate::source::react::{self, Compiled};
use crate::source::templates::Templates;

fn module_address(path: &FilePath) -> String {
    format!("/{}{}", encode_path(path.as_str()), Form::Module)
}

pub(super) enum Import {
    Leads(Target),
    /// This name cannot be imported, and the second string says why.
    Lacks(String, String),
}

pub(super) struct Bundle<'a> {
    page: &'a Page,
    page_libraries: &'a PageLibraries,
    map: ImportMap,
    packages: Vec<PackageImport>,
}

impl<'a> Bundle<'a> {
    pub fn new(page: &'a Page, page_libraries: &'a PageLibraries) -> Self {
        Self { page, page_libraries, map: ImportMap::default(), packages: Vec::new() }
    }

    pub fn add(&mut self, path: &FilePath, Compiled { code, places, scan }: Compiled) -> Scan {
        self.packages.extend(package_imports(path, &code, &scan.links));
        self.page_libraries.keep(module_key(path), code.into_bytes());
        self.page_libraries.keep(places_key(path), places.to_json());
        scan
    }

    /// Resolves an import that a browser would take to lead to `target`.
    pub async fn import(
        &mut self,
        blobs: &dyn Blobs,
        link: &Link,
        target: Target,
    ) -> Result<Import> {
        let (key, paths) = match &target {
            Target::Own(path) => (format!("/{}", encode_path(path)), vec![path.clone()]),
            Target::Nowhere if link.is_bare() => {
                (link.url.clone(), react::aliased(&link.url, &self.page.entry))
            }
            _ => return Ok(Import::Leads(target)),
        };
        let mut choices = paths.iter().flat_map(|path| candidates(path, true));
        if let Some((path, _)) = choices.find_map(|choice| self.page.find(choice.as_str())) {
            self.wrap(blobs, path).await?;
            self.map.imports.insert(key, Some(module_address(path)));
            return Ok(Import::Leads(Target::Own(path.to_string())));
        }

        // A built-in component is matched by the end of its path, whatever folder comes before
        // that.
        let usual = ["components/ui/", "lib/utils"]
            .iter()
            .find_map(|folder| key.find(folder).map(|at| format!("@/{}", &key[at..])));
        let modules = self.page_libraries.catalog().modules();
        let usual = usual
            .filter(|_| !paths.is_empty())
            .map(|name| name.trim_end_matches(".tsx").trim_end_matches(".jsx").to_owned());
        if let Some(module) = modules.get(usual.as_ref().unwrap_or(&key)) {
            // A package is kept at the end, when it is known how much of it the page needs.
            if !link.is_bare() {
                self.page_libraries.keep_builtin(&module.file);
            }
            self.map.imports.insert(key, Some(format!("{BUILTIN_ROOT}{}", module.file)));
            let absent = link.names.iter().find(|name| {
                module.exports.as_ref().is_some_and(|exports| !exports.contains(name))
            });
            return Ok(absent.map_or(Import::Leads(Target::Nowhere), |name| {
                Import::Lacks(name.clone(), format!("{} has no export named {name}", link.url))
            }));
        }
        if usual.is_some() {
            let offered: Vec<_> =
                modules.keys().filter_map(|name| name.strip_prefix("@/components/ui/")).collect();
            return Ok(Import::Lacks(
                link.url.clone(),
                format!("{} is not built in; these are: {}", link.url, offered.join(", ")),
            ));
        }
        if let Some(path) = paths.into_iter().next() {
            return Ok(Import::Leads(Target::Own(path)));
        }
        let is_style = key.ends_with(".css");
        let address = if is_style {
            format!("https://cdn.jsdelivr.net/npm/{key}")
        } else {
            format!("https://esm.sh/{key}?external=react,react-dom")
        };
        let Ok(url) = Url::parse(&address) else { return Ok(Import::Leads(Target::Own(key))) };
        let as_module = || {
            format!(
                "data:text/javascript,{}",
                encode_path(&stylesheet_module(&library_address(&url)))
            )
        };
        self.map.imports.insert(key, Some(if is_style { as_module() } else { url.to_string() }));
        Ok(Import::Leads(Target::Outside(url)))
    }

    /// Makes a module of a file that is not code.
    async fn wrap(&self, blobs: &dyn Blobs, path: &FilePath) -> Result<()> {
        let address = format!("/{}", encode_path(path.as_str()));
        let code = match path.extension().as_str() {
            "js" | "mjs" | "jsx" | "ts" | "mts" | "tsx" => return Ok(()),
            "css" => stylesheet_module(&address),
            "json" => {
                let text = Decoded::new(path, None, &self.page.read(blobs, path).await?).text;
                format!("export default JSON.parse({});", json!(text))
            }
            _ => format!("export default {};", json!(address)),
        };
        self.page_libraries.keep(module_key(path), code.into_bytes());
        Ok(())
    }

    /// Points each file's imports at the lightest built-in modules that have their names, and keeps
    /// those.
    fn lighten(&mut self) {
        for import in &self.packages {
            let address = self.map.resolve(&import.specifier).unwrap_or_default();
            let Some(whole) = address.strip_prefix(BUILTIN_ROOT) else { continue };
            let mut file = whole.to_owned();
            if let Some((address, lighter)) = import.lighter(whole, self.page_libraries.catalog()) {
                let scope = self.map.scopes.entry(module_address(&import.importer)).or_default();
                scope.insert(import.specifier.clone(), Some(address));
                file = lighter;
            }
            self.page_libraries.keep_builtin(&file);
        }
    }

    /// Adds the document and the import map that run the component to the page's support files.
    pub fn finish(&mut self, templates: &Templates) -> Result<()> {
        self.lighten();
        self.page_libraries.catalog().offer_modules(&mut self.map);
        let entry = module_address(&self.page.entry);
        let values = context! { title => self.page.entry.name(), entry_json => Value::from_safe_string(json!(entry).to_string()), entry };
        self.page_libraries.keep(
            REACT_DOCUMENT.to_owned(),
            templates.render("libraries/react.html", values)?.into_bytes(),
        );
        self.page_libraries
            .keep(REACT_IMPORTS.to_owned(), serde_json::json!(self.map).to_string().into_bytes());
        Ok(())
    }
}

/// Writes a module that adds a stylesheet. Used as a CSS module, it maps every class to itself.
fn stylesheet_module(address: &str) -> String {
    include_str!("stylesheet-module.js").replace("\"ADDRESS\"", &json!(address).to_string())
}
