//! Stores the list of files of each version and draft, and each file's bytes once, by hash.

use std::collections::BTreeMap;

use async_trait::async_trait;
use sqlx::types::Json;
use vitrine_model::page::{Blob, Blobs, Bytes, Page, UnstoredBlobs};
use vitrine_model::{FilePath, Hash, Kind, Result, failed};

use crate::{Store, Transaction};

impl Store {
    /// Gives the sizes of those of `hashes` that are stored.
    pub async fn sizes(&self, hashes: &[&Hash]) -> Result<BTreeMap<Hash, u64>> {
        let found: Vec<(Hash, u64)> = sqlx::query_as(
            "SELECT hash, length(data) FROM blobs WHERE hash IN (SELECT value FROM json_each(?))",
        )
        .bind(Json(hashes))
        .fetch_all(&self.readers)
        .await?;
        Ok(found.into_iter().collect())
    }

    pub(super) async fn page_owned_by(
        &self,
        owner: &str,
        kind: Kind,
        entry: FilePath,
    ) -> Result<Page> {
        let rows: Vec<(String, Hash, u64)> =
            sqlx::query_as("SELECT path, hash, size FROM files WHERE owner = ?")
                .bind(owner)
                .fetch_all(&self.readers)
                .await?;
        let (mut files, mut support) = (BTreeMap::new(), BTreeMap::new());
        let reserved = format!("{}/", FilePath::RESERVED);
        for (path, hash, size) in rows {
            match path.strip_prefix(&reserved) {
                Some(name) => support.insert(name.to_owned(), Blob { hash, size }),
                None => files.insert(path.try_into()?, Blob { hash, size }),
            };
        }
        Ok(Page { kind, entry, files, support, unstored: UnstoredBlobs::default() })
    }
}

/// Adds the page's files to `owner`, a version or a draft. Paths that it already has are kept.
pub(super) async fn insert(transaction: &mut Transaction, owner: &str, page: &Page) -> Result<()> {
    let authored = page.files.iter().map(|(path, blob)| (path.to_string(), blob));
    let support =
        page.support.iter().map(|(name, blob)| (format!("{}/{name}", FilePath::RESERVED), blob));
    let rows: Vec<_> = authored.chain(support).collect();
    // Most of a page's bytes are libraries that an earlier page has brought already.
    let missing: Vec<Hash> = sqlx::query_scalar(
        "SELECT DISTINCT value FROM json_each(?) WHERE value NOT IN (SELECT hash FROM blobs)",
    )
    .bind(Json(Vec::from_iter(rows.iter().map(|(_, blob)| &blob.hash))))
    .fetch_all(&mut **transaction)
    .await?;
    for hash in &missing {
        if let Some(bytes) = page.unstored.get(hash) {
            sqlx::query("INSERT INTO blobs (hash, data) VALUES (?, ?)")
                .bind(hash)
                .bind(bytes.clone())
                .execute(&mut **transaction)
                .await?;
        }
    }
    sqlx::query(
        "INSERT OR IGNORE INTO files (owner, path, hash, size)
         SELECT ?, value ->> '$[0]', value ->> '$[1].hash', value ->> '$[1].size' FROM json_each(?)",
    )
    .bind(owner)
    .bind(Json(&rows))
    .execute(&mut **transaction)
    .await?;
    Ok(())
}

#[async_trait]
impl Blobs for Store {
    async fn blob(&self, hash: &Hash) -> Result<Bytes> {
        let data: Option<Vec<u8>> = sqlx::query_scalar("SELECT data FROM blobs WHERE hash = ?")
            .bind(hash)
            .fetch_optional(&self.readers)
            .await?;
        data.map(Bytes::from).ok_or_else(|| failed!("the store has lost the file {hash}"))
    }
}
