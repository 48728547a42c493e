//! Tests which stage a page runs on, who can reach it there, and what its check leaves for later.

use http::{HeaderValue, Request};
use vitrine_core::stage::StageRole;
use vitrine_model::api::{Export, PublishOptions};
use vitrine_model::export::{Format, Options};
use vitrine_pages::frame::Mode;

use crate::fake_stage::FakeStage;
use crate::support::{App, to, until};

#[tokio::test]
async fn a_check_takes_the_spare_stage_only_while_an_export_has_the_main_one() {
    let app = App::new().await;
    let stages = [StageRole::Main, StageRole::Spare].map(|role| FakeStage::new(&app, role));
    app.stage_queue.open(|role| stages[role as usize].clone());
    let [main, spare] = &stages;
    let id = app.create("<p>long").await;

    let printer = main.printer.write().await;
    let call = Export { id, version: None, format: Format::Pdf, options: Options::default() };
    let (exported, ()) = tokio::join!(app.exporter.export(call), async {
        until(async || main.loads().len() == 2).await;
        assert!(!app.check("<p>small<!--throws no rows-->").await.ok);
        drop(printer);
    });
    assert!(exported.unwrap().bytes.starts_with(b"%PDF"));
    let [checked] = &spare.loads()[..] else { panic!("the spare stage ran one page") };
    assert!(checked.html.contains("small"));
}

#[tokio::test]
async fn a_page_on_the_stage_cannot_be_reached_from_a_window() {
    let app = App::new().await;
    let id = app.create("<p>private").await;
    for (mode, status) in [(Mode::Check, 404), (Mode::Export, 404), (Mode::Live, 200)] {
        let showing = app.showing(&id, mode).await;
        assert_eq!(app.get(&showing.url()).await.status(), status);
    }
}

#[tokio::test]
async fn what_a_check_prepares_goes_to_later_loads_of_that_version_alone() {
    let (app, stage) = App::staged().await;
    let id = app.create("<p><!--prepares first drawing-->").await;
    let has_drawing = async |words| {
        let showing = app.showing(&id, Mode::Live).await;
        app.get(&(showing.origin() + "/.vitrine/bridge.js")).await.body().contains(words)
    };
    assert!(has_drawing("first drawing").await);

    app.update(&id, "<p>plain").await;
    assert!(stage.last().config["prepared"].is_null());
    assert!(!has_drawing("first drawing").await);

    let force = PublishOptions { force: true, ..PublishOptions::default() };
    app.send_with(force, to(&id), "<p><!--prepares faulty drawing--><!--throws why-->").await;
    assert!(!has_drawing("faulty drawing").await);
}

#[tokio::test]
async fn a_stage_keeps_only_the_app_s_scripts_from_one_page_to_the_next() {
    let app = App::new().await;
    let id = app.create("<p>private").await;
    let [earlier, showing] =
        [app.showing(&id, Mode::Check).await, app.showing(&id, Mode::Check).await];
    let get = async |address: String, tag: &str| {
        let request = Request::get(address).header("If-None-Match", tag).body(Vec::new()).unwrap();
        app.server.respond_from(Some(showing.clone()), &request).await
    };
    let origin = showing.origin();
    let (shared, _port) = origin.rsplit_once(':').unwrap();

    let page = get(showing.url(), "").await;
    assert_eq!(
        (page.status().as_u16(), &page.headers()["cache-control"]),
        (200, &HeaderValue::from_static("no-store"))
    );
    for address in [
        earlier.url(),
        showing.url().replace(&origin, shared),
        format!("{shared}/.vitrine/config"),
        format!("{shared}/.vitrine/bridge.js?driven"),
    ] {
        assert_eq!(get(address.clone(), "").await.status(), 404, "{address}");
    }

    let bridge = get(format!("{shared}/.vitrine/bridge.js"), "\"other\"").await;
    assert!(bridge.status() == 200 && !bridge.body().is_empty());
    let tag = bridge.headers()["etag"].to_str().unwrap();
    let again = get(format!("{shared}/.vitrine/bridge.js"), tag).await;
    assert!(again.status() == 304 && again.body().is_empty());
}
