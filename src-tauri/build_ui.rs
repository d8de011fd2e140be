//! Runs npm when, and only when, `ui/dist` is older than what it is made from.

use std::{env, fs, io, path::Path, process::Command, time::SystemTime};

const LOCK_FILE: &str = "ui/package-lock.json";
const SOURCES: [&str; 5] = ["ui/src", "ui/index.html", "ui/vite.config.ts", "icons/128x128.png", LOCK_FILE];

pub fn refresh() -> io::Result<()> {
    // A debug binary reads `ui/dist` as it runs, so a changed screen is no reason to compile it again.
    if env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none() {
        for source in SOURCES {
            println!("cargo:rerun-if-changed={source}");
        }
    } else if env::var("RUSTC_WORKSPACE_WRAPPER").is_ok_and(|wrapper| wrapper.contains("clippy-driver")) {
        return Ok(());
    }
    if is_stale("ui/dist/index.html", &SOURCES) {
        if is_stale("ui/node_modules/.package-lock.json", &[LOCK_FILE]) {
            npm(&["ci", "--include=dev", "--prefer-offline"])?;
        }
        npm(&["run", "build"])?;
    }
    Ok(())
}

fn is_stale(product: &str, sources: &[&str]) -> bool {
    let made = last_change(Path::new(product));
    sources.iter().any(|source| last_change(Path::new(source)) > made)
}

/// The newest time in a file or folder; `None`, which sorts first, if it is missing.
fn last_change(path: &Path) -> Option<SystemTime> {
    let inside = fs::read_dir(path).into_iter().flatten().flatten().filter_map(|entry| last_change(&entry.path()));
    inside.chain(path.metadata().and_then(|metadata| metadata.modified())).max()
}

fn npm(arguments: &[&str]) -> io::Result<()> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    // Cargo reads a build script's stdout as instructions.
    let status = Command::new(program).args(arguments).current_dir("ui").stdout(io::stderr()).status();
    match status {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(io::Error::other(format!("`npm {}` failed ({status})", arguments.join(" ")))),
        Err(error) => {
            Err(io::Error::other(format!("the screens need Node 20 or later, and npm did not start: {error}")))
        }
    }
}
