//! Writes backups, and merges them in. A backup is a store without the data that stays on one
//! machine.

use std::path::Path;
use std::sync::Arc;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode};
use sqlx::{Connection, SqliteConnection};
use vitrine_model::api::Imported;
use vitrine_model::{ArtifactId, ChatId, Error, Result, SqliteCause, failed, refused};

use crate::foreign::damaged;
use crate::{AttachmentFiles, Store, attachments, integrity, removals, schema};

pub struct Merged {
    pub added: Imported,
    /// These artifacts and chats are in the other store, so they may have changed in this one.
    pub artifacts: Vec<ArtifactId>,
    pub chats: Vec<ChatId>,
}

/// Opens a temporary database. It is thrown away if anything fails, so it needs no journal file.
async fn connect(path: &Path) -> sqlx::Result<SqliteConnection> {
    let options =
        SqliteConnectOptions::new().filename(path).journal_mode(SqliteJournalMode::Memory);
    SqliteConnection::connect_with(&options).await
}

async fn counts(connection: &mut SqliteConnection) -> Result<[u64; 4]> {
    let query = sqlx::query_as::<_, (u64, u64, u64, u64)>(
        "SELECT (SELECT count(*) FROM main.artifacts), (SELECT count(*) FROM main.versions),
                (SELECT count(*) FROM main.comments), (SELECT count(*) FROM main.chats)",
    );
    Ok(query.fetch_one(connection).await?.into())
}

impl Store {
    /// Fills the empty file `out`, from one snapshot of the store, while others go on writing.
    /// `name` is the file that the person asked for. Dropping the future stops the work.
    pub async fn back_up(
        &self,
        out: &Path,
        name: &Path,
        files: &dyn AttachmentFiles,
    ) -> Result<()> {
        let wanted = Arc::new(());
        let copied = async {
            let mut backup = connect(out).await?;
            let wanted = Arc::downgrade(&wanted);
            backup
                .lock_handle()
                .await?
                .set_progress_handler(100, move || wanted.strong_count() > 0);
            schema::MIGRATOR.run_direct(None, &mut backup, false).await?;
            let live = self.readers.connect_options().get_filename().to_string_lossy().into_owned();
            sqlx::query("ATTACH ? AS live").bind(live).execute(&mut backup).await?;
            sqlx::query(include_str!("backup.sql")).execute(&mut backup).await?;
            let packed = attachments::pack(&mut backup, files).await;
            backup.close().await.map(|()| packed)
        };
        copied
            .await
            .map_err(|error| match SqliteCause(error) {
                cause if cause.is_damage() => Error::from(cause.0),
                cause => failed!("{} cannot be written: {cause}", name.display()),
            })?
            .map_err(|error| failed!("{} cannot be written: {error}", name.display()))
    }

    /// Merges all of `other`, or nothing. `other` must be a copy, since it is first migrated to
    /// this release's format.
    pub async fn merge(
        &self,
        other: &Path,
        name: &str,
        files: &dyn AttachmentFiles,
    ) -> Result<Merged> {
        let mut theirs = connect(other).await?;
        if schema::is_newer(&mut theirs).await? {
            return Err(refused!("{name} is in a newer format; update Vitrine to import it"));
        }
        schema::prepare(&mut theirs).await.map_err(|error| damaged(name, error))?;
        let migrated = schema::MIGRATOR.run_direct(None, &mut theirs, false).await;
        migrated.map_err(|error| damaged(name, error))?;
        if let Some(flaw) = integrity::flaws(&mut theirs).await.first() {
            return Err(damaged(name, flaw));
        }
        crate::message_pieces::join(&mut theirs).await.map_err(|error| damaged(name, error))?;
        let artifacts: Vec<ArtifactId> =
            sqlx::query_scalar("SELECT id FROM artifacts").fetch_all(&mut theirs).await?;
        let chats = sqlx::query_scalar("SELECT id FROM chats").fetch_all(&mut theirs).await?;
        attachments::unpack(&mut theirs, files).await?;
        theirs.close().await?;

        let mut ours = self.writer.acquire().await?;
        // The connection is closed afterwards, so that no later write sees the attached database.
        ours.close_on_drop();
        sqlx::query("ATTACH ? AS other").bind(other.to_string_lossy()).execute(&mut *ours).await?;
        let mut transaction = ours.begin().await?;
        let before = counts(&mut transaction).await?;
        let merged = sqlx::query(include_str!("merge.sql")).execute(&mut *transaction).await;
        merged.map_err(|error| match error.as_database_error() {
            Some(cause) if cause.kind() != sqlx::error::ErrorKind::Other => {
                damaged(name, cause.message())
            }
            _ => Error::from(error),
        })?;
        removals::reconcile(&mut transaction, &artifacts).await?;
        let after = counts(&mut transaction).await?;
        transaction.commit().await?;
        let [new_artifacts, versions, comments, new_chats] =
            [0, 1, 2, 3].map(|at| after[at] - before[at]);
        let added = Imported {
            artifacts: new_artifacts,
            versions,
            comments,
            chats: new_chats,
            ..Imported::default()
        };
        Ok(Merged { added, artifacts, chats })
    }
}
