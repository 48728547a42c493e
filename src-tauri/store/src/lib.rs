//! Keeps all of Vitrine's data in SQLite, and holds its only SQL. A write is on disk before its
//! call returns, except that the backlog holds some kinds of write while the disk refuses them.

mod agent_messages;
pub mod albedo;
mod artifacts;
mod attachments;
mod backlog;
mod browser_keys;
mod chats;
mod comments;
mod conflicts;
mod devices;
mod drafts;
mod earlier_states;
mod faults;
mod files;
pub mod foreign;
mod gallery;
mod guests;
mod history;
mod hosts;
mod imports;
mod integrity;
mod merge;
mod message_pieces;
mod own_edits;
mod page_grants;
mod placement;
mod removals;
mod replies;
mod schema;
mod search;
mod source_files;
mod state;
mod state_rows;
mod steps;
pub mod sync;
mod trash;
mod versions;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{Sqlite, SqlitePool};
use vitrine_model::{ChatId, Result, SqliteCause, failed, limits};

pub use agent_messages::NewAgentMessage;
pub use artifacts::Scope;
pub use attachments::AttachmentFiles;
pub use guests::Visit;
pub use history::VersionNotes;
pub use imports::ImportedComment;
pub use integrity::examine;
pub use versions::NewVersion;

type Transaction = sqlx::Transaction<'static, Sqlite>;

const DROP_UNUSED_FILES: &str =
    "DELETE FROM blobs WHERE NOT EXISTS (SELECT 1 FROM files WHERE hash = blobs.hash)";

/// The store is a home's open database. Its clones share the same connections.
#[derive(Clone)]
pub struct Store {
    /// There is one writing connection, so writers queue here and never meet SQLITE_BUSY.
    writer: SqlitePool,
    readers: SqlitePool,
    backlog: Arc<backlog::Backlog>,
}

impl Store {
    pub async fn open(path: &Path) -> Result<Self> {
        let options = SqliteConnectOptions::new()
            .filename(path)
            .create_if_missing(true)
            .synchronous(SqliteSynchronous::Full)
            .foreign_keys(true)
            // Otherwise the write-ahead log would stay as large as the largest write ever was.
            .pragma("journal_size_limit", "8388608")
            .busy_timeout(Duration::from_secs(10));
        // With no lifetimes, the pools run no timer while the app is idle.
        let pool = |size| {
            SqlitePoolOptions::new()
                .max_connections(size)
                .idle_timeout(None)
                .max_lifetime(None)
                .test_before_acquire(false)
        };
        let unopened =
            |cause: &dyn std::fmt::Display| failed!("{} cannot be opened: {cause}", path.display());
        let writer = pool(1).connect_with(options.clone()).await;
        let writer = writer.map_err(|error| unopened(&SqliteCause(error)))?;
        let mut connection = writer.acquire().await?;
        let upgraded = schema::upgrade(&schema::MIGRATOR, &mut connection, path).await;
        upgraded.map_err(|error| unopened(&error))?;
        // This writes to the file, so it waits until the file is known to be a store that we may
        // use.
        sqlx::query("PRAGMA journal_mode = WAL").execute(&mut *connection).await?;
        // A full disk must not keep the store shut, and a chat shows its pieces either way.
        if let Err(error) = message_pieces::join(&mut connection).await {
            tracing::warn!("a message that was cut off is still in pieces: {error}");
        }
        let readers = pool(4).connect_lazy_with(options.read_only(true));
        Ok(Self { writer, readers, backlog: Arc::default() })
    }

    pub fn is_closed(&self) -> bool {
        self.writer.is_closed()
    }

    /// Writes what it can of the backlog, and closes the database, which empties the write-ahead
    /// log.
    pub async fn close(&self) {
        self.catch_up().await;
        self.readers.close().await;
        self.writer.close().await;
    }

    /// Deletes expired trash and drafts, and the files that only they used, and gives the deleted
    /// chats. No publish may be running, since a publish relies on the files that it found here.
    pub async fn sweep(&self, trash_life: Duration) -> Result<Vec<ChatId>> {
        let mut transaction = self.writer.begin().await?;
        let chats = sqlx::query_scalar("DELETE FROM chats WHERE deleted_at <= ? RETURNING id")
            .bind(ago(trash_life))
            .fetch_all(&mut *transaction)
            .await?;
        let mut dropped = 0;
        for (statement, life) in [
            ("DELETE FROM artifacts WHERE deleted_at <= ?", trash_life),
            ("DELETE FROM drafts WHERE created_at < ?", limits::DRAFT_LIFE),
        ] {
            let done = sqlx::query(statement).bind(ago(life)).execute(&mut *transaction).await?;
            dropped += done.rows_affected();
        }
        if dropped > 0 {
            sqlx::query(DROP_UNUSED_FILES).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        Ok(chats)
    }

    /// Deletes the files that nothing uses. No publish may be running.
    pub async fn drop_unused_files(&self) -> Result<()> {
        sqlx::query(DROP_UNUSED_FILES).execute(&self.writer).await?;
        Ok(())
    }

    /// Returns the space of deleted rows to the disk.
    pub async fn shrink(&self) -> Result<()> {
        sqlx::raw_sql("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)").execute(&self.writer).await?;
        Ok(())
    }
}

pub fn now() -> i64 {
    millis(SystemTime::now())
}

pub fn millis(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64
}

fn ago(span: Duration) -> i64 {
    now() - span.as_millis() as i64
}
