pub mod process;
use std::sync::Arc;
use vitrine_core::*;
pub mod mcp {
    pub fn serve(_: vitrine_core::client::Client) -> vitrine_core::Result<()> {
        Ok(())
    }
}
#[derive(serde::Serialize)]
pub struct Setup {
    appearance: config::Appearance,
    warnings: Vec<String>,
    agent: Option<String>,
    config_path: String,
}
pub struct Chats(Arc<Vitrine>);
impl Chats {
    pub fn start(v: Arc<Vitrine>, _: Arc<dyn process::Spawner>) -> Arc<Self> {
        Arc::new(Self(v))
    }
    pub async fn setup(&self) -> Setup {
        Setup {
            appearance: self.0.reload_config().appearance.clone(),
            warnings: vec![],
            agent: None,
            config_path: String::new(),
        }
    }
    pub async fn end(&self) {}
    pub async fn transcript(&self, c: &ChatId) -> Result<chat::Transcript> {
        Ok(chat::Transcript {
            chat: self.0.store.chat(c).await?,
            messages: self.0.store.messages(c).await?,
            running: false,
        })
    }
    pub async fn send(&self, _: &ChatId, _: String) -> Result<()> {
        Ok(())
    }
    pub fn stop(&self, _: &ChatId) {}
    pub fn answer(&self, _: &MessageId, _: &str) {}
}
