//! Who may join a workspace, leave it, or be given a password.

use std::collections::HashSet;

use baton_engine::team::Role;

use crate::{Error, Result, Scope};

pub(crate) struct Membership {
    pub workspace_id: String,
    pub user_id: String,
    pub role: Role,
    pub can_sign_in: bool,
}

/// Who is in which workspace, in the whole database.
pub(crate) struct Roster {
    pub sign_in_is_on: bool,
    pub memberships: Vec<Membership>,
}

/// How an account that exists already joins a workspace.
pub(crate) struct Joining {
    /// It belongs nowhere, so nobody can tell who set its password.
    pub loses_password: bool,
}

pub(crate) struct PasswordChange {
    /// The first password switches sign-in on. Whoever sets it becomes an admin of every workspace, as anyone could
    /// have until then, so that none is locked for good.
    pub makes_admin_everywhere: bool,
}

impl Roster {
    /// Lets an account in only if no other admin can have set its password.
    pub fn allow_joining(&self, by: &Scope, user_id: &str) -> Result<Joining> {
        if self.workspaces_of(user_id).any(|id| id == by.workspace_id) {
            return Err(Error::Taken("user"));
        }
        if !self.is_admin_of_all(by, self.workspaces_of(user_id)) {
            return Err(Error::NameHeldElsewhere);
        }
        Ok(Joining { loses_password: self.workspaces_of(user_id).next().is_none() })
    }

    /// A workspace keeps an admin who can sign in. No role takes the user out of it.
    pub fn allow_role(&self, workspace_id: &str, user_id: &str, role: Option<Role>) -> Result<()> {
        let role_afterwards = |member: &Membership| if member.user_id == user_id { role } else { Some(member.role) };
        let keeps_an_admin = self
            .memberships
            .iter()
            .filter(|member| member.workspace_id == workspace_id)
            .filter(|member| role_afterwards(member) == Some(Role::Admin))
            .any(|admin| admin.can_sign_in || !self.sign_in_is_on);
        if keeps_an_admin { Ok(()) } else { Err(Error::LastAdmin) }
    }

    /// A password opens every workspace of its user, so only that user or an admin of all of those may set it.
    pub fn allow_password(&self, by: &Scope, user_id: &str) -> Result<PasswordChange> {
        let is_own = user_id == by.user_id;
        let is_allowed = if self.sign_in_is_on {
            is_own || self.is_admin_of_all(by, self.workspaces_of(user_id))
        } else {
            by.is_system() || is_own && by.role == Role::Admin
        };
        if !is_allowed {
            return Err(Error::NotAdminEverywhere);
        }
        Ok(PasswordChange { makes_admin_everywhere: !self.sign_in_is_on })
    }

    /// Without sign-in, anyone can enter anywhere.
    pub fn allow_reaching_every_workspace(&self, by: &Scope) -> Result<()> {
        if self.sign_in_is_on { self.require_admin_everywhere(by) } else { Ok(()) }
    }

    pub fn require_admin_everywhere(&self, by: &Scope) -> Result<()> {
        let everywhere = self.memberships.iter().map(|member| member.workspace_id.as_str());
        if self.is_admin_of_all(by, everywhere) { Ok(()) } else { Err(Error::NotAdminEverywhere) }
    }

    fn workspaces_of(&self, user_id: &str) -> impl Iterator<Item = &str> {
        let theirs = self.memberships.iter().filter(move |member| member.user_id == user_id);
        theirs.map(|member| member.workspace_id.as_str())
    }

    fn is_admin_of_all<'a>(&self, user: &Scope, mut workspace_ids: impl Iterator<Item = &'a str>) -> bool {
        let as_admin =
            self.memberships.iter().filter(|member| member.user_id == user.user_id && member.role == Role::Admin);
        let administered: HashSet<&str> = as_admin.map(|member| member.workspace_id.as_str()).collect();
        user.is_system() || workspace_ids.all(|id| administered.contains(id))
    }
}
