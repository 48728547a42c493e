//! Tests what an export asks of the stage, and what it refuses.

use vitrine_core::stage::decode_png;
use vitrine_model::api::{Export, Intent, PublishOptions};
use vitrine_model::comment::{Anchor, CommentIntent};
use vitrine_model::export::{Format, Options, PaperSize};
use vitrine_model::{ArtifactId, Result};
use vitrine_pages::frame::Mode;

use crate::support::{App, refusal};

async fn export(app: &App, id: &ArtifactId, format: Format, options: Options) -> Result<Vec<u8>> {
    app.exporter
        .export(Export { id: id.clone(), version: None, format, options })
        .await
        .map(|exported| exported.bytes)
}

async fn png_size(app: &App, id: &ArtifactId, options: Options) -> [u32; 2] {
    let (size, _) = decode_png(&export(app, id, Format::Png, options).await.unwrap()).unwrap();
    [size.width, size.height]
}

/// Gives each sheet's width and height, in millimetres.
async fn sheets(app: &App, id: &ArtifactId, options: Options) -> Vec<[i64; 2]> {
    let pdf =
        lopdf::Document::load_mem(&export(app, id, Format::Pdf, options).await.unwrap()).unwrap();
    let size = |sheet| {
        let corners =
            pdf.get_dictionary(sheet).unwrap().get(b"MediaBox").unwrap().as_array().unwrap();
        [2, 3].map(|at| corners[at].as_i64().unwrap())
    };
    pdf.page_iter().map(size).collect()
}

fn narrow() -> Options {
    Options { width: Some(20), ..Options::default() }
}

#[tokio::test]
async fn a_png_is_the_whole_page_even_past_one_snapshot() {
    let (app, _) = App::staged().await;
    assert_eq!(
        png_size(&app, &app.create("<p><!--height 33000-->").await, narrow()).await,
        [20, 33_000]
    );
}

#[tokio::test]
async fn a_png_takes_a_height_and_a_scale() {
    let (app, _) = App::staged().await;
    let options = Options { height: Some(30), scale: Some(2), ..narrow() };
    assert_eq!(png_size(&app, &app.create("<p>1").await, options).await, [40, 60]);
}

#[tokio::test]
async fn a_png_past_the_limit_is_refused_and_never_cut() {
    let (app, _) = App::staged().await;
    let id = app.create("<p><!--height 90000-->").await;
    assert!(
        refusal(export(&app, &id, Format::Png, Options::default()).await)
            .contains("100 megapixels")
    );
}

#[tokio::test]
async fn comments_widen_a_png_unless_they_are_left_out() {
    let (app, _) = App::staged().await;
    let id = app.create("<p>1").await;
    app.reviews
        .add_comment(&id, 1, CommentIntent::Comment, "Note", &Anchor::Page, None)
        .await
        .unwrap();
    let low = || Options { height: Some(16), ..Options::default() };
    assert_eq!(png_size(&app, &id, low()).await, [1660, 16]);
    assert_eq!(png_size(&app, &id, Options { comments: Some(false), ..low() }).await, [1280, 16]);
}

#[tokio::test]
async fn a_pdf_is_on_the_usual_paper_unless_another_is_asked_for() {
    let (app, _) = App::staged().await;
    let id = app.create("<p>1").await;
    assert_eq!(sheets(&app, &id, Options::default()).await, [[210, 297]]);
    let options =
        Options { paper: Some(PaperSize::Letter), landscape: Some(true), ..Options::default() };
    assert_eq!(sheets(&app, &id, options).await, [[279, 215]]);
}

#[tokio::test]
async fn a_pdf_s_comments_are_printed_apart_from_the_page() {
    let (app, stage) = App::staged().await;
    let id = app.create("<p>1").await;
    app.reviews
        .add_comment(&id, 1, CommentIntent::Comment, "A private note", &Anchor::Page, None)
        .await
        .unwrap();
    assert_eq!(sheets(&app, &id, Options::default()).await.len(), 2);
    let has_note = stage.loads().into_iter().map(|load| load.html.contains("A private note"));
    assert_eq!(has_note.collect::<Vec<_>>(), [false, false, true]);
}

#[tokio::test]
async fn an_export_has_the_saved_state_unless_that_is_left_out() {
    let (app, stage) = App::staged().await;
    let id = app.create("<p>1").await;
    app.save(&app.showing(&id, Mode::Live).await, "key", Some("value")).await;
    for (state, expected) in [(None, Some("value")), (Some(false), None)] {
        sheets(&app, &id, Options { state, ..Options::default() }).await;
        assert_eq!(stage.last().config["state"]["local"]["key"].as_str(), expected);
    }
}

#[tokio::test]
async fn with_no_display_html_is_exported_and_a_png_says_what_it_needs() {
    let app = App::new().await;
    let id = app.create("<p>Harvest").await;
    let html = export(&app, &id, Format::Html, Options::default()).await.unwrap();
    assert!(String::from_utf8(html).unwrap().contains("Harvest"));
    assert!(refusal(export(&app, &id, Format::Png, narrow()).await).contains("needs a display"));
}

#[tokio::test]
async fn a_version_that_fails_its_late_check_gives_only_its_sources() {
    let app = App::new().await;
    let id = app.create("<p><!--throws late-->").await;
    app.open_stage();
    assert!(
        refusal(export(&app, &id, Format::Png, narrow()).await).contains("failed its check: late")
    );
    assert!(export(&app, &id, Format::Zip, Options::default()).await.unwrap().starts_with(b"PK"));
}

#[tokio::test]
async fn a_thumbnail_is_made_once_for_each_version() {
    let (app, stage) = App::staged().await;
    let id = app.create("<p>1").await;
    let (one, other) = tokio::join!(app.exporter.thumbnail(&id), app.exporter.thumbnail(&id));
    assert_eq!(one.unwrap(), other.unwrap());
    assert_eq!(stage.loads().len(), 2);
}

#[tokio::test]
async fn a_slow_page_does_not_hold_up_the_stage_for_a_thumbnail() {
    let (app, stage) = App::staged().await;
    let options = PublishOptions { run_anyway: true, ..PublishOptions::default() };
    let id = app.send_with(options, Intent::default(), "<p><!--hangs-->").await.id.unwrap();
    assert!(app.exporter.thumbnail(&id).await.is_err());
    assert_eq!(stage.loads().len(), 1);
}

#[tokio::test]
async fn a_png_that_is_too_low_for_its_comments_says_so() {
    let (app, _) = App::staged().await;
    let id = app.create("<p>1").await;
    app.reviews
        .add_comment(&id, 1, CommentIntent::Comment, "Note", &Anchor::Page, None)
        .await
        .unwrap();
    for (height, warnings) in [(100, 1), (800, 0)] {
        let options = Options { width: Some(40), height: Some(height), ..Options::default() };
        let call = Export { id: id.clone(), version: None, format: Format::Png, options };
        assert_eq!(app.exporter.export(call).await.unwrap().warnings.len(), warnings);
    }
}
