//! Cuts a PDF's fonts down to the glyphs that it shows. WebKitGTK embeds each font whole, which is
//! most of a megabyte even for two words.

use std::collections::{BTreeMap, BTreeSet};

use lopdf::content::Content;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};
use subsetter::GlyphRemapper;

/// This maps each font to the two-byte codes that are shown in it.
type Shown = BTreeMap<ObjectId, BTreeSet<u16>>;

/// Notes the text in one sheet, group or pattern. It fails unless all of that can be read, since a
/// glyph that was missed would be missing from the page.
fn note_text(
    document: &Document,
    owner: &Dictionary,
    content: &[u8],
    shown: &mut Shown,
) -> lopdf::Result<()> {
    let (mut font, mut saved) = (None, Vec::new());
    for step in Content::decode_strict(content)?.operations {
        match (step.operator.as_str(), step.operands.as_slice()) {
            ("q", _) => saved.push(font),
            ("Q", _) => font = saved.pop().flatten(),
            ("Tf", [name, ..]) => {
                let resources = document.get_dict_in_dict(owner, b"Resources")?;
                let fonts = document.get_dict_in_dict(resources, b"Font")?;
                font = Some(fonts.get(name.as_name()?)?.as_reference()?);
            }
            ("Tj" | "TJ" | "'" | "\"", [.., text]) => {
                let font = font.ok_or(lopdf::Error::Unimplemented("text in an inherited font"))?;
                let parts = text.as_array().map_or(std::slice::from_ref(text), Vec::as_slice);
                let strings = parts.iter().filter_map(|part| part.as_str().ok());
                let codes = strings.flat_map(|string| string.as_chunks().0);
                shown.entry(font).or_default().extend(codes.map(|code| u16::from_be_bytes(*code)));
            }
            _ => {}
        }
    }
    Ok(())
}

fn shown_text(document: &Document) -> lopdf::Result<Shown> {
    let mut shown = Shown::new();
    for id in document.get_pages().into_values() {
        let content = document.get_page_content(id);
        note_text(document, document.get_dictionary(id)?, &content, &mut shown)?;
    }
    // Groups, masks and patterns are the streams that have a bounding box.
    let streams = document.objects.values().filter_map(|object| object.as_stream().ok());
    for stream in streams.filter(|stream| stream.dict.has(b"BBox")) {
        note_text(document, &stream.dict, &stream.get_plain_content()?, &mut shown)?;
    }
    Ok(shown)
}

/// These are the objects of a TrueType font whose codes are its glyphs' numbers.
struct WholeFont {
    descendant: ObjectId,
    descriptor: ObjectId,
    file: ObjectId,
}

fn whole_font(document: &Document, font: ObjectId) -> Option<WholeFont> {
    let names = |owner: &Dictionary, key: &[u8], name: &[u8]| {
        owner.get(key).and_then(Object::as_name).is_ok_and(|own| own == name)
    };
    let font = document.get_dictionary(font).ok()?;
    let descendants = font.get_deref(b"DescendantFonts", document).ok()?.as_array().ok()?;
    let id = descendants.first()?.as_reference().ok()?;
    let descendant = document.get_dictionary(id).ok()?;
    let reference = |owner: &Dictionary, key: &[u8]| owner.get(key).ok()?.as_reference().ok();
    let descriptor = reference(descendant, b"FontDescriptor")?;
    let file = reference(document.get_dictionary(descriptor).ok()?, b"FontFile2")?;
    (names(font, b"Encoding", b"Identity-H") && names(descendant, b"CIDToGIDMap", b"Identity"))
        .then_some(WholeFont { descendant: id, descriptor, file })
}

fn compressed(dictionary: Dictionary, bytes: Vec<u8>) -> lopdf::Result<Stream> {
    let mut stream = Stream::new(dictionary, bytes);
    stream.compress()?;
    Ok(stream)
}

/// These are all the fonts that embed the same file. WebKitGTK makes one for each group of
/// like colours.
#[derive(Default)]
struct Copies {
    fonts: Vec<WholeFont>,
    glyphs: BTreeSet<u16>,
}

/// A subset takes the place of one file. The text keeps its codes, and the map leads them to the
/// new glyphs.
pub(super) struct Subset {
    fonts: Vec<WholeFont>,
    file: Stream,
    map: Stream,
}

fn subset(document: &Document, Copies { fonts, glyphs }: Copies) -> lopdf::Result<Option<Subset>> {
    let whole = document.get_object(fonts[0].file)?.as_stream()?.get_plain_content()?;
    let renumbered = GlyphRemapper::new_from_glyphs(&Vec::from_iter(glyphs.iter().copied()));
    let Ok(part) = subsetter::subset(&whole, 0, &renumbered) else { return Ok(None) };
    let codes = 0..=glyphs.last().copied().unwrap_or_default();
    let map = codes.flat_map(|code| renumbered.get(code).unwrap_or_default().to_be_bytes());
    let map = compressed(Dictionary::new(), map.collect())?;
    let file = compressed(dictionary! { "Length1" => part.len() as i64 }, part)?;
    Ok(Some(Subset { fonts, file, map }))
}

/// Makes a subset of each font that can have one.
pub(super) fn subsets(document: &Document) -> lopdf::Result<Vec<Subset>> {
    let mut files = BTreeMap::<&[u8], Copies>::new();
    for (font, codes) in shown_text(document)? {
        if let Some(font) = whole_font(document, font) {
            let copies = files.entry(&document.get_object(font.file)?.as_stream()?.content);
            let Copies { fonts, glyphs } = copies.or_default();
            fonts.push(font);
            glyphs.extend(codes);
        }
    }
    files.into_values().filter_map(|copies| subset(document, copies).transpose()).collect()
}

pub(super) fn replace(document: &mut Document, subsets: Vec<Subset>) -> lopdf::Result<()> {
    for Subset { fonts, file, map } in subsets {
        let (map, file) = (document.add_object(map), document.add_object(file));
        for WholeFont { descendant, descriptor, .. } in fonts {
            document.get_dictionary_mut(descendant)?.set("CIDToGIDMap", map);
            document.get_dictionary_mut(descriptor)?.set("FontFile2", file);
        }
    }
    document.prune_objects();
    Ok(())
}
