//! Running a line of the command line on a server.

use std::path::{Path, PathBuf};

use baton_app::Fault;
use baton_app::api::remote::{CommandOutput, FileUse, PULSE_EVERY, RemoteCommand};
use futures::TryStreamExt;
use tokio::io::AsyncBufReadExt;
use tokio_util::io::StreamReader;

use crate::files::download_handle;
use crate::remote::{Remote, Result, unreachable};

impl Remote {
    /// `paths` are those among the arguments. `print` hears what the command prints. Returns its exit code.
    pub async fn command(
        &self,
        mut command: RemoteCommand,
        paths: Vec<(PathBuf, FileUse)>,
        print: impl Fn(CommandOutput),
    ) -> Result<u8> {
        for (path, file_use) in &paths {
            let handle = match file_use {
                FileUse::Write => download_handle(path),
                _ => self.upload(path).await?,
            };
            command.files.insert(path.to_string_lossy().into(), handle);
        }
        let response = self.send(self.post_json("/api/command", &command)?).await?;
        let mut lines = StreamReader::new(response.bytes_stream().map_err(std::io::Error::other)).lines();
        while let Ok(Ok(Some(line))) = tokio::time::timeout(3 * PULSE_EVERY, lines.next_line()).await {
            match serde_json::from_str(&line) {
                Ok(CommandOutput::Exit(code)) => return Ok(code),
                // Only where the user asked for one, whatever the server says.
                Ok(CommandOutput::File { path, from }) if paths.contains(&(path.clone().into(), FileUse::Write)) => {
                    self.download(&from, Path::new(&path)).await?;
                }
                Ok(output) => print(output),
                Err(_) => {}
            }
        }
        Err(unreachable(Fault::CommandCutOff))
    }
}
