//! Tests what becomes of a page after the stage has run it.

use std::sync::atomic::Ordering;

use vitrine_model::api::{Intent, Origin, Outcome, PublishOptions};
use vitrine_model::chat::Body;
use vitrine_model::hosts::HostStatus;
use vitrine_model::{Problem, ProblemKind, Verdict};
use vitrine_pages::frame::Mode;

use crate::support::{App, content, from_chat, refusal, to};

const FORCE: PublishOptions = PublishOptions {
    force: true,
    dry: false,
    run_anyway: false,
    no_tryout: false,
    screenshot: false,
};

fn kinds(problems: &[Problem]) -> Vec<ProblemKind> {
    problems.iter().map(|problem| problem.kind).collect()
}

async fn verdict(app: &App, outcome: &Outcome) -> Verdict {
    let artifact = app.artifacts.artifact(outcome.id.as_ref().unwrap()).await.unwrap();
    app.artifacts.version(&artifact, None).await.unwrap().verdict
}

#[tokio::test]
async fn a_page_that_runs_cleanly_has_passed() {
    let (app, stage) = App::staged().await;
    let outcome = app.check("<p>Harvest</p>").await;
    assert!(outcome.ok && outcome.ran && stage.last().html.contains("Harvest"));
    assert_eq!(verdict(&app, &outcome).await, Verdict::Passed);
}

#[tokio::test]
async fn with_no_display_a_page_is_stored_and_said_not_to_have_run() {
    let app = App::new().await;
    let outcome = app.check("<p>Harvest</p>").await;
    assert_eq!((outcome.ok, outcome.ran), (true, false));
    assert_eq!(verdict(&app, &outcome).await, Verdict::Unchecked);
}

#[tokio::test]
async fn a_page_that_throws_becomes_a_draft_and_no_version() {
    let (app, _) = App::staged().await;
    let outcome = app.check("<p><!--throws x is not defined-->").await;
    assert_eq!((outcome.ok, outcome.errors[0].message.as_str()), (false, "x is not defined"));
    assert!(outcome.draft.is_some() && app.found(None).await.is_empty());
}

#[tokio::test]
async fn a_revision_that_throws_leaves_the_last_version_as_the_newest() {
    let (app, _) = App::staged().await;
    let id = app.create("<p>good</p>").await;
    assert!(!app.update(&id, "<p><!--throws boom-->").await.ok);
    assert_eq!(app.text(&id, None).await, "<p>good</p>");
}

#[tokio::test]
async fn a_page_with_a_syntax_error_is_not_run() {
    let (app, stage) = App::staged().await;
    let outcome = app.check("<script>let = ;</script>").await;
    assert_eq!((kinds(&outcome.errors), stage.loads().len()), (vec![ProblemKind::JsSyntax], 0));
}

#[tokio::test]
async fn a_blank_page_fails() {
    let (app, _) = App::staged().await;
    assert_eq!(kinds(&app.check("<p><!--blank-->").await.errors), [ProblemKind::Blank]);
}

#[tokio::test]
async fn blankness_is_not_reported_beside_its_cause() {
    let (app, _) = App::staged().await;
    assert_eq!(
        kinds(&app.check("<p><!--blank--><!--throws boom-->").await.errors),
        [ProblemKind::Runtime]
    );
}

#[tokio::test]
async fn console_errors_and_a_phone_s_overflow_only_warn() {
    let (app, _) = App::staged().await;
    let outcome = app.check("<p><!--logs oops--><!--overflows too wide-->").await;
    assert!(outcome.ok);
    assert_eq!(kinds(&outcome.warnings), [ProblemKind::Console, ProblemKind::Layout]);
}

#[tokio::test]
async fn a_hang_a_crash_and_a_reload_loop_each_fail_in_their_own_words() {
    let (app, _) = App::staged().await;
    for (directive, words) in
        [("hangs", "did not answer"), ("crashes", "its own process"), ("reloads", "reloading")]
    {
        let errors = app.check(&format!("<p><!--{directive}-->")).await.errors;
        assert_eq!(kinds(&errors), [ProblemKind::Hang]);
        assert!(errors[0].message.contains(words), "{}", errors[0]);
    }
}

#[tokio::test]
async fn a_broken_stage_is_an_error_and_never_a_verdict() {
    let (app, stage) = App::staged().await;
    stage.is_broken.store(true, Ordering::SeqCst);
    assert!(refusal(app.send(Intent::default(), content("<p>a")).await).contains("stage"));
    assert!(app.found(None).await.is_empty());
}

#[tokio::test]
async fn force_keeps_a_page_that_throws_and_logs_its_error() {
    let (app, _) = App::staged().await;
    let outcome = app.send_with(FORCE, Intent::default(), "<p><!--throws boom-->").await;
    assert_eq!((outcome.ok, verdict(&app, &outcome).await), (true, Verdict::Kept));
    let faults = app.artifacts.faults(&outcome.id.unwrap()).await.unwrap().items;
    assert_eq!(faults[0].problem.message, "boom");
}

#[tokio::test]
async fn force_does_not_keep_a_page_that_hangs() {
    let (app, _) = App::staged().await;
    assert!(!app.send_with(FORCE, Intent::default(), "<p><!--hangs-->").await.ok);
}

#[tokio::test]
async fn run_anyway_keeps_a_slow_page_and_no_other_fault() {
    let (app, _) = App::staged().await;
    let options = PublishOptions { run_anyway: true, ..PublishOptions::default() };
    assert!(app.send_with(options, Intent::default(), "<p><!--hangs-->").await.ok);
    assert!(!app.send_with(options, Intent::default(), "<p><!--throws boom-->").await.ok);
}

#[tokio::test]
async fn a_chat_offers_its_slow_page_and_the_person_can_run_it() {
    let (app, _) = App::staged().await;
    let chat = app.chat().await;
    app.send_from(from_chat(&chat), Intent::default(), "<p><!--hangs-->").await.unwrap();
    let [Body::Slow { draft, .. }] = &app.rows(&chat).await[..] else { panic!("one offer") };
    let origin = Origin { person: true, ..from_chat(&chat) };
    let outcome = app.publisher.run_anyway(draft.clone(), origin).await.unwrap();
    assert_eq!(verdict(&app, &outcome).await, Verdict::Kept);
    assert!(matches!(app.rows(&chat).await[1], Body::Artifact { version: 1, .. }));
}

#[tokio::test]
async fn a_dry_run_stores_no_version_and_no_draft() {
    let (app, _) = App::staged().await;
    for html in ["<p>fine", "<p><!--throws boom-->"] {
        let outcome = app
            .send_with(
                PublishOptions { dry: true, ..PublishOptions::default() },
                Intent::default(),
                html,
            )
            .await;
        assert!(outcome.ran && outcome.id.is_none() && outcome.draft.is_none());
    }
    assert!(app.found(None).await.is_empty());
}

#[tokio::test]
async fn the_same_content_makes_no_version_and_is_not_run_again() {
    let (app, stage) = App::staged().await;
    let id = app.create("<p>same</p>").await;
    let outcome = app.update(&id, "<p>same</p>").await;
    assert_eq!((outcome.unchanged, outcome.version, stage.loads().len()), (true, Some(1), 1));
}

#[tokio::test]
async fn the_same_content_is_run_once_there_is_a_display() {
    let app = App::new().await;
    let id = app.create("<p><!--throws late-->").await;
    app.open_stage();
    let outcome = app.update(&id, "<p><!--throws late-->").await;
    assert_eq!((outcome.ok, verdict(&app, &outcome).await), (false, Verdict::Failed));
    assert!(app.send_with(FORCE, to(&id), "<p><!--throws late-->").await.ok);
}

#[tokio::test]
async fn the_load_check_sees_none_of_the_saved_state() {
    let (app, stage) = App::staged().await;
    let id = app.create("<p>one</p>").await;
    app.save(&app.showing(&id, Mode::Live).await, "key", Some("value")).await;
    app.update(&id, "<p>two</p>").await;
    assert_eq!(stage.loads()[1].config["state"], serde_json::json!({}));
}

#[tokio::test]
async fn a_check_is_light_whatever_the_desktop_is() {
    let (app, stage) = App::staged().await;
    app.create("<p>one</p>").await;
    assert_eq!(stage.last().config["scheme"], "light");
}

#[tokio::test]
async fn a_host_that_the_page_calls_is_wanted_and_not_granted() {
    let (app, _) = App::staged().await;
    let outcome = app.check("<p><!--connects https://api.test/data-->").await;
    assert_eq!(kinds(&outcome.warnings), [ProblemKind::Network]);
    let hosts = app.viewer(&outcome.id.unwrap(), None).await.view().hosts;
    assert_eq!(
        (hosts[0].host.to_string(), hosts[0].status),
        ("api.test".into(), HostStatus::Wanted)
    );
}

#[tokio::test]
async fn a_granted_host_raises_no_warning() {
    let (app, _) = App::staged().await;
    let id = app.create("<p>one</p>").await;
    app.grants
        .set_host_status(&id, &"api.test".parse().unwrap(), HostStatus::Allowed)
        .await
        .unwrap();
    assert_eq!(app.update(&id, "<p><!--connects https://api.test/-->").await.warnings, []);
}

#[tokio::test]
async fn a_screenshot_comes_only_when_it_is_asked_for() {
    let (app, _) = App::staged().await;
    let options = PublishOptions { screenshot: true, ..PublishOptions::default() };
    let pictured = app.send_with(options, Intent::default(), "<p><!--height 20-->").await;
    assert!(pictured.screenshot.unwrap().starts_with("iVBORw0KGgo"));
    assert_eq!(app.check("<p>b").await.screenshot, None);
}

#[tokio::test]
async fn a_dry_run_of_the_same_content_does_not_rename() {
    let app = App::new().await;
    let id = app.create("<title>Old</title><p>same").await;
    let intent = Intent { title: Some("New".parse().unwrap()), ..to(&id) };
    let dry = PublishOptions { dry: true, ..PublishOptions::default() };
    app.send_with(dry, intent, "<title>Old</title><p>same").await;
    assert_eq!(app.found(None).await[0].title.as_str(), "Old");
}
