//! `ui/app/wire.ts` is generated from the Rust types. `VITRINE_WRITE_WIRE=1 cargo test` writes it anew.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};
use vitrine_core::{chat, desk, export, feed, frame, outbox, review, revise, settings, view};

struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some()
            && self.1.insert(T::ident(&self.0), T::decl(&self.0)).is_none()
        {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_typescript_is_current() {
    let mut all = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    macro_rules! visit {
        ($($root:ty),*) => { $(all.visit::<$root>();)* };
    }
    visit!(
        vitrine_agents::Setup,
        chat::Transcript,
        feed::Change,
        view::Signal,
        view::Comparison,
        view::HomeChat,
        outbox::Delivery
    );
    visit!(
        desk::ChatPage,
        desk::Filter,
        desk::Tiles,
        desk::TrashItem,
        settings::Settings,
        export::Format,
        export::Options,
        export::Cargo
    );
    visit!(
        frame::BridgeConfig,
        frame::Report,
        review::CommentPictures,
        revise::SourceText,
        revise::Saved,
        revise::SourceFile
    );

    let declarations: String =
        all.1.values().map(|declaration| format!("\nexport {declaration}\n")).collect();
    let generated = format!(
        "// Generated from the Rust types by src-tauri/agents/tests/wire.rs.\n{declarations}"
    );
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../ui/app/wire.ts");
    if std::env::var_os("VITRINE_WRITE_WIRE").is_some() {
        std::fs::write(path, &generated).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == generated, "ui/app/wire.ts is out of date");
}
