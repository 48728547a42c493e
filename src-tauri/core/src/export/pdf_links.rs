//! Adds links to a PDF, since WebKitGTK prints them as plain text. The bridge gives each link a
//! faint tint of its own, and this puts a link wherever that tint appears on a sheet.

use std::collections::HashMap;

use lopdf::content::Content;
use lopdf::{Dictionary, Document, Object, ObjectId, dictionary};
use serde::Deserialize;
use url::Url;

/// Groups, such as a faded box, nest no deeper than this in a real page.
const MAX_GROUP_DEPTH: usize = 16;

/// This says where the link with one tint leads. With neither field, the tint marks a destination.
#[derive(Debug, Deserialize)]
pub(super) struct Tint {
    url: Option<String>,
    to: Option<usize>,
}

type Matrix = [f32; 6];

#[derive(Debug, Clone, Copy)]
struct GraphicsState {
    matrix: Matrix,
    tint: Option<usize>,
}

impl GraphicsState {
    const FRESH: GraphicsState =
        GraphicsState { matrix: [1.0, 0.0, 0.0, 1.0, 0.0, 0.0], tint: None };

    fn place(&self, x: f32, y: f32) -> [f32; 2] {
        let matrix = self.matrix;
        [matrix[0] * x + matrix[2] * y + matrix[4], matrix[1] * x + matrix[3] * y + matrix[5]]
    }

    fn within(self, inner: &[f32]) -> Self {
        let Ok(inner) = Matrix::try_from(inner) else { return self };
        let [left, bottom] = self.place(0.0, 0.0);
        let [across, up, corner] = [0, 2, 4].map(|at| self.place(inner[at], inner[at + 1]));
        let matrix = [
            across[0] - left,
            across[1] - bottom,
            up[0] - left,
            up[1] - bottom,
            corner[0],
            corner[1],
        ];
        Self { matrix, ..self }
    }
}

/// A patch is a tinted area of a sheet, given as left, bottom, right and top, in points.
#[derive(Debug, PartialEq)]
pub(super) struct Patch {
    tint: usize,
    area: [f32; 4],
}

fn tint_of(colour: [f32; 3]) -> Option<usize> {
    let [red, green, blue] = colour.map(|share| (share * 255.0).round() as usize);
    (red == 1 && (191..=254).contains(&green)).then(|| (254 - green) * 256 + blue)
}

fn numbers(operands: &[Object]) -> Vec<f32> {
    operands.iter().filter_map(|operand| operand.as_float().ok()).collect()
}

fn bounds(points: &[[f32; 2]]) -> Option<[f32; 4]> {
    let areas = points.iter().map(|&[x, y]| [x, y, x, y]);
    areas.reduce(|all, one| {
        [all[0].min(one[0]), all[1].min(one[1]), all[2].max(one[2]), all[3].max(one[3])]
    })
}

/// Finds the tinted areas that a sheet's or a group's `content` fills.
fn patches(
    document: &Document,
    owner: &Dictionary,
    content: &[u8],
    mut pen: GraphicsState,
    depth: usize,
) -> lopdf::Result<Vec<Patch>> {
    let (mut found, mut saved, mut path) = (Vec::new(), Vec::new(), Vec::new());
    for step in Content::decode(content)?.operations {
        let given = numbers(&step.operands);
        match (step.operator.as_str(), given.as_slice()) {
            ("q", _) => saved.push(pen),
            ("Q", _) => pen = saved.pop().unwrap_or(pen),
            ("cm", inner) => pen = pen.within(inner),
            ("rg", &[red, green, blue]) => pen.tint = tint_of([red, green, blue]),
            ("g" | "k" | "sc" | "scn", _) => pen.tint = None,
            ("re", &[x, y, width, height]) => {
                path.extend([pen.place(x, y), pen.place(x + width, y + height)]);
            }
            ("m" | "l" | "c" | "v" | "y", &[.., x, y]) => path.push(pen.place(x, y)),
            ("f" | "f*", _) => {
                found.extend(pen.tint.zip(bounds(&path)).map(|(tint, area)| Patch { tint, area }));
                path.clear();
            }
            ("n" | "S" | "s" | "B" | "B*" | "b" | "b*", _) => path.clear(),
            ("Do", _) if depth < MAX_GROUP_DEPTH => {
                let Some(name) = step.operands.first() else { continue };
                let resources = document.get_dict_in_dict(owner, b"Resources")?;
                let named = document.get_dict_in_dict(resources, b"XObject")?;
                let group = named.get_deref(name.as_name()?, document)?.as_stream()?;
                if group.dict.get(b"Subtype")?.as_name()? != b"Form" {
                    continue;
                }
                let matrix = group.dict.get(b"Matrix").and_then(Object::as_array);
                let pen = matrix.map_or(pen, |matrix| pen.within(&numbers(matrix)));
                let content = group.get_plain_content()?;
                found.extend(patches(document, &group.dict, &content, pen, depth + 1)?);
            }
            _ => {}
        }
    }
    Ok(found)
}

impl Tint {
    /// Makes the link's PDF action.
    fn action(&self, places: &Places) -> Option<Dictionary> {
        if let Some(place) = self.to.and_then(|to| places.get(&to)) {
            return Some(dictionary! { "S" => "GoTo", "D" => place.clone() });
        }
        // The page wrote this address, and a PDF viewer would follow even a `file:` one.
        let url = Url::parse(self.url.as_deref()?).ok()?;
        matches!(url.scheme(), "http" | "https" | "mailto" | "tel")
            .then(|| dictionary! { "S" => "URI", "URI" => Object::string_literal(url.as_str()) })
    }
}

/// This maps each tint to a destination at the place where it first appears.
pub(super) type Places = HashMap<usize, Vec<Object>>;

/// This lists the sheets in order, each with its patches.
type Sheets = Vec<(ObjectId, Vec<Patch>)>;

pub(super) fn find(document: &Document, tints: &[Tint]) -> lopdf::Result<Sheets> {
    let on_sheet = |id| {
        let (sheet, content) = (document.get_dictionary(id)?, document.get_page_content(id));
        Ok((id, patches(document, sheet, &content, GraphicsState::FRESH, 0)?))
    };
    document.page_iter().filter(|_| !tints.is_empty()).map(on_sheet).collect()
}

/// Adds the links that were found.
pub(super) fn restore(
    document: &mut Document,
    tints: &[Tint],
    sheets: Sheets,
) -> lopdf::Result<Places> {
    let (mut places, mut has_links) = (Places::new(), false);
    for (id, found) in &sheets {
        has_links |= document.get_dictionary(*id)?.has(b"Annots");
        for Patch { tint, area } in found {
            places.entry(*tint).or_insert_with(|| {
                vec![(*id).into(), "XYZ".into(), Object::Null, area[3].into(), Object::Null]
            });
        }
    }
    // Other engines keep the links themselves.
    for (id, found) in sheets.into_iter().filter(|_| !has_links) {
        let mut annotations: Vec<Object> = Vec::new();
        for Patch { tint, area } in found {
            let Some(action) = tints.get(tint).and_then(|tint| tint.action(&places)) else {
                continue;
            };
            let link = dictionary! {
                "Type" => "Annot",
                "Subtype" => "Link",
                "Rect" => area.map(Object::from).to_vec(),
                "Border" => vec![Object::Integer(0); 3],
                "A" => action,
            };
            annotations.push(document.add_object(link).into());
        }
        document.get_dictionary_mut(id)?.set("Annots", annotations);
    }
    Ok(places)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tint_is_found_through_the_matrices_and_no_other_colour_is() {
        let content =
            b"1 0 0 -1 0 800 cm q .5 0 0 .5 20 20 cm .0039 .9922 .0078 rg 100 40 60 20 re f Q \
                        0 0 9 9 re f 0 1 0 rg 0 0 9 9 re f";
        let found = patches(&Document::new(), &Dictionary::new(), content, GraphicsState::FRESH, 0)
            .unwrap();
        assert_eq!(found, [Patch { tint: 258, area: [70.0, 750.0, 100.0, 760.0] }]);
    }

    #[test]
    fn only_web_mail_and_telephone_addresses_become_links() {
        let action =
            |url: &str| Tint { url: Some(url.to_owned()), to: None }.action(&HashMap::new());
        assert!(action("https://example.com/").is_some());
        assert!(action("file:///etc/hosts").is_none());
    }
}
