//! The settings that an agent has no command for. They are edited in place, comments and all.

use std::path::{Path, PathBuf};

use jsonc_parser::cst::{CstInputValue, CstRootNode};
use jsonc_parser::{ParseOptions, json};
use toml_edit::{Array, DocumentMut, value};
use vitrine_agents::mcp::SERVER_NAME;
use vitrine_core::export::Destination;
use vitrine_core::{Result, failed, refused};

const HOOK: &str = "feedback --hook";

fn settings_file(variable: &str, folder: &str, name: &str) -> Result<PathBuf> {
    let named = std::env::var_os(variable).map(PathBuf::from);
    let folder = named.or_else(|| Some(std::env::home_dir()?.join(folder)));
    Ok(folder.ok_or_else(|| failed!("there is no home folder; set {variable}"))?.join(name))
}

/// A file that `change` does not understand is left as it is.
fn edit(path: &Path, change: impl FnOnce(&str) -> Result<String, String>) -> Result<()> {
    let untouched =
        |cause: &dyn std::fmt::Display| refused!("{} is left as it is: {cause}", path.display());
    let old = match std::fs::read_to_string(path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => String::new(),
        read => read.map_err(|error| untouched(&error))?,
    };
    let new = change(old.trim_start_matches('\u{feff}')).map_err(|cause| untouched(&cause))?;
    std::fs::create_dir_all(path.parent().unwrap_or(path)).map_err(|error| untouched(&error))?;
    // Settings are often links into a repository of dotfiles.
    Destination::open(&path.canonicalize().unwrap_or_else(|_| path.to_owned()))?
        .write(new.as_bytes())
}

/// `hook` is Vitrine's program, and its home if that is not the usual one.
pub fn claude(approve: bool, hook: Option<(&str, Option<&str>)>) -> Result<()> {
    if !approve && hook.is_none() {
        return Ok(());
    }
    edit(&settings_file("CLAUDE_CONFIG_DIR", ".claude", "settings.json")?, |text| {
        let root = CstRootNode::parse(text, &ParseOptions::default())
            .map_err(|error| error.to_string())?;
        let add = |group: &str, name: &str, mark: &str, item: CstInputValue| {
            let list = root
                .object_value_or_create()
                .and_then(|top| top.object_value_or_create(group)?.array_value_or_create(name));
            let list = list.ok_or_else(|| format!("{group}.{name} is not a list"))?;
            if !list.elements().iter().any(|item| item.to_string().contains(mark)) {
                list.append(item);
            }
            Ok::<_, String>(())
        };
        if approve {
            let rule = format!("mcp__{SERVER_NAME}");
            add("permissions", "allow", &format!("\"{rule}\""), rule.into())?;
        }
        if let Some((program, home)) = hook {
            let quote = |word| shlex::try_quote(word).map_err(|error| error.to_string());
            let home = home.map(quote).transpose()?.map(|home| format!("VITRINE_HOME={home} "));
            let command = format!("{}{} {HOOK}", home.unwrap_or_default(), quote(program)?);
            add(
                "hooks",
                "UserPromptSubmit",
                HOOK,
                json!({ "hooks": [{ "type": "command", "command": command }] }),
            )?;
        }
        Ok(root.to_string())
    })
}

pub fn codex(approve: bool, variables: &[&str]) -> Result<()> {
    edit(&settings_file("CODEX_HOME", ".codex", "config.toml")?, |text| {
        let mut settings =
            text.parse::<DocumentMut>().map_err(|error| error.message().to_owned())?;
        let server = settings
            .get_mut("mcp_servers")
            .and_then(|servers| servers.get_mut(SERVER_NAME)?.as_table_like_mut());
        let server = server.ok_or("Codex did not write the server there")?;
        server.insert("env_vars", value(Array::from_iter(variables.iter().copied())));
        if approve {
            server.insert("default_tools_approval_mode", value("approve"));
        }
        Ok(settings.to_string())
    })
}
