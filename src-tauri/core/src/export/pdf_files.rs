//! Writes PDFs as files, and joins them.

use lopdf::{Document, Object, ObjectId};
use vitrine_model::{Result, failed};
use vitrine_system::run_blocking;

pub(super) fn saved(mut document: Document) -> lopdf::Result<Vec<u8>> {
    let mut file = Vec::new();
    document.save_to(&mut file)?;
    Ok(file)
}

/// Joins PDFs. Of each of the first `single` files, only the first sheet is taken.
pub(super) async fn join(files: Vec<Vec<u8>>, single: usize) -> Result<Vec<u8>> {
    let tree = |document: &Document| -> lopdf::Result<ObjectId> {
        document.catalog()?.get(b"Pages")?.as_reference()
    };
    let load = move |index: usize, file: &[u8]| -> lopdf::Result<Document> {
        let mut document = Document::load_mem(file)?;
        let surplus: Vec<_> = document.get_pages().into_keys().skip(1).collect();
        if index < single && !surplus.is_empty() {
            document.delete_pages(&surplus);
            document.prune_objects();
        }
        Ok(document)
    };
    let join = move || {
        let mut whole = load(0, files.first().map_or(&[], Vec::as_slice))?;
        let (root, mut count) = (tree(&whole)?, whole.get_pages().len());
        for (index, file) in files.iter().enumerate().skip(1) {
            let mut added = load(index, file)?;
            added.renumber_objects_with(whole.max_id + 1);
            let branch = tree(&added)?;
            count += added.get_pages().len();
            added.get_dictionary_mut(branch)?.set("Parent", root);
            whole.max_id = added.max_id;
            whole.objects.extend(added.objects);
            whole
                .get_dictionary_mut(root)?
                .get_mut(b"Kids")?
                .as_array_mut()?
                .push(Object::Reference(branch));
        }
        whole.get_dictionary_mut(root)?.set("Count", count as i64);
        saved(whole)
    };
    run_blocking(join)
        .await?
        .map_err(|error| failed!("the sheets of the PDF cannot be joined: {error}"))
}
