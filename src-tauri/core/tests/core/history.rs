//! Tests what the history says of each version, and the pictures that are kept of them.

use vitrine_model::ArtifactId;
use vitrine_model::api::{Intent, Origin, Publish, Source};
use vitrine_model::chat::Body;
use vitrine_model::export::ColorScheme::{Dark, Light};
use vitrine_model::history::{Author, HistoryItem};
use vitrine_pages::frame::Mode;

use crate::support::{App, content, from_chat, refusal, to};

async fn newest(app: &App, id: &ArtifactId) -> HistoryItem {
    app.versions.history(id).await.unwrap().items.remove(0)
}

fn saying(summary: &str, id: &ArtifactId) -> Intent {
    Intent { summary: Some(summary.to_owned()), ..to(id) }
}

#[tokio::test]
async fn the_history_says_who_made_each_version_newest_first() {
    let app = App::new().await;
    let id = app.create("<p>one").await;
    app.send_from(from_chat(&app.chat().await), saying("Count\non", &id), "<p>two").await.unwrap();
    app.editor.restore_version(&id, 1).await.unwrap();
    let items = app.versions.history(&id).await.unwrap().items;
    let said: Vec<_> =
        items.iter().map(|item| (item.version, item.author, item.summary.as_deref())).collect();
    assert_eq!(
        said,
        [
            (3, Author::Person, Some("Restored version 1")),
            (2, Author::Agent, Some("Count on")),
            (1, Author::Command, None)
        ]
    );
    assert_eq!(items[1].files.as_deref(), Some("index.html"));
}

#[tokio::test]
async fn without_a_summary_the_prompt_stands_in_but_not_one_that_is_queued() {
    let app = App::new().await;
    let chat = app.chat().await;
    for (text, queued) in [("Chart it", false), ("Make it blue", false), ("And red", true)] {
        let body =
            Body::Person { text: text.to_owned(), attachments: Vec::new(), queued, card: None };
        app.chats.say(&chat, body).await.unwrap();
    }
    let id = app.create_in(&chat, "<p>blue").await;
    assert_eq!(newest(&app, &id).await.summary.as_deref(), Some("Make it blue"));
}

#[tokio::test]
async fn a_draft_keeps_its_summary_and_a_long_one_is_cut() {
    let (app, _) = App::staged().await;
    let id = app.create("<p>one").await;
    let failed = app
        .send_from(Origin::default(), saying(&"é ".repeat(400), &id), "<!--throws boom-->")
        .await;
    let source = Source { merge: true, ..content("<p>two") };
    let call = Publish {
        draft: failed.unwrap().draft,
        ..Publish::new(Origin::default(), Intent::default(), source)
    };
    app.publisher.publish(call, Default::default()).await.unwrap();
    let summary = newest(&app, &id).await.summary.unwrap();
    assert_eq!((summary.chars().count(), summary.ends_with('…')), (300, true));
}

#[tokio::test]
async fn a_version_can_be_named_and_unnamed() {
    let app = App::new().await;
    let id = app.create("<p>one").await;
    app.versions.name(&id, 1, " For the board ").await.unwrap();
    assert_eq!(newest(&app, &id).await.name.as_deref(), Some("For the board"));
    assert!(refusal(app.versions.name(&id, 1, &"x".repeat(81)).await).contains("80 characters"));
    app.versions.name(&id, 1, "").await.unwrap();
    assert_eq!(newest(&app, &id).await.name, None);
}

#[tokio::test]
async fn a_version_s_picture_is_taken_again_only_for_another_theme_or_other_data() {
    let (app, stage) = App::staged().await;
    let id = app.create("<p>one<!--height 20-->").await;
    let loads = async |theme| {
        let before = stage.loads().len();
        assert_eq!(
            app.exporter.version_picture(&id, 1, None, theme).await.unwrap().layout.words[0].0,
            "word"
        );
        stage.loads().len() - before
    };
    assert_eq!([loads(Light).await, loads(Light).await, loads(Dark).await], [1, 0, 1]);
    app.save(&app.showing(&id, Mode::Live).await, "key", Some("value")).await;
    assert_eq!([loads(Dark).await, loads(Dark).await], [1, 0]);
}
