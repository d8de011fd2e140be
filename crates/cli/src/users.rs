//! `baton user`.

use baton_app::access::links;
use baton_app::accounts::{self, NewMember};
use baton_app::api::remote::server_address;
use baton_app::engine::event::output_text;
use baton_app::engine::team::Role;
use baton_app::runtime::input::ByName;
use baton_app::store::accounts::LinkPurpose;
use baton_app::{Config, Error, Fault, Result, Session, api};
use clap::Subcommand;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use crate::entry::{self, Who};
use crate::{output, terminal};

#[derive(Subcommand)]
pub enum User {
    /// Make a user, whose password is read from stdin. The first is an admin, and switches sign-in on
    Add {
        name: String,
        /// [default: admin for the first, then support]
        #[arg(long, value_parser = role_by_name())]
        role: Option<Role>,
    },
    /// Print a link by which someone joins a server, once
    Invite {
        name: String,
        #[arg(long, value_parser = role_by_name(), default_value = "support")]
        role: Role,
    },
    /// Print a link by which a member of a server chooses a new password, once
    Link {
        name: String,
        /// [default: the address at which this data folder was last served]
        #[arg(long, value_name = "URL")]
        public_url: Option<String>,
    },
    /// One line of JSON a member
    List,
}

fn role_by_name() -> impl TypedValueParser<Value = Role> {
    PossibleValuesParser::new(["admin", "engineer", "support"]).try_map(|name| serde_json::from_value(name.into()))
}

/// The first user is made by nobody, so no other profile is left behind. A new `--workspace` is made on the way.
pub async fn enter_to_add(who: &Who) -> Result<Session> {
    let baton = entry::open(Config::from_env())?;
    if who.user.is_none() && !baton.database.sign_in_options().await?.sign_in {
        return baton.operate(who.workspace.as_deref(), true).await;
    }
    match (&who.workspace, baton.operate(who.workspace.as_deref(), false).await) {
        (Some(name), Err(_)) => {
            let admin = who.enter_in(&baton, None).await?;
            if who.operator {
                return baton.operate(Some(name), true).await;
            }
            api::session::add_workspace(&admin, ByName { name: name.clone() }).await?;
            who.enter_in(&baton, Some(name.clone())).await
        }
        _ => who.enter_in(&baton, who.workspace.clone()).await,
    }
}

pub async fn user(session: &Session, command: User) -> Result<()> {
    match command {
        User::Add { name, role } => {
            let password = terminal::read_secret("new password").ok_or(Error::bad_input(Fault::NoPasswordOnStdin))?;
            let role = output_text(&json!(accounts::add_with_password(session, &name, role, password).await?));
            output::line(format!("{} is in {} as {role}", name.trim(), session.scope().workspace_name));
        }
        User::Invite { name, role } => output::line(api::access::invite(session, NewMember { name, role }).await?),
        User::Link { name, public_url } => {
            let mut members = api::members::list(session, ()).await?.into_iter();
            let member = members.find(|member| member.name.eq_ignore_ascii_case(name.trim()));
            let purpose =
                LinkPurpose::Password { user_id: member.ok_or(baton_app::store::Error::NotFound("user"))?.id };
            output::line(links::make(session, purpose, public_url.as_deref().map(server_address).transpose()?).await?);
        }
        User::List => api::members::list(session, ()).await?.iter().for_each(|member| output::line(json!(member))),
    }
    Ok(())
}
