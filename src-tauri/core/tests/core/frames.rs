//! Tests the frame handler: its sandbox, its grants, and what a page is told and may save.

use vitrine_model::comment::{Anchor, CommentIntent};
use vitrine_model::hosts::HostStatus;
use vitrine_pages::frame::Mode;

use crate::support::App;

#[tokio::test]
async fn every_response_carries_the_sandbox() {
    let app = App::new().await;
    let files: [(&str, &[u8]); 3] =
        [("index.html", b"<p>a</p>"), ("a.svg", b"<svg/>"), ("a.pdf", b"%PDF")];
    let id = app.send_files(&files).await.unwrap().id.unwrap();
    let showing = app.showing(&id, Mode::Live).await;
    let own = [
        "/",
        "/a.svg",
        "/a.pdf",
        "/absent.js",
        "/.vitrine/bridge.js",
        "/.vitrine/page/../app/chat.html",
    ];
    let addresses = own
        .map(|path| showing.origin() + path)
        .into_iter()
        .chain(["artifact://nothing.localhost/".into()]);
    let mut statuses = Vec::new();
    for address in addresses {
        let answer = app.get(&address).await;
        let policy = answer.headers()["content-security-policy"].to_str().unwrap();
        assert!(
            policy.starts_with("sandbox") && policy.contains("default-src"),
            "{address}: {policy}"
        );
        assert!(
            !policy.contains("allow-same-origin") && !policy.contains("http"),
            "{address}: {policy}"
        );
        statuses.push(answer.status().as_u16());
    }
    assert_eq!(statuses, [200, 200, 200, 404, 200, 404, 404]);
}

#[tokio::test]
async fn an_address_dies_with_its_showing() {
    let app = App::new().await;
    let address = app.showing(&app.create("<p>a</p>").await, Mode::Live).await.url();
    assert_eq!(app.get(&address).await.status(), 404);
}

#[tokio::test]
async fn a_grant_opens_one_host_to_one_artifact() {
    let app = App::new().await;
    let (granted, other) = (app.create("<p>a</p>").await, app.create("<p>b</p>").await);
    let host = "api.example.com".parse().unwrap();
    app.grants.set_host_status(&granted, &host, HostStatus::Allowed).await.unwrap();
    for (id, mode, allowed) in [
        (&granted, Mode::Live, true),
        (&granted, Mode::Still, false),
        (&granted, Mode::Alone, false),
        (&other, Mode::Live, false),
    ] {
        let showing = app.showing(id, mode).await;
        let answer = app.get(&showing.url()).await;
        assert_eq!(
            answer.headers()["content-security-policy"]
                .to_str()
                .unwrap()
                .contains("api.example.com"),
            allowed
        );
        assert_eq!(app.server.showings.allow(&host), allowed);
    }
}

#[tokio::test]
async fn only_a_live_page_saves_and_only_up_to_the_limit() {
    let app = App::new().await;
    let id = app.create("<p>a</p>").await;
    for mode in [Mode::Check, Mode::Export, Mode::Still, Mode::Live] {
        app.save(&app.showing(&id, mode).await, &format!("{mode:?}"), Some("1")).await;
    }
    let live = app.showing(&id, Mode::Live).await;
    assert_eq!(app.save(&live, "big", Some(&"x".repeat(5 << 20))).await, 413);
    assert_eq!(
        Vec::from_iter(app.artifacts.saved_state(&id).await.unwrap().state.into_keys()),
        ["Live"]
    );
}

#[tokio::test]
async fn a_page_is_told_of_no_comment_key_or_other_artifact() {
    let app = App::new().await;
    let (id, other) = (app.create("<p>a</p>").await, app.create("<p>b</p>").await);
    app.reviews
        .add_comment(&id, 1, CommentIntent::Comment, "a private remark", &Anchor::Page, None)
        .await
        .unwrap();
    app.save(&app.showing(&other, Mode::Live).await, "key", Some("another page's value")).await;
    let showing = app.showing(&id, Mode::Live).await;
    app.save(&showing, "key", Some("its own value")).await;

    let bridge = app.get(&(showing.origin() + "/.vitrine/bridge.js")).await.into_body();
    assert!(bridge.contains("its own value"));
    let (key, home) =
        (app.tab_keys.key(&id, false).await.unwrap(), app.home.path().to_str().unwrap());
    for secret in ["a private remark", "another page's value", other.as_str(), &key, home] {
        assert!(!bridge.contains(secret), "{secret}");
    }
}

#[tokio::test]
async fn a_page_that_reloads_gets_the_saves_that_were_still_on_their_way() {
    let app = App::new().await;
    let showing = app.showing(&app.create("<p>a</p>").await, Mode::Live).await;
    let address = showing.origin() + "/.vitrine/bridge.js";
    let (_, _, bridge) = tokio::join!(
        biased;
        app.save(&showing, "key", Some("the earlier value")),
        app.save(&showing, "key", Some("the later value")),
        app.get(&address),
    );
    assert!(bridge.body().contains("the later value"));
}
