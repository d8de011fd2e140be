//! Each command needs the role of the call by which the window does the same.

use baton_app::{Result, Session, api};

use crate::Command;
use crate::knowledge::Knowledge;
use crate::learn::Model;
use crate::sources::Source;
use crate::team::Team;
use crate::tickets::Tickets;
use crate::users::User;

/// What refuses a user whose role is too low for `command`.
pub fn check_for(command: &Command) -> impl Fn(&Session) -> Result<()> + use<> {
    let call = call_of(command);
    move |session| call.map_or(Ok(()), |call| api::require_role_of(session, call))
}

/// `None` for a command that needs no user.
fn call_of(command: &Command) -> Option<&'static str> {
    let call = match command {
        Command::Triage(_) => "imports.run",
        Command::Tickets(Tickets::List { .. } | Tickets::Search { .. }) => "tickets.list",
        Command::Tickets(Tickets::Export { .. }) => "tickets.export",
        Command::Run(_) => "chats.send",
        Command::Resume(_) => "runs.resume",
        Command::Runs(_) => "runs.list",
        Command::Eval(_) => "evals.start",
        Command::Team(Team::Check { .. }) => "teams.import",
        Command::Team(Team::Publish { .. }) => "teams.publish",
        Command::Team(Team::Export { .. }) => "teams.export",
        Command::Team(Team::Versions) => "teams.versions",
        Command::Team(Team::Rollback { .. }) => "teams.roll_back",
        Command::Learn(_) => "learning.learn",
        Command::Categories(_) => "learning.adopt_categories",
        Command::Topics(_) => "insights.topics",
        Command::Model(Model::Download { .. }) => "learning.download",
        Command::Kb(Knowledge::Add { .. }) => "knowledge.add",
        Command::Kb(Knowledge::Search(_)) => "knowledge.search",
        Command::Source(Source::Add(_)) => "sources.save",
        Command::Source(Source::List) => "sources.list",
        Command::Source(Source::SignIn { .. }) => "sources.sign_in",
        Command::Source(Source::Remove { .. }) => "sources.delete",
        // The metrics are the overview's figures.
        Command::Worker(args) if args.worker.metrics.is_some() => "overview.get",
        Command::Sync(_) | Command::Worker(_) => "sources.sync",
        Command::Stats(_) => "overview.get",
        Command::Backup { .. } => "upkeep.back_up",
        Command::Restore { .. } => "upkeep.restore",
        Command::Doctor => "upkeep.doctor",
        Command::Forget(_) => "upkeep.forget",
        Command::Audit(_) => "audit.list",
        Command::User(User::Add { .. }) => "members.add",
        Command::User(User::Invite { .. }) => "access.invite",
        Command::User(User::Link { .. }) => "access.password_link",
        Command::User(User::List) => "members.list",
        Command::Serve(_) | Command::Migrate { .. } | Command::Completions { .. } => return None,
    };
    Some(call)
}
