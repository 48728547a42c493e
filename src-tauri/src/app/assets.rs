//! The built interface. A release build holds it; a debug build reads it from `ui/dist`.

use std::borrow::Cow;

use rust_embed::Embed;
use tauri::utils::assets::{AssetKey, AssetsIter, CspHash};

#[derive(Embed)]
#[folder = "ui/dist"]
struct Built;

pub fn read(path: &str) -> Option<Cow<'static, [u8]>> {
    Built::get(path).map(|file| file.data)
}

/// The trusted part alone, for Tauri to serve to windows.
pub struct Windows;

impl<R: tauri::Runtime> tauri::Assets<R> for Windows {
    fn get(&self, key: &AssetKey) -> Option<Cow<'_, [u8]>> {
        read(&format!("app{}", key.as_ref()))
    }

    fn iter(&self) -> Box<AssetsIter<'_>> {
        Box::new(std::iter::empty())
    }

    fn csp_hashes(&self, _: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
        Box::new(std::iter::empty())
    }
}
