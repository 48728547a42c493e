//! Starts `vitrine-app`, the one process that owns a home. It runs the service and, given a
//! display, the windows and the stage.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod assets;
mod backend;
mod browser_session;
mod commands;
mod diagnosis;
mod dialogs;
mod gui;
mod lifetime;
mod menu_actions;
mod menu_bar;
mod notifying;
mod opening_files;
mod platform;
mod remote;
mod sample;
mod service;
mod sharing;
mod spawner;
mod startup;
mod tab_address;
mod windows;

use std::process::ExitCode;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;
use vitrine_client::Client;
use vitrine_core::Vitrine;
use vitrine_model::{ArtifactId, Result, api, failed};
use vitrine_system::environment::{Environment, Precedence};
use vitrine_system::home::{self, Home};

use lifetime::Lifetime;

fn main() -> ExitCode {
    let word = std::env::args_os().nth(1).unwrap_or_default();
    if word == "--version" {
        println!("Vitrine {}", env!("CARGO_PKG_VERSION"));
        return ExitCode::SUCCESS;
    }
    if word == "--diagnose" {
        return exit_code(Home::from_environment().and_then(|home| diagnosis::print(&home)));
    }
    let background = word == "--background";
    let id = word.to_str().and_then(ArtifactId::from_link);
    let first =
        (!background).then_some(api::Open { id, version: None, chat: None, gallery: false });
    platform::prepare_process();
    vitrine_system::signals::survive_file_size_limit();
    let in_terminal = std::fs::File::open("/dev/tty").is_ok();
    let shell_variables = match (in_terminal, background) {
        (false, _) => Some(Precedence::Shell),
        (true, true) => Some(Precedence::App),
        // The app keeps its terminal, which a login shell would seize, and has its variables
        // already.
        (true, false) => None,
    };
    // A new session keeps the starting command's terminal, and its Ctrl+C, from reaching the app.
    #[cfg(unix)]
    if background {
        let _ = rustix::process::setsid();
    }
    let ran = Home::from_environment().and_then(|home| {
        run(&home, first, shell_variables).inspect_err(|error| {
            let _ = std::fs::write(home.start_failure(), error.to_string());
        })
    });
    exit_code(ran)
}

fn exit_code(ran: Result<()>) -> ExitCode {
    match ran {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("vitrine: {error}");
            ExitCode::from(3)
        }
    }
}

/// Runs the app. `first` is what to open, and is unset if a command started it in the background.
fn run(home: &Home, first: Option<api::Open>, shell_variables: Option<Precedence>) -> Result<()> {
    let Some(_ownership) = home.claim()? else {
        if let Some(first) = first {
            Client::new(home.clone()).call(&first)?;
        }
        return Ok(());
    };
    start_log(home);
    let runtime = tokio::runtime::Runtime::new()
        .map_err(|error| failed!("Vitrine cannot start its threads: {error}"))?;
    let _in_runtime = runtime.enter();

    let environment = Environment::of_process();
    if let Some(precedence) = shell_variables {
        environment.ask_shell(precedence);
    }
    let opening = runtime.spawn(Vitrine::open(home.clone(), assets::read, environment));
    let wants_xwayland = home.load_config().xwayland == Some(true);
    let has_display = home::display().is_some() && platform::connect_display(wants_xwayland);
    let vitrine = runtime
        .block_on(opening)
        .map_err(|error| failed!("the store cannot be opened: {error}"))??;
    vitrine.system_proxy.use_desktop_settings(platform::desktop_proxy);

    let lifetime = Lifetime::begin(vitrine.clone());

    if has_display {
        return startup::run(&runtime, vitrine, lifetime, first);
    }
    if first.is_some() {
        return Err(failed!("Vitrine's window needs a display, and there is none"));
    }
    runtime.block_on(async {
        service::start(backend::Backend::start(vitrine, None), lifetime, None).await?;
        std::future::pending().await
    })
}

fn start_log(home: &Home) {
    const LOG_BYTES: u64 = 1024 * 1024;
    if let Ok(log) = std::fs::File::options().create(true).append(true).open(home.log()) {
        if log.metadata().is_ok_and(|log| log.len() > LOG_BYTES) {
            let _ = log.set_len(0);
        }
        let asked = std::env::var("VITRINE_LOG").ok().and_then(|asked| asked.parse().ok());
        let asked: Targets = asked.unwrap_or_default();
        tracing_subscriber::fmt()
            .with_max_level(Level::TRACE)
            .with_writer(std::sync::Mutex::new(log))
            // Standard error is the same file, and reporting a failed write there on a full disk
            // would panic.
            .log_internal_errors(false)
            .finish()
            .with(asked.with_default(Level::WARN))
            .init();
    }
}
