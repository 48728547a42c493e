//! `publish` and `check`.

use std::process::ExitCode;

use base64::prelude::*;
use vitrine_core::api::{Intent, Manner, Origin, Outcome, Target};
use vitrine_core::client::Client;
use vitrine_core::export::Destination;
use vitrine_core::source::gather::{self, Gathered};
use vitrine_core::{Result, failed};

use crate::arguments::{Check, Publish, Source};
use crate::output::Output;

fn gather(Source { path, kind, entry }: Source) -> Result<Gathered> {
    if path.as_os_str() == "-" {
        gather::from_stream(std::io::stdin().lock(), kind, entry)
    } else {
        gather::from_path(&path, kind, entry)
    }
}

pub fn publish(client: &Client, arguments: Publish, output: Output) -> Result<ExitCode> {
    let title = arguments.title.map(TryInto::try_into).transpose()?;
    let gathered = gather(arguments.source)?;
    let intent = Intent {
        target: arguments
            .id
            .map_or(if arguments.new { Target::New } else { Target::SamePath }, Target::Id),
        title,
        path: gathered.origin.as_ref().map(|path| path.to_string_lossy().into_owned()),
        open: Some(!arguments.no_open),
        ..Intent::default()
    };
    let manner = Manner { force: arguments.force, ..Manner::default() };
    Ok(output.outcome(&client.publish_gathered(Origin::here(), intent, manner, gathered)?))
}

pub fn check(client: &Client, arguments: Check, output: Output) -> Result<ExitCode> {
    let destination = arguments.screenshot.as_deref().map(Destination::open).transpose()?;
    let manner = Manner { dry: true, screenshot: destination.is_some(), ..Manner::default() };
    let outcome = client.publish_gathered(
        Origin::here(),
        Intent::default(),
        manner,
        gather(arguments.source)?,
    )?;
    match destination
        .zip(outcome.screenshot.as_ref().and_then(|png| BASE64_STANDARD.decode(png).ok()))
    {
        Some((destination, png)) => destination.write(&png)?,
        None if manner.screenshot && outcome.ok => {
            return Err(failed!("a screenshot needs a display, and Vitrine has none here"));
        }
        None => {}
    }
    Ok(output.outcome(&Outcome { screenshot: None, ..outcome }))
}
