//! Differences between texts and between versions: by file, line and word.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::Serialize;
use similar::{ChangeTag, TextDiff};
use ts_rs::TS;

use crate::page::Page;
use crate::source::aside;
use crate::source::text::Decoded;
use crate::store::Store;
use crate::{FilePath, Result};

/// Past this, a diff settles for a coarser answer.
const PATIENCE: Duration = Duration::from_secs(2);
const WORD_DIFF_BYTES: usize = 2000;

#[derive(Debug, Default, Serialize, TS)]
pub struct DiffFile {
    pub name: Option<String>,
    pub added: u32,
    pub removed: u32,
    pub numbered: bool,
    pub rows: Vec<Row>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum RowKind {
    Context,
    Added,
    Removed,
    Hunk,
    Note,
}

#[derive(Debug, Serialize, TS)]
pub struct Row {
    pub kind: RowKind,
    pub old: Option<u32>,
    pub new: Option<u32>,
    pub parts: Vec<Part>,
}

#[derive(Debug, PartialEq, Eq, Serialize, TS)]
pub struct Part {
    pub text: String,
    pub changed: bool,
}

impl Row {
    pub fn new(kind: RowKind, text: &str) -> Self {
        Self {
            kind,
            old: None,
            new: None,
            parts: vec![Part { text: text.to_owned(), changed: false }],
        }
    }
}

impl DiffFile {
    /// Adds a row. `numbers` are those of the next old and new lines, where they are known.
    pub fn push(&mut self, mut row: Row, numbers: Option<&mut (u32, u32)>) {
        self.added += u32::from(row.kind == RowKind::Added);
        self.removed += u32::from(row.kind == RowKind::Removed);
        if let Some((old, new)) = numbers {
            let next = |number: &mut u32| std::mem::replace(number, number.saturating_add(1));
            row.old = matches!(row.kind, RowKind::Context | RowKind::Removed).then(|| next(old));
            row.new = matches!(row.kind, RowKind::Context | RowKind::Added).then(|| next(new));
            self.numbered = true;
        }
        self.rows.push(row);
    }
}

/// Pairs each run of removed lines with the added ones after it, and marks the words that differ.
pub fn mark_changed_words(rows: &mut [Row]) {
    let mut runs = rows.chunk_by_mut(|row, next| row.kind == next.kind).peekable();
    while let Some(run) = runs.next() {
        let Some(added) =
            runs.next_if(|next| (run[0].kind, next[0].kind) == (RowKind::Removed, RowKind::Added))
        else {
            continue;
        };
        for (old, new) in run.iter_mut().zip(added) {
            if let Some(parts) = changed_words(&old.parts[0].text, &new.parts[0].text) {
                [old.parts, new.parts] = parts;
            }
        }
    }
}

/// `None` for lines so unlike that marks would be noise.
fn changed_words(old: &str, new: &str) -> Option<[Vec<Part>; 2]> {
    if old.len() + new.len() > WORD_DIFF_BYTES {
        return None;
    }
    let (old_words, new_words) = (words(old), words(new));
    let (mut sides, mut shared) = ([Vec::<Part>::new(), Vec::new()], 0);
    for change in TextDiff::from_slices(&old_words, &new_words).iter_all_changes() {
        let changed = change.tag() != ChangeTag::Equal;
        shared += if changed { 0 } else { change.value().trim().len() };
        for (side, absent) in sides.iter_mut().zip([ChangeTag::Insert, ChangeTag::Delete]) {
            match side.last_mut() {
                _ if change.tag() == absent => {}
                Some(last) if last.changed == changed => last.text.push_str(change.value()),
                _ => side.push(Part { text: change.value().to_owned(), changed }),
            }
        }
    }
    (shared * 3 >= old.trim().len().min(new.trim().len())).then_some(sides)
}

fn words(line: &str) -> Vec<&str> {
    let in_word = |c: char| c == '_' || (c.is_alphanumeric() && c < '\u{2e80}');
    let (mut words, mut rest) = (Vec::new(), line);
    while let Some(first) = rest.chars().next() {
        let length = if in_word(first) {
            rest.find(|c| !in_word(c)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        let (word, after) = rest.split_at(length);
        words.push(word);
        rest = after;
    }
    words
}

/// A unified diff of every file that differs.
pub async fn unified(store: &Store, old: &Page, new: &Page) -> Result<String> {
    let mut diff = String::new();
    let paths: BTreeSet<&FilePath> = old.files.keys().chain(new.files.keys()).collect();
    for path in paths.into_iter().filter(|path| old.files.get(*path) != new.files.get(*path)) {
        let ((old_name, before), (new_name, after)) =
            (side(store, old, "a", path).await?, side(store, new, "b", path).await?);
        diff += &match before.zip(after) {
            None => format!("Binary files {old_name} and {new_name} differ\n"),
            Some((before, after)) => {
                aside(move || {
                    let lines = TextDiff::configure().timeout(PATIENCE).diff_lines(&before, &after);
                    lines.unified_diff().header(&old_name, &new_name).to_string()
                })
                .await?
            }
        };
    }
    Ok(diff)
}

/// A file's name in a diff's header, and its text unless it is binary.
async fn side(
    store: &Store,
    page: &Page,
    folder: &str,
    path: &FilePath,
) -> Result<(String, Option<String>)> {
    if !page.files.contains_key(path) {
        return Ok(("/dev/null".to_owned(), Some(String::new())));
    }
    let decoded = Decoded::new(path, page.kind_of(path), &page.read(store, path).await?);
    let is_text = decoded.check(path).is_ok() && !decoded.text.contains('\0');
    Ok((format!("{folder}/{path}"), is_text.then_some(decoded.text)))
}
