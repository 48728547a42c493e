//! Tests backups, and that stores agree after merging in any order.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use sqlx::{Connection, SqliteConnection};
use vitrine_core::review::CommentChange;
use vitrine_model::ArtifactId;
use vitrine_model::api::Imported;
use vitrine_model::chat::Body;
use vitrine_model::comment::{Anchor, CommentIntent};
use vitrine_model::hosts::HostStatus;
use vitrine_model::trash::Trashed;
use vitrine_pages::frame::Mode;
use vitrine_store::examine;

use crate::support::{App, content, seeded, to};

const MACHINES: usize = 3;

/// Gives a store's contents without version numbers and message positions, which are local.
async fn contents(app: &App) -> BTreeSet<String> {
    let mut database =
        SqliteConnection::connect(app.home.database().to_str().unwrap()).await.unwrap();
    let rows = sqlx::query_scalar(
        "SELECT json_array(id, title, created_at, updated_at, deleted_at) FROM artifacts
         UNION SELECT json_array(id, artifact, parent, author, path, hash) FROM versions JOIN files ON owner = id
         UNION SELECT json_array(artifact, key, value) FROM state
         UNION SELECT json_array(id, version, text, resolved, deleted_at) FROM comments
         UNION SELECT json_array(id, comment, author, text, deleted_at) FROM replies
         UNION SELECT json_array(version, summary, name, approved_at) FROM version_notes
UNION SELECT json_array(id, title, deleted_at) FROM chats
         UNION SELECT json_array(id, chat, body) FROM messages",
    );
    rows.fetch_all(&mut database).await.unwrap().into_iter().collect()
}

async fn back_up(app: &App) -> PathBuf {
    let path = app.folder.path().join("backup");
    app.transfer.backup(&path).await.unwrap();
    path
}

async fn merged(backups: &[&Path]) -> App {
    let app = App::new().await;
    for backup in backups {
        app.transfer.import(backup).await.unwrap();
    }
    app
}

/// Does one thing that a person might do. An action that does not apply is replaced by one that
/// does.
async fn act(app: &App, id: &ArtifactId, action: u8, words: &str) {
    let chat = app.chats.all().await.unwrap().pop().map(|chat| chat.id);
    let comment = app.reviews.comments(id, 0).await.unwrap().pop().map(|comment| comment.id);
    let is_there = app.artifacts.describe(id, None).await.is_ok();
    match (action, chat, comment) {
        (0, ..) => drop(app.create(words).await),
        (1, Some(chat), _) => {
            drop(app.chats.say(&chat, Body::Agent { text: words.to_owned() }).await.unwrap())
        }
        (2, Some(chat), _) => app.chats.delete_chat(&chat).await.unwrap(),
        _ if !is_there => app.trash.restore(&Trashed::Artifact(id.clone())).await.unwrap(),
        (3, ..) => app.artifacts.rename(id, &words.parse().unwrap()).await.unwrap(),
        (4, ..) => app.trash.delete(id).await.unwrap(),
        (5 | 6, ..) => {
            let value = (action == 5).then_some(words);
            assert_eq!(app.save(&app.showing(id, Mode::Live).await, "key", value).await, 204);
        }
        (7, ..) => drop(
            app.reviews
                .add_comment(id, 1, CommentIntent::Comment, words, &Anchor::Page, None)
                .await
                .unwrap(),
        ),
        (8, _, Some(comment)) => {
            app.reviews.change_comment(id, &comment, CommentChange::Resolve(true)).await.unwrap()
        }
        (9, _, Some(comment)) => {
            app.reviews.change_comment(id, &comment, CommentChange::Delete).await.unwrap()
        }
        _ => drop(app.send(to(id), content(words)).await.unwrap()),
    }
}

async fn converge(actions: Vec<(usize, u8)>, order: Vec<usize>) {
    let first = App::new().await;
    let id = first.create("<p>common</p>").await;
    first.chats.new_chat(None).await.unwrap();
    act(&first, &id, 5, "saved").await;
    act(&first, &id, 7, "a comment").await;
    let common = back_up(&first).await;
    let machines = [first, merged(&[&common]).await, merged(&[&common]).await];
    for (step, (machine, action)) in actions.into_iter().enumerate() {
        act(&machines[machine], &id, action, &format!("step {step}")).await;
    }
    let (mut backups, mut versions) = (Vec::new(), BTreeSet::new());
    for machine in &machines {
        backups.push(back_up(machine).await);
        versions.extend(
            contents(machine).await.into_iter().filter(|row| row.contains("index.html\",\"")),
        );
    }

    let fresh = merged(&order.iter().map(|at| &*backups[*at]).collect::<Vec<_>>()).await;
    let expected = contents(&fresh).await;
    assert!(!versions.is_empty() && versions.is_subset(&expected));
    for machine in &machines {
        for backup in &backups {
            machine.transfer.import(backup).await.unwrap();
        }
        assert_eq!(contents(machine).await, expected);
        assert_eq!(examine(&machine.home.database()).await.unwrap(), [""; 0]);
    }
    assert_eq!(
        fresh.transfer.import(&backups[0]).await.unwrap(),
        Imported { ok: true, ..Imported::default() }
    );
    assert_eq!(contents(&fresh).await, expected);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn merging_in_any_order_keeps_the_same_content(
        actions in prop::collection::vec((0..MACHINES, 0..13u8), 5..30),
        order in Just(Vec::from_iter(0..MACHINES)).prop_shuffle(),
    ) {
        tokio::runtime::Runtime::new().unwrap().block_on(converge(actions, order));
    }
}

#[tokio::test]
async fn a_backup_holds_no_key_or_grant_and_can_be_searched() {
    let app = App::new().await;
    let id = app.create("<p>今月の売上</p>").await;
    app.grants
        .set_host_status(&id, &"api.example.com".parse().unwrap(), HostStatus::Allowed)
        .await
        .unwrap();
    let key = app.tab_keys.key(&id, false).await.unwrap();
    let backup = back_up(&app).await;
    let bytes = String::from_utf8_lossy(&std::fs::read(&backup).unwrap()).into_owned();
    assert!(
        bytes.contains("今月の売上") && !bytes.contains(&key) && !bytes.contains("api.example.com")
    );
    assert_eq!(merged(&[&backup]).await.found(Some("月の売")).await[0].id, id);
}

#[tokio::test]
async fn threads_names_and_approvals_from_two_machines_are_all_kept() {
    let here = App::new().await;
    let id = here.create("<p>one").await;
    let comment = here
        .reviews
        .add_comment(&id, 1, CommentIntent::Question, "Why?", &Anchor::Page, None)
        .await
        .unwrap();
    here.reviews.send_review(&id, &[]).await.unwrap();
    here.mailbox.collect(&Default::default(), Some(&id)).await.unwrap();
    let there = merged(&[&back_up(&here).await]).await;
    here.reviews.answer(&id, &comment, "Because.").await.unwrap();
    here.versions.name(&id, 1, "Draft").await.unwrap();
    there.reviews.answer(&id, &comment, "Also this.").await.unwrap();
    there.reviews.approve(&id, 1, "", &[]).await.unwrap();
    let (ours, theirs) = (back_up(&here).await, back_up(&there).await);
    let (one, other) = (merged(&[&ours, &theirs]).await, merged(&[&theirs, &ours]).await);
    assert_eq!(contents(&one).await, contents(&other).await);
    assert_eq!(one.reviews.comments(&id, 1).await.unwrap()[0].replies.len(), 2);
    let version = one.versions.history(&id).await.unwrap().items.remove(0);
    assert_eq!((version.name.as_deref(), version.approved), (Some("Draft"), true));
}
