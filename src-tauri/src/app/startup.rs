//! Starts Tauri, builds the parts of the app that need a display, and runs its event loop.

use crate::opening_files::FileOpener;
use std::sync::Arc;

use tauri::{Manager, RunEvent};
use tokio::runtime::Runtime;

use vitrine_core::{Vitrine, proxy};
use vitrine_model::Result;
use vitrine_model::api::Open;
use vitrine_pages::frame;

use crate::backend::Backend;
use crate::gui::Gui;
use crate::lifetime::{GuiParts, Lifetime};
use crate::platform::{self, StageSetup, window_error};
use crate::sharing::Sharing;
use crate::spawner::PluginSpawner;
use crate::windows::Windows;
use crate::{assets, commands, dialogs, menu_actions, menu_bar, notifying, service};

pub fn run(
    runtime: &Runtime,
    vitrine: Arc<Vitrine>,
    lifetime: Arc<Lifetime>,
    first: Option<Open>,
) -> Result<()> {
    tauri::async_runtime::set(runtime.handle().clone());
    let proxy_port =
        runtime.block_on(proxy::start(vitrine.server.clone(), vitrine.system_proxy.clone()))?;
    let mut context = tauri::generate_context!();
    context.set_assets(Box::new(assets::WindowAssets));
    let framed = vitrine.clone();
    let app = platform::prepare_app(tauri::Builder::default(), first.is_some())
        .plugin(tauri_plugin_deep_link::init())
        .plugin(dialogs::plugin())
        .plugin(tauri_plugin_opener::Builder::new().open_js_links_on_click(false).build())
        .plugin(tauri_plugin_shell::init())
        .register_asynchronous_uri_scheme_protocol(frame::SCHEME, move |_, request, responder| {
            let vitrine = framed.clone();
            tauri::async_runtime::spawn(async move {
                responder.respond(vitrine.server.respond(&request).await)
            });
        })
        .invoke_handler(commands::dispatch)
        .on_menu_event(|app, event| {
            menu_actions::choose(&app.state::<Arc<Gui>>(), event.id().as_ref())
        })
        .on_window_event(|window, event| {
            window.state::<Arc<Gui>>().windows.on_window_event(window.label(), event)
        })
        .build(context)
        .map_err(window_error)?;

    let handle = app.handle().clone();
    let backend = Backend::start(vitrine.clone(), Some(Arc::new(PluginSpawner(handle.clone()))));
    let conversations = backend.conversations()?.clone();
    let windows = Windows::new(handle.clone(), vitrine.clone(), proxy_port);
    let gui_parts = GuiParts {
        app: handle.clone(),
        windows: windows.clone(),
        conversations: conversations.clone(),
    };
    let _ = lifetime.gui_parts.set(gui_parts);
    let gui = Arc::new(Gui {
        sharing: Sharing::new(
            handle.clone(),
            vitrine.clone(),
            windows.clone(),
            conversations.clone(),
        ),
        files: FileOpener {
            app: handle.clone(),
            vitrine: vitrine.clone(),
            windows: windows.clone(),
        },
        vitrine: vitrine.clone(),
        windows: windows.clone(),
        backend,
        lifetime,
    });
    app.manage(gui.clone());
    #[cfg(windows)]
    {
        let gui = gui.clone();
        let on_shortcut =
            Box::new(move |label: &str, pressed: &str| menu_actions::press(&gui, label, pressed));
        app.manage(platform::Hooks { vitrine: vitrine.clone(), on_shortcut });
    }
    let stage =
        |role| platform::stage(&handle, StageSetup { vitrine: vitrine.clone(), proxy_port, role });
    runtime.block_on(async { vitrine.stage_queue.open(stage) });
    runtime.block_on(windows.load_saved_windows())?;
    runtime.spawn(windows.clone().follow_feed(vitrine.feed.every_change()));
    runtime.spawn(windows.clone().report_unsaved());
    runtime.spawn(windows.clone().run_watchdog());
    runtime.spawn(notifying::follow_feed(
        vitrine.clone(),
        windows.clone(),
        vitrine.feed.every_change(),
    ));
    runtime.block_on(service::start(
        gui.backend.clone(),
        gui.lifetime.clone(),
        Some(gui.clone()),
    ))?;

    app.run(move |_, event| match event {
        RunEvent::Ready => {
            // Setting the theme to `None` would undo a dark style that GTK has from its own
            // settings.
            windows.theme().inspect(|theme| handle.set_theme(Some(*theme)));
            #[cfg(target_os = "macos")]
            {
                let lifetime = gui.lifetime.clone();
                platform::on_system_quit(Box::new(move || {
                    lifetime.end(crate::lifetime::Ending::BySystem)
                }));
            }
            menu_bar::set_windowless_menu(&handle);
            windows.take_links();
            match first.as_ref().map(|open| open.id.clone()) {
                Some(Some(id)) => windows.open_linked(id),
                Some(None) => {
                    windows.attempt(None, async |windows| windows.restore_windows().await)
                }
                None => {}
            }
        }
        // The app goes on after its last window closes, since an agent may be at work.
        RunEvent::ExitRequested { code: None, api, .. } => api.prevent_exit(),
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => {
            windows.attempt(None, async |windows| windows.restore_windows().await)
        }
        // Windows ends an app this way when the person signs out, with no time left for its
        // windows.
        RunEvent::Exit => {
            platform::clipboard::keep_after_exit();
            tauri::async_runtime::block_on(async {
                if !gui.vitrine.storage.is_closed() {
                    conversations.end().await;
                }
                gui.lifetime.close_store().await;
            });
        }
        _ => {}
    });
    Ok(())
}
