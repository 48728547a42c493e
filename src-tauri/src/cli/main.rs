//! `vitrine`: the commands, and the MCP server. Both are clients of the app.

mod arguments;
mod output;
mod publish;

use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind;
use serde_json::json;
use vitrine_core::api::{self, DONE, File};
use vitrine_core::client::Client;
use vitrine_core::export::{Destination, Format};
use vitrine_core::home::Home;
use vitrine_core::{ArtifactId, Result, refused};

use arguments::{Arguments, Command};
use output::Output;

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error)
            if matches!(error.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion) =>
        {
            error.exit()
        }
        Err(error) => {
            let output = Output { json: std::env::args_os().any(|word| word == "--json") };
            let text = error.render().to_string();
            let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
            return output
                .failure(refused!("{}", cause.split_whitespace().collect::<Vec<_>>().join(" ")));
        }
    };
    let output = Output { json: arguments.json };
    let ran = Home::from_environment()
        .and_then(|home| run(&Client::new(home), arguments.command, output));
    ran.unwrap_or_else(|error| output.failure(error))
}

fn run(client: &Client, command: Option<Command>, output: Output) -> Result<ExitCode> {
    let origin = api::Origin::here;
    let Some(command) = command else {
        output.answer(
            &client.call(&api::Open { id: None, version: None, chat: None, gallery: false })?,
            "",
        );
        return Ok(ExitCode::SUCCESS);
    };
    match command {
        Command::Publish(arguments) => return publish::publish(client, arguments, output),
        Command::Check(arguments) => return publish::check(client, arguments, output),
        Command::List { limit, next, search, here } => {
            let workspace = origin().workspace.filter(|_| here);
            output.listing(&client.call(&api::List {
                limit,
                next,
                search,
                workspace,
                chat: None,
            })?);
        }
        Command::Show { id, version } => {
            output.description(&client.call(&api::Show { id, version })?)
        }
        Command::Read { id, path, version } => {
            output.file(&client.call(&api::Read { id, version, path })?.0)
        }
        Command::Open { id, version } => output.answer(
            &client.call(&api::Open { id, version, chat: origin().chat, gallery: true })?,
            "",
        ),
        Command::Export { id, out, version, width, height } => {
            let format = Format::of(&out)?;
            let destination = Destination::open(&out)?;
            let File(bytes) = client.call(&api::Export { id, version, format, width, height })?;
            destination.write(&bytes)?;
            let path = std::path::absolute(&out).unwrap_or(out.clone());
            output.answer(
                &json!({ "ok": true, "path": path.to_string_lossy(), "bytes": bytes.len() }),
                format!("Wrote {}", out.display()),
            );
        }
        Command::Diff { id, from, to } => {
            let difference = client.call(&api::Diff { id, from: Some(from), to: Some(to) })?;
            output.answer(
                &difference,
                difference.diff.strip_suffix('\n').unwrap_or(&difference.diff),
            );
        }
        Command::State { id } => {
            let saved = client.call(&api::ReadState { id })?;
            let lines: Vec<_> =
                saved.state.iter().map(|(key, value)| format!("{key} = {value}")).collect();
            output.answer(
                &saved,
                if lines.is_empty() {
                    "The page has saved nothing.".to_owned()
                } else {
                    lines.join("\n")
                },
            );
        }
        Command::Errors { id } => {
            let faults = client.call(&api::Errors { id })?;
            let lines: Vec<_> = faults
                .items
                .iter()
                .map(|fault| format!("v{} {}", fault.version, fault.problem))
                .collect();
            output.answer(
                &faults,
                if lines.is_empty() {
                    "The page has reported no errors.".to_owned()
                } else {
                    lines.join("\n")
                },
            );
        }
        Command::Delete { id } => output.answer(
            &client.call(&api::Delete { id: id.clone() })?,
            format!("Moved {id} to the trash"),
        ),
        Command::Feedback { id, wait } => feedback(client, id, wait, output)?,
        Command::Answer { id, comment, text } => output.answer(
            &client.call(&api::Reply { id, comment, text })?,
            "The reply is shown under the comment",
        ),
        Command::Mcp => vitrine_agents::mcp::serve(client.clone())?,
        Command::Status => {
            let status = client.status();
            output.answer(
                &status,
                status.pid.map_or("Vitrine is not running".to_owned(), |pid| {
                    format!("Vitrine is running as process {pid}")
                }),
            );
        }
        Command::Quit => {
            client.quit()?;
            output.answer(&DONE, "");
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn feedback(client: &Client, id: Option<ArtifactId>, wait: bool, output: Output) -> Result<()> {
    let (origin, mut items) = (api::Origin::here(), Vec::new());
    loop {
        items.extend(client.call(&api::Collect { origin: origin.clone(), id: id.clone() })?.items);
        if !wait || items.iter().any(|item| !item.quiet) {
            break;
        }
        client.call(&api::Await { origin: origin.clone(), id: id.clone(), seconds: 50 })?;
    }
    let texts: Vec<_> = items.iter().map(|item| item.text.as_str()).collect();
    let text =
        if texts.is_empty() { "There is no feedback yet.".to_owned() } else { texts.join("\n\n") };
    output.answer(&api::Feedback { items }, text);
    Ok(())
}
