use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use vitrine_core::{ArtifactId, CommentId, FilePath, Kind};

/// A desktop home for the pages that AI agents make. With no command, opens the chat window.
#[derive(Parser)]
#[command(name = "vitrine", version, after_help = EXIT_STATUS)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print one JSON object, also on failure
    #[arg(long, global = true)]
    pub json: bool,
}

const EXIT_STATUS: &str = "Exit status: 0 done; 1 the page failed its check; 2 the call or its input was refused; 3 anything else.";

#[derive(Subcommand)]
pub enum Command {
    /// Check a page, store it as a version, and open it
    Publish(Publish),
    /// Check a page, and store nothing
    Check(Check),
    /// List artifacts, newest change first
    List {
        /// How many to list [default: 50]
        #[arg(long, value_name = "N")]
        limit: Option<u32>,
        /// Go on from an earlier listing
        #[arg(long, value_name = "CURSOR")]
        next: Option<String>,
        /// Only those that hold all of these words
        #[arg(long, value_name = "WORDS")]
        search: Option<String>,
        /// Only those of this workspace
        #[arg(long)]
        here: bool,
    },
    /// Describe an artifact
    Show {
        id: ArtifactId,
        #[arg(long, value_name = "N")]
        version: Option<u32>,
    },
    /// Print a stored file, byte for byte
    Read {
        id: ArtifactId,
        /// The entry by default
        path: Option<FilePath>,
        #[arg(long, value_name = "N")]
        version: Option<u32>,
    },
    /// Open an artifact in a window
    Open {
        id: Option<ArtifactId>,
        /// Pin the window to this version
        #[arg(long, value_name = "N", requires = "id")]
        version: Option<u32>,
    },
    /// Write an artifact as a .png or a .pdf
    Export {
        id: ArtifactId,
        out: PathBuf,
        #[arg(long, value_name = "N")]
        version: Option<u32>,
        /// A PNG's width in pixels [default: 1280]
        #[arg(long, value_name = "W")]
        width: Option<u32>,
        /// A PNG's height in pixels [default: the whole page]
        #[arg(long, value_name = "H")]
        height: Option<u32>,
    },
    /// Print a unified diff between two versions
    Diff { id: ArtifactId, from: u32, to: u32 },
    /// Print what a page has saved
    State { id: ArtifactId },
    /// Print what has gone wrong in a page since it was shown
    Errors { id: ArtifactId },
    /// Collect the reviews and messages that wait for an agent
    Feedback {
        /// Any artifact of this workspace by default
        id: Option<ArtifactId>,
        /// Wait until there is some
        #[arg(long)]
        wait: bool,
    },
    /// Reply to a comment of a review
    Answer {
        id: ArtifactId,
        comment: CommentId,
        #[arg(allow_hyphen_values = true)]
        text: String,
    },
    /// Move an artifact to the trash
    Delete { id: ArtifactId },
    /// Serve the MCP tools on standard input and output
    Mcp,
    /// Say whether the app is running
    Status,
    /// End the app
    Quit,
}

#[derive(Args)]
pub struct Source {
    /// A file, a folder, or - for standard input
    pub path: PathBuf,
    /// html, markdown, react, mermaid or svg [default: by the extension]
    #[arg(long, value_name = "K")]
    pub kind: Option<Kind>,
    /// The file of a folder that opens [default: index.html]
    #[arg(long, value_name = "F")]
    pub entry: Option<FilePath>,
}

#[derive(Args)]
pub struct Publish {
    #[command(flatten)]
    pub source: Source,
    /// [default: the page's own title, or the one that the artifact has]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    pub title: Option<String>,
    /// Make a version of this artifact [default: the one last published from PATH]
    #[arg(long, conflicts_with = "new")]
    pub id: Option<ArtifactId>,
    /// Make a new artifact
    #[arg(long)]
    pub new: bool,
    /// Open no window
    #[arg(long)]
    pub no_open: bool,
    /// Keep the page even if it fails its check, unless it hangs
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub source: Source,
    /// Write a picture of the page
    #[arg(long, value_name = "OUT.png")]
    pub screenshot: Option<PathBuf>,
}
