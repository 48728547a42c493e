//! Compiles JSX and TypeScript to modules that the webview can run.

use std::path::Path;

use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::codegen::{Codegen, CodegenOptions};
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;
use oxc::transformer::{TransformOptions, Transformer};
use serde::{Deserialize, Serialize};
use vitrine_model::{FilePath, Result, limits, refused};

use super::script::{first_flaw, links};
use super::{Scan, Syntax, nesting};

pub struct Compiled {
    pub code: String,
    pub places: Places,
    pub scan: Scan,
}

/// This source map pairs each line and column of compiled code, in order, with those in the source.
/// All count from 0.
#[derive(Default, Serialize, Deserialize)]
pub struct Places(Vec<((u32, u32), (u32, u32))>);

impl Places {
    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("numbers are JSON")
    }

    /// Maps a line and column of the compiled code to the author's. All count from 1.
    pub fn source_of(&self, line: u32, column: u32) -> Option<(u32, u32)> {
        let wanted = (line.saturating_sub(1), column.saturating_sub(1));
        let after = self.0.partition_point(|(compiled, _)| *compiled <= wanted);
        let near = &self.0[after.saturating_sub(1)..];
        let (_, (line, column)) =
            near.iter().take(2).find(|((line, _), _)| *line == wanted.0).or(near.first())?;
        Some((line + 1, column + 1))
    }
}

/// Turns a file into JavaScript, and gives its tree to `finish` unless it has a flaw. Everything but
/// a `.ts` file is read as TSX, since models put types in `.jsx` files too. As in any bundler, an
/// import that is never used is dropped.
fn transform<T: Default + Send>(
    path: &FilePath,
    text: &str,
    syntax: Syntax,
    finish: impl FnOnce(&Program) -> T + Send,
) -> Result<(Scan, T)> {
    limits::check_size(path, text.len() as u64, "React source", limits::SOURCE_BYTES)?;
    let work = || {
        let flawed = |flaw| (Scan { flaws: vec![flaw], ..Scan::default() }, T::default());
        let allocator = Allocator::default();
        let source_type = if syntax == Syntax::Ts { SourceType::ts() } else { SourceType::tsx() };
        let parsed = Parser::new(&allocator, text, source_type.with_module(true)).parse();
        if let Some(flaw) = first_flaw(parsed.diagnostics.errors()) {
            return flawed(flaw);
        }
        let mut program = parsed.program;
        let analysed = SemanticBuilder::new()
            .with_check_syntax_error(true)
            .with_enum_eval(true)
            .build(&program);
        // What only a type checker would mind does not stop the code from running.
        let fatal =
            analysed.diagnostics.errors().filter(|error| error.code.scope.as_deref() != Some("TS"));
        if let Some(flaw) = first_flaw(fatal) {
            return flawed(flaw);
        }
        let scoping = analysed.semantic.into_scoping();
        let mut options = TransformOptions::default();
        options.jsx.throw_if_namespace = false;
        let transformed = Transformer::new(&allocator, Path::new(path.as_str()), &options)
            .build_with_scoping(scoping, &mut program);
        if let Some(flaw) = first_flaw(transformed.diagnostics.errors()) {
            return flawed(flaw);
        }
        (Scan { links: links(&program), ..Scan::default() }, finish(&program))
    };
    nesting::guarded(text, work)
        .ok_or_else(|| refused!("{path} is nested too deeply; source may be nested 1,000 levels"))
}

/// Finds the flaws and the links that [`compile`] would, without writing the code out.
pub fn scan(path: &FilePath, text: &str, syntax: Syntax) -> Result<Scan> {
    Ok(transform(path, text, syntax, |_| ())?.0)
}

pub fn compile(path: &FilePath, text: &str, syntax: Syntax) -> Result<Compiled> {
    let (scan, (code, places)) = transform(path, text, syntax, |program| {
        let options = CodegenOptions {
            source_map_path: Some(path.as_str().into()),
            indent_width: 0,
            ..CodegenOptions::default()
        };
        let output = Codegen::new().with_options(options).build(program);
        let tokens = output.map.iter().flat_map(|map| map.get_tokens());
        let places = tokens.map(|token| {
            (
                (token.get_dst_line(), token.get_dst_col()),
                (token.get_src_line(), token.get_src_col()),
            )
        });
        let places = Places(places.collect());
        (output.code, places)
    })?;
    Ok(Compiled { code, places, scan })
}

/// Lists the paths that `@/name` may mean, as projects usually set that alias up.
pub fn aliased(specifier: &str, entry: &FilePath) -> Vec<String> {
    let Some(name) = specifier.strip_prefix("@/").or(specifier.strip_prefix("~/")) else {
        return Vec::new();
    };
    let beside_entry = entry.as_str().strip_suffix(entry.name()).unwrap_or_default();
    [beside_entry, "src/", ""].map(|folder| format!("{folder}{name}")).into()
}
