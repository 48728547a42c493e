//! Reads the catalog of built-in libraries, which the interface's build writes.

use crate::libraries::BUILTIN_ROOT;
use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use parking_lot::Mutex;
use regex::Regex;
use serde::Deserialize;
use vitrine_model::page::{Bytes, HashedBytes};
use vitrine_model::{Result, failed};

use crate::Assets;
use crate::source::link::{ImportMap, decode_path, library_name, outside};

pub struct Catalog {
    assets: Assets,
    index: Index,
    /// A file is unpacked and hashed once, since a check keeps megabytes of them for its version.
    files: Mutex<HashMap<String, HashedBytes>>,
}

#[derive(Deserialize)]
struct Index {
    #[serde(default)]
    needs: BTreeMap<String, Vec<String>>,
    modules: BTreeMap<String, Module>,
    routes: Vec<Route>,
    offered: Vec<String>,
}

#[derive(Deserialize)]
pub struct Module {
    pub file: String,
    pub exports: Option<Vec<String>>,
}

/// A route maps a CDN's addresses to the built-in file that replaces them.
#[derive(Deserialize)]
struct Route {
    pattern: String,
    file: String,
    #[serde(skip)]
    compiled: OnceLock<Option<Regex>>,
}

impl Catalog {
    pub fn load(assets: Assets) -> Result<Self> {
        let json = assets("libraries/index.json")
            .ok_or_else(|| failed!("this build of Vitrine lacks its libraries"))?;
        let index = serde_json::from_slice(&json)
            .map_err(|error| failed!("the list of built-in libraries is broken: {error}"))?;
        Ok(Self { assets, index, files: Mutex::default() })
    }

    pub fn modules(&self) -> &BTreeMap<String, Module> {
        &self.index.modules
    }

    /// Lets each built-in library be imported by its bare name, unless the map has that name.
    pub fn offer_modules(&self, map: &mut ImportMap) {
        for (name, module) in self.modules() {
            map.imports
                .entry(name.clone())
                .or_insert_with(|| Some(format!("{BUILTIN_ROOT}{}", module.file)));
        }
    }

    /// Lists the built-in libraries, for use in a message.
    pub fn offered(&self) -> String {
        self.index.offered.join(", ")
    }

    /// Makes import map entries that point built-in libraries at the page's own copy of a module
    /// that both use. Two copies of React in one page would break both.
    pub fn replaced_by(&self, map: &ImportMap) -> Vec<(String, Option<String>)> {
        let replaced = self.index.modules.iter().filter_map(|(name, module)| {
            let url = outside(&map.resolve(name)?)
                .filter(|url| self.route(library_name(url)).is_none())?;
            Some((format!("{BUILTIN_ROOT}{}", module.file), Some(url.to_string())))
        });
        replaced.collect()
    }

    pub(crate) fn read(&self, file: &str) -> Option<HashedBytes> {
        if let Some(known) = self.files.lock().get(file) {
            return Some(known.clone());
        }
        // With one spelling for each file, a page cannot fill the memory with copies.
        let plain =
            file.split('/').all(|part| !matches!(part, "" | "." | "..")) && !file.contains('\\');
        let read = HashedBytes::of(plain.then(|| (self.assets)(&format!("libraries/{file}")))??);
        self.files.lock().insert(file.to_owned(), read.clone());
        Some(read)
    }

    pub fn needs(&self, file: &str) -> impl Iterator<Item = &str> {
        self.index.needs.get(file).into_iter().flatten().map(String::as_str)
    }

    /// Finds the built-in file that replaces the library at `host/path?query`.
    pub(crate) fn route(&self, name: &str) -> Option<(String, Bytes)> {
        let name = decode_path(name);
        self.index.routes.iter().find_map(|route| {
            let pattern =
                route.compiled.get_or_init(|| Regex::new(&route.pattern).ok()).as_ref()?;
            let mut file = String::new();
            pattern.captures(&name)?.expand(&route.file, &mut file);
            self.read(&file).map(|read| (file, read.bytes))
        })
    }
}
