//! Tests that a message which is stored piece by piece is whole wherever it is read.

use vitrine_core::feed::Change;
use vitrine_model::ChatId;
use vitrine_model::chat::{Body, Message};

use crate::failing_store::{block, unblock};
use crate::support::App;

const PIECES: [&str; 4] = ["Größe 🍎", " \"quoted\"\n", "\0 and \\", "the end"];

fn said(pieces: &[&str]) -> Body {
    Body::Agent { text: pieces.concat() }
}

async fn start(app: &App) -> (ChatId, Message) {
    let chat = app.chat().await;
    let message = app.chats.say(&chat, said(&PIECES[..1])).await.unwrap();
    (chat, message)
}

async fn append(app: &App, message: &mut Message, index: usize) {
    message.body = said(&PIECES[..=index]);
    let at = PIECES[..index].concat().encode_utf16().count();
    app.chats.append(message, at, PIECES[index]).await.unwrap();
}

#[tokio::test]
async fn pieces_are_in_the_chat_in_a_backup_and_after_a_restart() {
    let app = App::new().await;
    let (chat, mut message) = start(&app).await;
    let mut changes = app.feed.every_change();
    for index in 1..PIECES.len() {
        append(&app, &mut message, index).await;
    }
    let Ok(Change::Appended { at, text, .. }) = changes.try_recv() else { panic!("no piece") };
    assert_eq!((at, text.as_str()), (8, PIECES[1]));
    assert_eq!(app.rows(&chat).await, [said(&PIECES)]);

    let (other, backup) = (App::new().await, app.folder.path().join("backup"));
    app.transfer.backup(&backup).await.unwrap();
    other.transfer.import(&backup).await.unwrap();
    assert_eq!(other.rows(&chat).await, [said(&PIECES)]);

    let app = app.restart().await;
    assert_eq!(app.rows(&chat).await, [said(&PIECES)]);
    assert_eq!(app.chats.search("quoted").await.unwrap().len(), 1);
}

#[tokio::test]
async fn no_piece_is_lost_or_doubled_when_the_disk_refuses_some() {
    let app = App::new().await;
    let (chat, mut message) = start(&app).await;
    append(&app, &mut message, 1).await;
    for table in ["message_pieces", "messages"] {
        block(&app, table).await;
    }
    append(&app, &mut message, 2).await;
    assert_eq!(app.rows(&chat).await, [said(&PIECES[..3])]);
    for table in ["message_pieces", "messages"] {
        unblock(&app, table).await;
    }
    assert_eq!(app.storage.catch_up().await, None);
    append(&app, &mut message, 3).await;
    assert_eq!(app.rows(&chat).await, [said(&PIECES)]);
    app.chats.update_message(&message).await.unwrap();
    assert_eq!(app.rows(&chat).await, [said(&PIECES)]);
}
