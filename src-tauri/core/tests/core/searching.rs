use crate::support::{App, content, to};

#[tokio::test]
async fn search_finds_the_words_of_the_newest_version_in_any_script() {
    let app = App::new().await;
    let id = app.create("<title>Café figures</title><p>superseded</p>").await;
    let newest =
        "<p>今月の売上報告です</p><p>Revenue-growth AND more</p><script>let hidden</script>";
    app.send(to(&id), content(newest)).await.unwrap();
    app.create("<title>Other</title><p>売り上げ</p>").await;

    for (words, found) in [
        ("売上", true),
        ("報告です", true),
        ("cafe", true),
        ("REVEN figures", true),
        ("revenue-growth", true),
        ("\"revenue AND", true),
        ("上売", false),
        ("superseded", false),
        ("hidden", false),
        ("revenue OR other", false),
        ("*", false),
    ] {
        let ids: Vec<_> = app.found(Some(words)).await.into_iter().map(|item| item.id).collect();
        assert_eq!(ids, Vec::from_iter(found.then(|| id.clone())), "{words}");
    }
}
