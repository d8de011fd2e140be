//! Builds the UI that the binaries embed. Without the `ui` feature it does nothing.

#[cfg(feature = "ui")]
mod build_ui;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo:rerun-if-changed=src-tauri/build.rs");
    #[cfg(feature = "ui")]
    build_ui::refresh()?;
    #[cfg(feature = "desktop")]
    tauri_build::try_build(tauri_build::Attributes::new())?;
    Ok(())
}
