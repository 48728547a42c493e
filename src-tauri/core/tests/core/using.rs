//! Tests steps, the run on saved state, the tryout's place in a publish, and earlier states.

use serde_json::{Value, json};
use vitrine_model::api::{Intent, Origin, PublishOptions};
use vitrine_model::steps::Steps;
use vitrine_model::{ArtifactId, ProblemKind};
use vitrine_pages::frame::Mode;

use crate::support::{App, current_view, refusal, to};

fn steps(written: Value) -> Option<Steps> {
    Some(serde_json::from_value(written).unwrap())
}

fn expecting(words: &str, intent: Intent) -> Intent {
    Intent { steps: steps(json!([{ "expect": words }])), ..intent }
}

async fn save(app: &App, id: &ArtifactId, value: &str) {
    assert_eq!(app.save(&app.showing(id, Mode::Live).await, "habits", Some(value)).await, 204);
}

async fn saved(app: &App, id: &ArtifactId) -> Option<String> {
    app.artifacts.saved_state(id).await.unwrap().state.remove("habits")
}

#[test]
fn a_bad_step_is_refused_by_its_number() {
    for (step, says) in [
        (json!({ "tap": "Save" }), "tap"),
        (json!("click Save"), "is an object"),
        (json!({ "click": "Save", "expect": "Saved" }), "exactly one"),
        (json!({ "fill": "Email" }), "`with`"),
        (json!({ "click": "Save", "option": "x" }), "`option` does not go"),
        (json!({ "click": " " }), "empty"),
        (json!({ "press": "Entr" }), "not a key"),
        (json!({ "wait": -1 }), "-1"),
        (json!({ "wait": 3_600_001 }), "3,600,000"),
    ] {
        let error =
            serde_json::from_value::<Steps>(json!([{ "wait": 1 }, step])).unwrap_err().to_string();
        assert!(error.starts_with("step 2, ") && error.contains(says), "{error}");
    }
    let many = |count| serde_json::from_value::<Steps>(json!(vec![json!({ "wait": 1 }); count]));
    assert!(many(200).is_ok() && many(201).is_err());
}

#[test]
fn keys_and_numbers_are_taken_as_people_write_them() {
    let written = json!([{ "press": "esc" }, { "press": "control+S" }, { "press": "+" }, { "fill": "Age", "with": 7, "click": null }]);
    let expected = json!([{ "press": "Escape" }, { "press": "Ctrl+s" }, { "press": "+" }, { "fill": "Age", "with": "7" }]);
    assert_eq!(json!(steps(written)), expected);
}

#[tokio::test]
async fn steps_guard_later_versions_and_survive_a_backup() {
    let (app, _) = App::staged().await;
    let id = app
        .send_with(PublishOptions::default(), expecting("Total", Intent::default()), "<p>Total")
        .await
        .id
        .unwrap();
    assert_eq!(app.update(&id, "<p>Sum").await.errors[0].kind, ProblemKind::Step);

    let (other, _) = App::staged().await;
    let backup = app.folder.path().join("backup.sqlite");
    app.transfer.backup(&backup).await.unwrap();
    other.transfer.import(&backup).await.unwrap();
    assert!(!other.update(&id, "<p>Sum").await.ok);
    assert!(other.update(&id, "<p>Total again").await.ok);
}

#[tokio::test]
async fn new_steps_on_an_unchanged_page_are_run_and_kept_only_if_they_hold() {
    let (app, _) = App::staged().await;
    let id = app.create("<p>Total").await;
    assert!(
        !app.send_with(PublishOptions::default(), expecting("Sum", to(&id)), "<p>Total").await.ok
    );
    assert!(app.update(&id, "<p>Total 2").await.ok);
    assert!(
        app.send_with(PublishOptions::default(), expecting("2", to(&id)), "<p>Total 2").await.ok
    );
    assert!(!app.update(&id, "<p>Total 3").await.ok);
}

#[tokio::test]
async fn a_step_does_not_refuse_the_person_s_own_edit() {
    let (app, _) = App::staged().await;
    let id = app
        .send_with(PublishOptions::default(), expecting("Total", Intent::default()), "<p>Total")
        .await
        .id
        .unwrap();
    let outcome = app
        .send_from(Origin { person: true, ..Origin::default() }, to(&id), "<p>Sum")
        .await
        .unwrap();
    assert_eq!((outcome.ok, outcome.warnings[0].kind), (true, ProblemKind::Step));
}

#[tokio::test]
async fn with_no_display_steps_are_said_not_to_have_run_and_run_later() {
    let app = App::new().await;
    let outcome = app
        .send_with(PublishOptions::default(), expecting("Total", Intent::default()), "<p>Sum")
        .await;
    assert_eq!((outcome.ok, outcome.warnings[0].kind), (true, ProblemKind::Unchecked));
    app.open_stage();
    assert_eq!(app.update(&outcome.id.unwrap(), "<p>Sum").await.errors[0].kind, ProblemKind::Step);
}

#[tokio::test]
async fn a_throw_on_saved_data_fails_a_version_unless_the_last_threw_too() {
    let (app, stage) = App::staged().await;
    let id = app.create("<p>One").await;
    assert!(app.update(&id, "<p>Two<!--with-data no days-->").await.ok);
    save(&app, &id, "old").await;
    let outcome = app.update(&id, "<p>Three<!--with-data no days-->").await;
    assert_eq!((outcome.ok, outcome.warnings[0].kind), (true, ProblemKind::Runtime));

    assert!(app.update(&id, "<p>Four").await.ok);
    assert_eq!(stage.last().config["state"]["local"]["habits"], "old");
    let outcome = app.update(&id, "<p>Five<!--with-data no days-->").await;
    assert!(!outcome.ok && outcome.errors[0].message.contains("carry the old data over"));
}

#[tokio::test]
async fn a_run_on_saved_data_has_no_grant() {
    let (app, stage) = App::staged().await;
    let id = app.create("<p>One").await;
    let allowed = vitrine_model::hosts::HostStatus::Allowed;
    app.grants.set_host_status(&id, &"api.example.com".parse().unwrap(), allowed).await.unwrap();
    save(&app, &id, "private").await;
    app.update(&id, "<p>Two").await;
    let loads = stage.loads();
    let [.., plain, with_data] = &loads[..] else { panic!("two loads") };
    assert_eq!(
        (&plain.config["granted"], &plain.config["state"]),
        (&json!(["api.example.com"]), &json!({}))
    );
    assert_eq!(with_data.config["granted"], json!([]));
}

#[tokio::test]
async fn a_fault_in_use_is_a_warning_that_the_viewer_shows_and_a_still_page_costs_no_load() {
    let (app, stage) = App::staged().await;
    app.check("<p>Still").await;
    assert_eq!(stage.loads().len(), 1);
    let outcome = app.check("<!--buttons Add Save! Undo-->").await;
    assert_eq!(
        (outcome.ok, json!(outcome.warnings[0].steps)),
        (true, json!([{ "click": "Save!" }]))
    );
    let view = current_view(&*app.viewer(&outcome.id.unwrap(), None).await).await;
    assert_eq!((view.faults.len(), view.known_faults[0].message.as_str()), (0, "Save! is broken"));
}

#[tokio::test]
async fn the_state_before_a_version_can_be_gone_back_to_and_an_open_page_cannot_undo_that() {
    let (app, _) = App::staged().await;
    let id = app.create("<p>One").await;
    save(&app, &id, "good").await;
    app.update(&id, "<p>Two").await;
    let open = app.showing(&id, Mode::Live).await;
    for value in ["bad", "worse"] {
        app.save(&open, "habits", Some(value)).await;
    }
    app.save(&open, "extra", Some("x")).await;
    let copies = app.state_history.earlier_states(&id).await.unwrap();
    assert_eq!(copies.iter().map(|copy| copy.version).collect::<Vec<_>>(), [Some(2)]);

    app.state_history.restore(&id, copies[0].id).await.unwrap();
    app.save(&open, "habits", Some("on unload")).await;
    assert_eq!(
        json!(app.artifacts.saved_state(&id).await.unwrap().state),
        json!({ "habits": "good" })
    );
    let undo = app.state_history.earlier_states(&id).await.unwrap()[0].id;
    app.state_history.restore(&id, undo).await.unwrap();
    assert_eq!(saved(&app, &id).await.as_deref(), Some("worse"));
    assert!(refusal(app.state_history.restore(&id, 999).await).contains("999"));
}

#[tokio::test]
async fn only_the_newest_ten_earlier_states_are_kept() {
    let app = App::new().await;
    let id = app.create("<p>1").await;
    for version in 2..=13 {
        save(&app, &id, &version.to_string()).await;
        app.update(&id, &format!("<p>{version}")).await;
    }
    let copies = app.state_history.earlier_states(&id).await.unwrap();
    assert_eq!(
        copies.iter().filter_map(|copy| copy.version).collect::<Vec<_>>(),
        Vec::from_iter((3..=12).rev())
    );
}
