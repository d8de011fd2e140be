//! The `baton` binary. It belongs to the root package, so that one install brings both binaries.

/// A debug binary reads them from `ui/dist` as it runs.
#[cfg(feature = "ui")]
#[derive(rust_embed::Embed)]
#[folder = "ui/dist"]
#[allow_missing = true]
struct Screens;

fn main() -> std::process::ExitCode {
    #[cfg(feature = "ui")]
    return baton_cli::main_with(|path| Screens::get(path).map(|file| file.data));
    #[cfg(not(feature = "ui"))]
    baton_cli::main()
}
