//! Runs the static check, which walks from the entry through every file that it reaches.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::sync::Arc;

use futures::future::join_all;
use url::Url;
use vitrine_model::hosts::Grants;
use vitrine_model::page::{Blobs, Page};
use vitrine_model::text::Decoded;
use vitrine_model::{
    FilePath, Findings, Kind, Problem, ProblemKind, Result, Title, limits, refused,
};
use vitrine_system::run_blocking;

use super::bundle::{Bundle, Import};
use super::{Finding, unavailable};
use crate::libraries::{PageLibraries, links_in};
use crate::resources::Resources;
use crate::source::context::Context;
use crate::source::link::{Link, Need, Role, Target, candidates, library_address, outside};
use crate::source::{Scan, Syntax, react};

/// This is the result of the static check.
pub struct Inspected {
    pub findings: Findings,
    pub title: Option<Title>,
    pub heading: Option<Title>,
    /// These files have been reported as unavailable, so the stage's reports of them are dropped.
    pub judged: HashSet<Target>,
}

/// Normalises a target, so that addresses which differ only in their scheme are equal.
pub fn identity(target: Target) -> Target {
    match target {
        Target::Outside(url) => {
            outside(&library_address(&url)).map_or(Target::Nowhere, Target::Outside)
        }
        other => other,
    }
}

struct Visit {
    path: FilePath,
    syntax: Syntax,
    context: Context,
    /// A file is vital if an error in it breaks the page.
    vital: bool,
}

/// A mention is a link together with the file that it is in.
#[derive(Clone)]
struct Mention {
    link: Link,
    path: FilePath,
    text: Arc<str>,
}

struct Inspector<'a> {
    blobs: &'a dyn Blobs,
    page: &'a Page,
    grants: &'a Grants,
    page_libraries: &'a PageLibraries,
    queue: VecDeque<Visit>,
    seen: HashSet<(FilePath, Syntax, bool)>,
    libraries: Vec<(Url, Mention)>,
    /// These are the non-ASCII characters in the sources, which decide the font slices to pin.
    characters: BTreeSet<u32>,
    bundle: Bundle<'a>,
    found: Inspected,
}

pub async fn inspect(
    resources: &Resources,
    page: &Page,
    grants: &Grants,
    page_libraries: &PageLibraries,
) -> Result<Inspected> {
    let entry = Visit {
        path: page.entry.clone(),
        syntax: Syntax::of_entry(page.kind),
        context: Context::of(&page.entry),
        vital: true,
    };
    let mut inspector = Inspector {
        blobs: &*resources.blobs,
        page,
        grants,
        page_libraries,
        seen: [true, false].map(|vital| (entry.path.clone(), entry.syntax, vital)).into(),
        queue: [entry].into(),
        libraries: Vec::new(),
        characters: BTreeSet::new(),
        bundle: Bundle::new(page, page_libraries),
        found: Inspected {
            findings: Findings::default(),
            title: None,
            heading: None,
            judged: HashSet::new(),
        },
    };
    while let Some(visit) = inspector.queue.pop_front() {
        inspector.visit(visit).await?;
    }
    inspector.pin().await?;
    if page.kind == Kind::React {
        inspector.bundle.finish(&resources.templates)?;
    }
    Ok(inspector.found)
}

impl Inspector<'_> {
    async fn visit(&mut self, Visit { path, syntax, mut context, vital }: Visit) -> Result<()> {
        let is_entry = path == self.page.entry;
        let decoded = Decoded::new(
            &path,
            self.page.kind_of(&path),
            &self.page.read(self.blobs, &path).await?,
        );
        let syntax_kind =
            if syntax == Syntax::Css { ProblemKind::CssSyntax } else { ProblemKind::JsSyntax };
        match decoded.check(&path) {
            Err(error) if is_entry => return Err(error),
            Err(error) => {
                self.found.findings.add(Problem::new(syntax_kind, error.to_string()), false)
            }
            Ok(()) if is_entry && decoded.text.trim().is_empty() => {
                return Err(refused!("the page, {path}, is empty"));
            }
            Ok(()) => {}
        }
        let text: Arc<str> = decoded.text.into();
        self.characters.extend(text.chars().filter(|c| !c.is_ascii()).map(u32::from));
        // A Markdown fence would parse as template strings, and then throw a misleading error.
        if matches!(syntax, Syntax::Tsx | Syntax::Ts) && text.trim_start().starts_with("```") {
            let message = "The code is inside a Markdown fence; remove the ``` lines around it.";
            let fence = text.len() - text.trim_start().len();
            let problem = Problem::new(ProblemKind::JsSyntax, message).at(&path, &text, fence);
            self.found.findings.add(problem, vital);
        }
        let mut scan = match self.scan(&path, syntax, text.clone()).await {
            Err(_) if !vital => return Ok(()),
            scan => scan?,
        };
        if is_entry {
            self.found.title = scan.title.take();
            self.found.heading = scan.heading.take();
        }
        context.enter(&path, syntax, &mut scan);
        // An SVG's styles and scripts are XML, so their errors are left for the stage to find.
        for flaw in scan
            .flaws
            .into_iter()
            .filter(|_| self.page.kind_of(&path) != Some(Kind::Svg))
            .take(limits::FAULTS)
        {
            let breaks = vital && flaw.kind == ProblemKind::JsSyntax;
            self.found
                .findings
                .add(Problem::new(flaw.kind, flaw.message).at(&path, &text, flaw.at), breaks);
        }
        for link in scan.links {
            let link = link.at_most(if vital { Need::Vital } else { Need::Optional });
            self.follow(Mention { link, path: path.clone(), text: text.clone() }, syntax, &context)
                .await?;
        }
        Ok(())
    }

    async fn scan(&mut self, path: &FilePath, syntax: Syntax, text: Arc<str>) -> Result<Scan> {
        let name = path.clone();
        if !matches!(syntax, Syntax::Tsx | Syntax::Ts) {
            return run_blocking(move || syntax.scan(&name, &text)).await?;
        }
        let compiled = run_blocking(move || react::compile(&name, &text, syntax)).await??;
        Ok(self.bundle.add(path, compiled))
    }

    async fn follow(&mut self, mention: Mention, syntax: Syntax, context: &Context) -> Result<()> {
        let Mention { link, path, text } = &mention;
        let mut target = context.target(link, path, syntax);
        if link.imported && matches!(syntax, Syntax::Tsx | Syntax::Ts) {
            target = match self.bundle.import(self.blobs, link, target).await? {
                Import::Leads(target) => target,
                Import::Lacks(name, message) => {
                    let statement = text[..link.at.start].rfind("import").unwrap_or(link.at.start);
                    let at = text[statement..link.at.start]
                        .find(&name)
                        .map_or(link.at.start, |at| statement + at);
                    self.found.findings.add(
                        Problem::new(ProblemKind::Missing, message).at(path, text, at),
                        link.need == Need::Vital,
                    );
                    return Ok(());
                }
            };
        } else if target == Target::Nowhere
            && link.is_bare()
            && let Some(module) = self.page_libraries.catalog().modules().get(&link.url)
        {
            self.page_libraries.keep_builtin(&module.file);
        }
        match &target {
            Target::Own(name) => {
                let found = candidates(name, false)
                    .iter()
                    .find_map(|choice| self.page.find(choice.as_str()));
                let Some((found, _)) = found else {
                    self.report(&mention, &target, None);
                    return Ok(());
                };
                let (next, vital) = (syntax.of_link(link.role, found), link.need == Need::Vital);
                let covered = self.seen.contains(&(found.clone(), next, true));
                if next != Syntax::Opaque
                    && !covered
                    && self.seen.insert((found.clone(), next, vital))
                {
                    self.queue.push_back(Visit {
                        path: found.clone(),
                        syntax: next,
                        context: context.clone(),
                        vital,
                    });
                }
            }
            Target::Outside(url) if link.role.is_library() => {
                self.libraries.push((url.clone(), mention.clone()))
            }
            _ => self.report(&mention, &target, None),
        }
        Ok(())
    }

    fn report(
        &mut self,
        Mention { link, path, text }: &Mention,
        target: &Target,
        cause: Option<String>,
    ) {
        let Findings { errors, warnings } = &self.found.findings;
        let full = if link.need == Need::Vital { errors } else { warnings }.len() >= limits::FAULTS;
        if link.need == Need::Guess {
            return;
        }
        self.found.judged.insert(identity(target.clone()));
        if !full
            && let Some(Finding { problem, breaks }) =
                unavailable(self.page, self.grants, self.page_libraries, target, link.role, cause)
        {
            self.found
                .findings
                .add(problem.at(path, text, link.at.start), breaks && link.need == Need::Vital);
        }
    }

    /// Fetches every library that the sources name, and what those import in turn. A failure at any
    /// depth is reported at the author's line.
    async fn pin(&mut self) -> Result<()> {
        let mut wanted = std::mem::take(&mut self.libraries);
        let (mut seen, characters) =
            (HashSet::new(), Arc::new(std::mem::take(&mut self.characters)));
        while !wanted.is_empty() {
            // What the page cannot do without comes first, in case a limit is reached.
            wanted.sort_by_key(|(_, mention)| std::cmp::Reverse(mention.link.need));
            let vital =
                wanted.iter().take_while(|(_, mention)| mention.link.need == Need::Vital).count();
            let mut round: Vec<_> =
                wanted.drain(..if vital > 0 { vital } else { wanted.len() }).collect();
            round.retain(|(url, _)| seen.insert(library_address(url)));
            let asked = round.iter().map(|(url, mention)| {
                self.page_libraries.library(url, mention.link.integrity.as_deref())
            });
            let results = join_all(asked).await;
            for (result, (url, mention)) in results.into_iter().zip(round) {
                match result {
                    Err(cause) => self.report(&mention, &Target::Outside(url), Some(cause)),
                    Ok(library) if library.built_in || mention.link.role == Role::Script => {}
                    Ok(library) => {
                        let characters = characters.clone();
                        for (url, inner) in
                            run_blocking(move || links_in(&library, &characters)).await?
                        {
                            let need = if inner.role == Role::Image {
                                Need::Guess
                            } else {
                                mention.link.need
                            };
                            let link = Link { at: mention.link.at.clone(), ..inner.at_most(need) };
                            wanted.push((url, Mention { link, ..mention.clone() }));
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
