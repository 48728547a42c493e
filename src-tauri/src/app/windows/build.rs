//! What every window has in common: the proxy, the menu, and where it may navigate.

use std::sync::Arc;

use tauri::webview::NewWindowResponse;
use tauri::{Url, WebviewUrl, WebviewWindowBuilder};
use vitrine_core::Result;

use super::placement::Frame;
use crate::shell::{Shell, window_error};
use crate::{menu, stage};

pub struct Plan {
    pub page: &'static str,
    pub title: String,
    pub frame: Frame,
    pub focused: bool,
}

impl Shell {
    pub(super) fn build_window(self: &Arc<Self>, label: &str, plan: Plan) -> Result<()> {
        let Frame { x, y, width, height } = plan.frame;
        let proxy =
            format!("http://127.0.0.1:{}", self.proxy_port).parse().map_err(window_error)?;
        let vitrine = self.vitrine.clone();
        let is_own =
            |url: &Url| url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost");
        let window = WebviewWindowBuilder::new(&self.app, label, WebviewUrl::App(plan.page.into()))
            .title(plan.title)
            .position(x, y)
            .inner_size(width, height)
            .min_inner_size(360.0, 300.0)
            .focused(plan.focused)
            .visible(false)
            .menu(menu::for_window(&self.app, label).map_err(window_error)?)
            .data_directory(self.vitrine.home.path().join("webview"))
            .proxy_url(proxy)
            .disable_drag_drop_handler()
            .on_navigation(move |url| is_own(url) || vitrine.showings.admit(url))
            .on_new_window(|_, _| NewWindowResponse::Deny)
            .on_download(|_, _| false)
            .build()
            .map_err(window_error)?;
        stage::present(&window, plan.focused).map_err(window_error)
    }
}
