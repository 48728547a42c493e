//! albedo's database: every version of every artifact, and what each page saved.

use std::collections::BTreeMap;

use futures::TryStreamExt;
use sqlx::types::Json;

use super::{Foreign, Imported, Newcomer, damaged};
use crate::error::Cause;
use crate::page::{Blob, Loose, Page};
use crate::store::{Area, StateChange};
use crate::{FilePath, Hash, Kind, Result, Vitrine};

#[derive(sqlx::FromRow)]
struct Artifact {
    id: String,
    title: String,
    workspace: Option<String>,
    created_at: i64,
    state: Option<Json<BTreeMap<String, String>>>,
    saved_at: Option<i64>,
}

#[derive(sqlx::FromRow)]
struct Version {
    artifact: String,
    version: i64,
    #[sqlx(try_from = "String")]
    entry: FilePath,
    #[sqlx(json)]
    manifest: BTreeMap<FilePath, Blob>,
    created_at: i64,
}

pub(super) async fn import(vitrine: &Vitrine, mut foreign: Foreign) -> Result<Imported> {
    let (artifacts, mut versions) = read(&mut foreign).await?;
    let mut imported = Imported::default();
    for Artifact { id, title, workspace, created_at, state, saved_at } in artifacts {
        let newcomer = Newcomer::new(&format!("albedo {id} {created_at}"), &title, workspace)?;
        let mut history = versions.remove(&id).unwrap_or_default().into_iter().peekable();
        while let Some(Version { version, entry, manifest, created_at, .. }) = history.next() {
            let mut loose = Loose::default();
            let stored = vitrine
                .store
                .sizes(&manifest.values().map(|blob| &blob.hash).collect::<Vec<_>>())
                .await?;
            for blob in manifest.values().filter(|blob| !stored.contains_key(&blob.hash)) {
                let query = sqlx::query_scalar::<_, Vec<u8>>(
                    "SELECT data FROM artifact_files WHERE hash = ?",
                );
                loose.add(query.bind(&blob.hash).fetch_one(&mut foreign.connection).await?);
            }
            let kind = entry.kind().unwrap_or(Kind::Html);
            let page = Page { kind, entry, files: manifest, support: BTreeMap::new(), loose };
            let place = (&*version.to_string(), created_at, history.peek().is_none());
            vitrine.admit(&newcomer, place, page, &mut imported).await?;
        }
        let saved = state.into_iter().flat_map(|Json(state)| state);
        let saved =
            saved.map(|(key, value)| StateChange { area: Area::Local, key, value: Some(value) });
        vitrine
            .store
            .import_state(&newcomer.id, &saved.collect::<Vec<_>>(), saved_at.unwrap_or(created_at))
            .await?;
    }
    Ok(imported)
}

/// All but the files' bytes. Anything that is wrong with the database shows here, before a write.
async fn read(
    Foreign { name, connection, .. }: &mut Foreign,
) -> Result<(Vec<Artifact>, BTreeMap<String, Vec<Version>>)> {
    let unreadable = |error| damaged(name, Cause(error));
    let mut sizes = BTreeMap::new();
    let mut files = sqlx::query_as::<_, (Hash, Vec<u8>)>("SELECT hash, data FROM artifact_files")
        .fetch(&mut *connection);
    while let Some((hash, data)) = files.try_next().await.map_err(unreadable)? {
        if Hash::of(&data) != hash {
            return Err(damaged(name, format!("the file {hash} does not match its hash")));
        }
        sizes.insert(hash, data.len() as u64);
    }
    drop(files);

    let artifacts = sqlx::query_as(
        "SELECT CAST(id AS TEXT) AS id, title, workspace, created_at, CAST(state AS TEXT) AS state, saved.updated_at AS saved_at
         FROM artifacts LEFT JOIN artifact_state AS saved ON artifact = id ORDER BY created_at",
    );
    let artifacts = artifacts.fetch_all(&mut *connection).await.map_err(unreadable)?;
    let all = sqlx::query_as::<_, Version>(
        "SELECT CAST(artifact AS TEXT) AS artifact, version, entry, CAST(manifest AS TEXT) AS manifest, created_at
         FROM artifact_versions ORDER BY version",
    );
    let mut versions = BTreeMap::<_, Vec<_>>::new();
    for version in all.fetch_all(&mut *connection).await.map_err(unreadable)? {
        let lost =
            version.manifest.iter().find(|(_, blob)| sizes.get(&blob.hash) != Some(&blob.size));
        if let Some((path, Blob { hash, .. })) = lost {
            return Err(damaged(
                name,
                format!("it has no file with the hash {hash} and the size of {path}"),
            ));
        }
        versions.entry(version.artifact.clone()).or_default().push(version);
    }
    Ok((artifacts, versions))
}
