//! The review loop. Comments live here and in the app's own windows; a page is only ever told
//! where they are, never what they say.

mod compose;
mod delivery;
mod extras;
mod lines;
mod sightings;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use delivery::Listener;
pub use extras::{Decision, Evidence, Extras};
pub use sightings::{CommentPictures, Sighting};
pub(crate) use sightings::{Located, locate};

use crate::feed::Change;
use crate::store::Artifact;
use crate::{ArtifactId, CommentId, Result, Vitrine, limits, refused};

const ANCHOR_BYTES: u64 = 200 * 1024;

/// What a comment asks of the agent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, sqlx::Type, TS)]
#[serde(rename_all = "lowercase")]
#[sqlx(rename_all = "lowercase")]
#[ts(rename = "Intent")]
pub enum Purpose {
    Comment,
    Question,
    Keep,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, sqlx::Type, TS)]
#[serde(rename_all = "lowercase")]
#[sqlx(rename_all = "lowercase")]
pub enum Status {
    Draft,
    Waiting,
    Delivered,
    Answered,
}

/// What a comment is about. It is stored as this JSON. `line` is known only in Markdown, and
/// `page` is the path of a site's page other than its entry.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Anchor {
    Page,
    Text {
        exact: String,
        prefix: String,
        suffix: String,
        /// How many other times the words occurred when they were marked.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        twins: Option<u32>,
        selector: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        line: Option<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        page: Option<String>,
    },
    Part {
        selector: String,
        label: String,
        quote: String,
        /// Changes when the part's content does.
        fingerprint: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        line: Option<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        page: Option<String>,
    },
    Decision {
        id: String,
        question: String,
        values: Vec<String>,
    },
}

impl Anchor {
    pub fn is_placed(&self) -> bool {
        matches!(self, Anchor::Text { .. } | Anchor::Part { .. })
    }

    pub fn page(&self) -> Option<&str> {
        match self {
            Anchor::Text { page, .. } | Anchor::Part { page, .. } => page.as_deref(),
            Anchor::Page | Anchor::Decision { .. } => None,
        }
    }

    /// Its words, or its part's name.
    pub fn subject(&self) -> &str {
        match self {
            Anchor::Page => "the whole page",
            Anchor::Text { exact: words, .. }
            | Anchor::Part { label: words, .. }
            | Anchor::Decision { question: words, .. } => words,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, sqlx::FromRow, TS)]
pub struct Comment {
    pub id: CommentId,
    pub version: u32,
    pub intent: Purpose,
    pub text: String,
    #[sqlx(json)]
    pub anchor: Anchor,
    pub status: Status,
    pub reply: Option<String>,
    pub resolved: bool,
    pub created_at: i64,
    pub updated_at: i64,
    #[sqlx(json(nullable))]
    pub sighting: Option<Sighting>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Review {
    pub comments: Vec<Comment>,
    /// What is being typed, in the panel's own format.
    pub composer: String,
    pub listener: Listener,
}

/// A change that the person makes to a comment.
pub enum Amendment {
    /// Refused unless the comment was last changed at `seen`.
    Reword {
        intent: Purpose,
        text: String,
        seen: i64,
    },
    Delete,
    Resolve(bool),
}

fn check_length(what: &str, text: &str) -> Result<()> {
    match text.chars().count() {
        ..=limits::MESSAGE_CHARS => Ok(()),
        count => Err(refused!("{what} has {count} characters; it may have 20,000")),
    }
}

impl Vitrine {
    pub(crate) async fn review(
        &self,
        artifact: &Artifact,
        shown: u32,
        pin: Option<u32>,
    ) -> Result<Review> {
        Ok(Review {
            comments: self.store.comments(&artifact.id, shown).await?,
            composer: self.store.review_composer(&artifact.id, pin).await?,
            listener: self.listener(artifact).await?,
        })
    }

    /// The person's last pick in each decision.
    pub(crate) async fn choices(
        &self,
        artifact: &ArtifactId,
    ) -> Result<BTreeMap<String, Vec<String>>> {
        let anchors =
            self.store.comments(artifact, 0).await?.into_iter().map(|comment| comment.anchor);
        Ok(anchors
            .filter_map(|anchor| {
                if let Anchor::Decision { id, values, .. } = anchor {
                    Some((id, values))
                } else {
                    None
                }
            })
            .collect())
    }

    async fn review_turn(&self, id: &ArtifactId) -> impl Send {
        self.queues.enter(format!("review:{id}")).await
    }

    pub async fn add_comment(
        &self,
        id: &ArtifactId,
        version: u32,
        intent: Purpose,
        text: &str,
        anchor: &Anchor,
    ) -> Result<CommentId> {
        check_length("the comment", text)?;
        limits::check_size(
            "the marked passage",
            serde_json::json!(anchor).to_string().len() as u64,
            "one",
            ANCHOR_BYTES,
        )?;
        let _turn = self.review_turn(id).await;
        let version = self.store.version(&self.store.artifact(id).await?, Some(version)).await?;
        let comment = self.store.insert_comment(&version, intent, text, anchor).await?;
        self.announce(Change::Review { artifact: id.clone() });
        Ok(comment)
    }

    async fn comment(&self, artifact: &ArtifactId, id: &CommentId) -> Result<Comment> {
        self.store.artifact(artifact).await?;
        self.store
            .comments(artifact, 0)
            .await?
            .into_iter()
            .find(|comment| comment.id == *id)
            .ok_or_else(|| id.unknown())
    }

    pub async fn amend_comment(
        &self,
        artifact: &ArtifactId,
        id: &CommentId,
        amendment: Amendment,
    ) -> Result<()> {
        let _turn = self.review_turn(artifact).await;
        let mut comment = self.comment(artifact, id).await?;
        let deleted = matches!(amendment, Amendment::Delete);
        match amendment {
            Amendment::Resolve(resolved) => comment.resolved = resolved,
            _ if comment.status != Status::Draft => {
                return Err(refused!("that comment has been sent, so it cannot be changed"));
            }
            Amendment::Reword { seen, .. } if seen != comment.updated_at => {
                return Err(refused!("that comment has just been changed in another window"));
            }
            Amendment::Reword { intent, text, .. } => {
                check_length("the comment", &text)?;
                (comment.intent, comment.text) = (intent, text);
            }
            Amendment::Delete => {}
        }
        self.store.update_comment(&comment, deleted).await?;
        self.announce(Change::Review { artifact: artifact.clone() });
        Ok(())
    }

    /// The agent's reply to a comment. It makes no version.
    pub async fn answer(&self, artifact: &ArtifactId, id: &CommentId, text: &str) -> Result<()> {
        check_length("the answer", text)?;
        if text.trim().is_empty() {
            return Err(refused!("the answer is empty"));
        }
        let _turn = self.review_turn(artifact).await;
        let comment = Some(self.comment(artifact, id).await?)
            .filter(|comment| comment.status != Status::Draft);
        let comment =
            Comment { reply: Some(text.to_owned()), ..comment.ok_or_else(|| id.unknown())? };
        self.store.update_comment(&comment, false).await?;
        self.announce(Change::Review { artifact: artifact.clone() });
        Ok(())
    }
}
