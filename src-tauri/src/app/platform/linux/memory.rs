//! WebKitGTK lets a page take all of the machine's memory. Its own limit can be set only while a
//! web context is built, which wry does out of reach.

use std::fs::read_to_string;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

const LIMIT_KIB: u64 = 2 * 1024 * 1024;
const EVERY: Duration = Duration::from_millis(250);

/// While it waits for a page's answer, ends any web process that is past the limit. Its view then
/// sees a crash.
pub async fn rationed<T>(answer: impl Future<Output = T>) -> T {
    let mut answer = std::pin::pin!(answer);
    loop {
        end_gluttons();
        if let Ok(answer) = tokio::time::timeout(EVERY, &mut answer).await {
            return answer;
        }
    }
}

fn end_gluttons() {
    // WebKit starts its processes from the main thread.
    let children = read_to_string(format!("/proc/self/task/{}/children", std::process::id()));
    for child in children.unwrap_or_default().split_whitespace() {
        let status = read_to_string(format!("/proc/{child}/status")).unwrap_or_default();
        let field = |name: &str| {
            status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next())
        };
        let used: u64 = ["RssAnon:", "VmSwap:"]
            .into_iter()
            .filter_map(|name| field(name)?.parse::<u64>().ok())
            .sum();
        if used > LIMIT_KIB
            && field("Name:").is_some_and(|name| name.starts_with("WebKitWeb"))
            && let Some(pid) = child.parse().ok().and_then(Pid::from_raw)
        {
            tracing::warn!("a page was ended for using over 2 GiB of memory");
            let _ = kill_process(pid, Signal::KILL);
        }
    }
}
