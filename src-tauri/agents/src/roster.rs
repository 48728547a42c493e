//! Which agents there are: those in `config.toml`, the known ones on `PATH`, and the built-in one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use serde::Serialize;
use tokio::sync::OnceCell;
use ts_rs::TS;
use vitrine_core::config::{AgentCommand, Appearance, Config, Model};
use vitrine_core::home::Home;
use vitrine_core::{Result, failed, refused};

struct Known {
    name: &'static str,
    label: &'static str,
    command: &'static [&'static str],
    /// The npm package that makes the program called `name` speak ACP.
    adapter: Option<&'static str>,
}

const KNOWN: [Known; 5] = [
    Known {
        name: "claude",
        label: "Claude Code",
        command: &["claude-agent-acp"],
        adapter: Some("@agentclientprotocol/claude-agent-acp"),
    },
    Known {
        name: "codex",
        label: "Codex",
        command: &["codex-acp"],
        adapter: Some("@agentclientprotocol/codex-acp"),
    },
    Known { name: "opencode", label: "opencode", command: &["opencode", "acp"], adapter: None },
    Known { name: "gemini", label: "Gemini CLI", command: &["gemini", "--acp"], adapter: None },
    Known { name: "qwen", label: "Qwen Code", command: &["qwen", "--acp"], adapter: None },
];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct AgentChoice {
    pub name: String,
    pub label: String,
}

/// What a window needs to know of the settings.
#[derive(Debug, Serialize, TS)]
pub struct Setup {
    pub appearance: Appearance,
    pub warnings: Vec<String>,
    /// The default agent.
    pub agent: Option<AgentChoice>,
    pub agents: Vec<AgentChoice>,
    /// Those that are on this machine, but lack their ACP adapter.
    pub installable: Vec<AgentChoice>,
    pub config_path: String,
    /// False where the system forbids an app to place its windows.
    pub places_windows: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Engine {
    Acp(AgentCommand),
    BuiltIn(Model),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Agent {
    pub choice: AgentChoice,
    pub engine: Engine,
}

pub struct Roster {
    home: Home,
    path: OnceCell<OsString>,
}

impl Known {
    fn choice(&self) -> AgentChoice {
        AgentChoice { name: self.name.to_owned(), label: self.label.to_owned() }
    }
}

/// An app started from the desktop lacks what the person's shell adds to `PATH`.
async fn login_path() -> Option<String> {
    const MARK: &str = "\nPATH=";
    // One started in a terminal lacks nothing, and an interactive shell would seize that terminal.
    if std::fs::File::open("/dev/tty").is_ok() {
        return None;
    }
    let mut shell = tokio::process::Command::new(std::env::var_os("SHELL").filter(|_| cfg!(unix))?);
    let asked = shell
        .args(["-l", "-i", "-c", "echo; env"])
        .stdin(Stdio::null())
        .stderr(Stdio::null())
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .output();
    let printed = tokio::time::timeout(Duration::from_secs(3), asked).await.ok()?.ok()?.stdout;
    Some(String::from_utf8_lossy(&printed).rsplit_once(MARK)?.1.lines().next()?.to_owned())
}

impl Roster {
    pub fn new(home: Home) -> Self {
        Self { home, path: OnceCell::new() }
    }

    fn adapters(&self) -> PathBuf {
        self.home.path().join("adapters")
    }

    /// The `PATH` that agents are found on and run with. Vitrine's own commands are on it.
    pub async fn path(&self) -> &OsString {
        let gather = async || {
            let lists = [std::env::var_os("PATH"), login_path().await.map(OsString::from)];
            let mut folders: Vec<PathBuf> =
                lists.iter().flatten().flat_map(std::env::split_paths).collect();
            folders.push(self.adapters().join("node_modules").join(".bin"));
            folders.extend(
                std::env::current_exe().ok().as_deref().and_then(Path::parent).map(Path::to_owned),
            );
            std::env::join_paths(folders).unwrap_or_default()
        };
        self.path.get_or_init(gather).await
    }

    pub async fn find(&self, program: &str) -> Option<PathBuf> {
        which::which_in(program, Some(self.path().await), self.home.path()).ok()
    }

    async fn agents(&self, config: &Config) -> Vec<Agent> {
        let label = |name: &String| {
            KNOWN
                .iter()
                .find(|known| known.name == name)
                .map_or(name.clone(), |known| known.label.to_owned())
        };
        let mut agents: Vec<_> = config
            .agents
            .iter()
            .map(|(name, command)| (name.clone(), label(name), Engine::Acp(command.clone())))
            .collect();
        agents.extend(config.models.iter().map(|(name, model)| {
            (name.clone(), model.model.clone(), Engine::BuiltIn(model.clone()))
        }));
        for known in &KNOWN {
            if !agents.iter().any(|(name, ..)| name == known.name)
                && self.find(known.command[0]).await.is_some()
            {
                let command = AgentCommand {
                    command: known.command.iter().map(|word| (*word).to_owned()).collect(),
                    env: Default::default(),
                };
                agents.push((known.name.to_owned(), known.label.to_owned(), Engine::Acp(command)));
            }
        }
        agents
            .into_iter()
            .map(|(name, label, engine)| Agent { choice: AgentChoice { name, label }, engine })
            .collect()
    }

    /// The one that is `wanted`, or else the default, or else the first.
    pub(crate) async fn choose(&self, config: &Config, wanted: Option<&str>) -> Result<Agent> {
        let agents = self.agents(config).await;
        let named = |name: &str| agents.iter().find(|agent| agent.choice.name == name);
        let chosen = wanted
            .and_then(named)
            .or(config.default_agent.as_deref().and_then(named))
            .or(agents.first());
        chosen.cloned().ok_or_else(|| {
            refused!(
                "there is no agent to send this to; install one, or add a model in the settings"
            )
        })
    }

    pub async fn setup(&self, config: &Config) -> Setup {
        let agents: Vec<_> =
            self.agents(config).await.into_iter().map(|agent| agent.choice).collect();
        let is_there = |name: &str| agents.iter().any(|agent| agent.name == name);
        let mut warnings = config.warnings.clone();
        if let Some(name) = config.default_agent.as_deref().filter(|name| !is_there(name)) {
            warnings.push(format!(
                "config.toml: default_agent is ignored; there is no agent named {name}"
            ));
        }
        let mut installable = Vec::new();
        for known in KNOWN.iter().filter(|known| known.adapter.is_some() && !is_there(known.name)) {
            installable.extend(self.find(known.name).await.map(|_| known.choice()));
        }
        Setup {
            appearance: config.appearance.clone(),
            agent: self.choose(config, None).await.ok().map(|agent| agent.choice),
            config_path: self.home.config().display().to_string(),
            places_windows: true,
            warnings,
            agents,
            installable,
        }
    }

    /// Installs into the home, so that it needs no rights and touches nothing else.
    pub async fn install_adapter(&self, name: &str) -> Result<()> {
        let package = KNOWN.iter().find(|known| known.name == name).and_then(|known| known.adapter);
        let package = package.ok_or_else(|| refused!("{name} needs no adapter"))?;
        let npm = self
            .find("npm")
            .await
            .ok_or_else(|| refused!("installing {package} needs npm, which comes with Node"))?;
        let mut install = tokio::process::Command::new(npm);
        install
            .args(["install", "--no-audit", "--no-fund", "--prefix"])
            .arg(self.adapters())
            .arg(package)
            .env("PATH", self.path().await);
        let done = install
            .stdin(Stdio::null())
            .kill_on_drop(true)
            .output()
            .await
            .map_err(|error| failed!("npm cannot be started: {error}"))?;
        let complaint = String::from_utf8_lossy(&done.stderr);
        let cause = complaint
            .lines()
            .filter(|line| line.contains("error"))
            .take(3)
            .collect::<Vec<_>>()
            .join(" ");
        if done.status.success() {
            Ok(())
        } else {
            Err(failed!("npm could not install {package}: {cause}"))
        }
    }
}
