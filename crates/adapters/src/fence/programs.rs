//! Which programs a server starts for a tool.

use std::path::{Path, PathBuf};

use baton_engine::fault::Fault;
use baton_engine::team::Tool;

/// These would make a listed program load other code.
const STEERING_NAMES: &str = "PATH HOME ENV SHELL SHELLOPTS PS4 IFS ZDOTDIR CLASSPATH GCONV_PATH GLIBC_TUNABLES";
const STEERING_STARTS: &str =
    "LD_ DYLD_ BASH NODE_ NPM_ PYTHON PIP_ UV_ PERL RUBY JAVA_ _JAVA JDK_ DOTNET_ OPENSSL_ XDG_";

/// The program to start for a tool, as the operator listed it. `None` where there is no fence, or no program.
pub fn listed_program(tool: &Tool) -> Result<Option<&'static Path>, Fault> {
    let (Some(fence), Some(program)) = (super::current(), &tool.command) else { return Ok(None) };
    let is_named = |listed: &&PathBuf| *listed == Path::new(program) || listed.file_name() == Some(program.as_ref());
    let listed = fence.programs.iter().find(is_named);
    let listed = listed.ok_or_else(|| Fault::ProgramNotListed { program: program.clone() })?;
    match tool.env.keys().find(|name| steers(&name.to_uppercase())) {
        Some(name) => Err(Fault::VariableNotAllowed { name: name.clone() }),
        None => Ok(Some(listed)),
    }
}

fn steers(name: &str) -> bool {
    name.contains('=')
        || STEERING_NAMES.split(' ').any(|steering| name == steering)
        || STEERING_STARTS.split(' ').any(|start| name.starts_with(start))
}
