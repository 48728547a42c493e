//! Tests a store that cannot be written, changes that race, and a listener that falls behind.

use sqlx::{AssertSqlSafe, Connection, SqliteConnection};
use vitrine_core::feed::Change;
use vitrine_model::ProblemKind;
use vitrine_model::api::Intent;
use vitrine_model::chat::Body;
use vitrine_pages::frame::Mode;

use crate::support::{App, content};

async fn run_sql(app: &App, statements: String) {
    let path = app.home.database();
    let mut database = SqliteConnection::connect(path.to_str().unwrap()).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(statements)).execute(&mut database).await.unwrap();
}

pub async fn block(app: &App, table: &str) {
    let trigger = format!("CREATE TRIGGER block_{table} BEFORE INSERT ON {table}");
    run_sql(app, format!("{trigger} BEGIN SELECT RAISE(ABORT, 'the disk is full'); END")).await;
}

pub async fn unblock(app: &App, table: &str) {
    run_sql(app, format!("DROP TRIGGER block_{table}")).await;
}

#[tokio::test]
async fn saves_and_messages_wait_for_the_store_and_keep_their_order() {
    let app = App::new().await;
    let (id, chat) = (app.create("<p>notes</p>").await, app.chats.new_chat(None).await.unwrap().id);
    let showing = app.showing(&id, Mode::Live).await;
    block(&app, "state").await;
    for (key, value) in
        [("kept", Some("1")), ("gone", Some("2")), ("kept", Some("3")), ("gone", None)]
    {
        assert_eq!(app.save(&showing, key, value).await, 204);
    }
    let bodies = ["first", "second"].map(|text| Body::Agent { text: text.to_owned() });
    for body in &bodies {
        app.chats.say(&chat, body.clone()).await.unwrap();
    }
    assert!(app.storage.catch_up().await.unwrap().contains("the disk is full"));
    let expected = [("kept".to_owned(), "3".to_owned())].into();
    assert_eq!(app.artifacts.saved_state(&id).await.unwrap().state, expected);

    let backup = app.transfer.backup(&app.folder.path().join("backup")).await.unwrap_err();
    assert!(backup.to_string().contains("lacks the changes"), "{backup}");

    unblock(&app, "state").await;
    app.storage.unsaved().wait_for(Option::is_none).await.unwrap();
    let app = app.restart().await;
    assert_eq!(app.artifacts.saved_state(&id).await.unwrap().state, expected);
    let stored = app.chats.messages(&chat).await.unwrap();
    assert_eq!(Vec::from_iter(stored.into_iter().map(|message| message.body)), bodies);
}

#[tokio::test]
async fn a_committed_version_is_a_success_that_says_what_was_left_undone() {
    let app = App::new().await;
    block(&app, "hosts").await;
    let intent = Intent { network: vec!["api.test".parse().unwrap()], ..Intent::default() };
    let outcome = app.send(intent, content("<p>weather</p>")).await.unwrap();
    assert_eq!((outcome.ok, outcome.version), (true, Some(1)));
    let [warning] = &outcome.warnings[..] else { panic!("{:?}", outcome.warnings) };
    assert!(warning.kind == ProblemKind::Failed && warning.message.contains("hosts"), "{warning}");
}

#[tokio::test]
async fn a_page_s_errors_are_told_even_if_its_draft_cannot_be_kept() {
    let app = App::new().await;
    block(&app, "drafts").await;
    let outcome = app.send(Intent::default(), content("<script>let = ;</script>")).await.unwrap();
    assert_eq!(
        (outcome.ok, outcome.draft, outcome.errors[0].kind),
        (false, None, ProblemKind::JsSyntax)
    );
    assert!(outcome.warnings[0].message.contains("not kept as a draft"));
}

#[tokio::test]
async fn changes_to_one_chat_at_the_same_time_all_hold() {
    let app = App::new().await;
    let (chat, title) = (app.chats.new_chat(None).await.unwrap().id, "Plans".parse().unwrap());
    let (renamed, set, said) = tokio::join!(
        app.chats.rename_chat(&chat, &title),
        app.chats.set_chat_agent(&chat, Some("qwen")),
        app.chats.say(&chat, Body::notice("Hello")),
    );
    renamed.and(set).and(said).unwrap();
    let chat = app.chats.chat(&chat).await.unwrap();
    assert_eq!((chat.title.as_str(), chat.agent.as_deref()), ("Plans", Some("qwen")));
}

#[tokio::test]
async fn a_follower_that_falls_far_behind_misses_no_change() {
    let app = App::new().await;
    let changes = app.feed.every_change();
    (0..10_000).for_each(|_| app.feed.announce(Change::Pages));
    assert_eq!(changes.len(), 10_000);
}
