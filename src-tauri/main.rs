//! The desktop app: a window onto `baton_app`, with no logic of its own.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod ipc;
#[cfg(debug_assertions)]
mod live_ui;
#[cfg(target_os = "linux")]
mod webkit;
mod window;

use std::process::ExitCode;

use tauri::{App, Manager};
use tauri_plugin_dialog::{DialogExt, MessageDialogKind};
use tauri_plugin_window_state::StateFlags;

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    {
        if !webkit::has_display() {
            eprintln!("Baton cannot open its window: neither DISPLAY nor WAYLAND_DISPLAY is set.");
            eprintln!("Start it from a desktop session, or use the command line: baton --help");
            return ExitCode::from(2);
        }
        webkit::avoid_blank_window();
    }
    baton_app::learn::priority::give_way();
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("Baton cannot open its window: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> tauri::Result<()> {
    #[cfg(debug_assertions)]
    let context = tauri::generate_context!(assets = live_ui::Checkout);
    #[cfg(not(debug_assertions))]
    let context = tauri::generate_context!();
    // The window shows itself once its page is ready, so its visibility is not restored.
    let remembered = StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED;
    tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(|app, _, _| window::raise(app)))
        .plugin(tauri_plugin_window_state::Builder::new().with_state_flags(remembered).build())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .plugin(tauri_plugin_opener::Builder::new().open_js_links_on_click(false).build())
        .invoke_handler(tauri::generate_handler![ipc::call, ipc::subscribe])
        .setup(|app| {
            match tauri::async_runtime::block_on(ipc::Backend::open()) {
                Ok(backend) => {
                    app.manage(backend);
                    window::open(app)?;
                }
                Err(error) => refuse_to_start(app, &error),
            }
            Ok(())
        })
        .run(context)
}

/// Someone who double-clicked has no terminal, so the reason is also shown in a dialog.
fn refuse_to_start(app: &App, error: &baton_app::Error) {
    eprintln!("Baton cannot open its data folder: {error}");
    let message = format!("Baton cannot open its data folder.\nBaton 无法打开数据文件夹。\n\n{error}");
    app.dialog().message(message).title("Baton").kind(MessageDialogKind::Error).show(|_| std::process::exit(1));
}
