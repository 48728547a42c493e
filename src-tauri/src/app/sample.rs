//! The sample page, for a newcomer who has no agent yet.

use std::sync::Arc;

use vitrine_core::api::{Intent, Origin, Publish, Source, Target};
use vitrine_core::page::Loose;
use vitrine_core::{ArtifactId, ChatId, Result, Vitrine, failed};

use crate::shell::Shell;
use crate::windows::Reason;

const VERSIONS: [&str; 2] =
    [include_str!("../../../ui/sample/first.html"), include_str!("../../../ui/sample/second.html")];
/// Stands where a path would, so that the sample is made once.
const HANDLE: &str = "vitrine:sample";

async fn publish(vitrine: &Vitrine) -> Result<ArtifactId> {
    if let Some(id) = vitrine.published_from(HANDLE).await? {
        return Ok(id);
    }
    let mut made = None;
    for content in VERSIONS {
        let intent = Intent {
            target: Target::SamePath,
            path: Some(HANDLE.to_owned()),
            open: Some(false),
            ..Intent::default()
        };
        let call = Publish::new(
            Origin::default(),
            intent,
            Source { content: Some(content.to_owned()), ..Source::default() },
        );
        made = vitrine.publish(call, Loose::default()).await?.id;
    }
    made.ok_or_else(|| failed!("the sample page failed its own check"))
}

impl Shell {
    pub async fn open_sample(self: &Arc<Self>, beside: Option<&ChatId>) -> Result<()> {
        self.open_viewer(&publish(&self.vitrine).await?, None, beside, Reason::Asked)
            .await
            .map(drop)
    }
}
