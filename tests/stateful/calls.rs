//! Accounts for every call of the table. A new one that writes gets a step, or else a reason here.

use std::collections::BTreeSet;

use baton_app::api::CALLS;

/// These change nothing that is stored, or only a cache.
const READING: &str = "
    session.get session.about session.workspaces members.list providers.get providers.has_key providers.models
    providers.test providers.warm tickets.list tickets.counts tickets.get tickets.preview_merge imports.preview
    insights.similar insights.surges drafts.get drafts.gaps drafts.saved_replies knowledge.list knowledge.get
    knowledge.search knowledge.search_at_once
    learning.report teams.live teams.draft teams.versions teams.version_text datasets.list
    datasets.cases evals.list evals.get evals.verdict evals.estimate evals.proposals experiment.get tools.mcp_tools
    tools.consents tools.allowed_count tools.secrets tools.tables tools.table_rows chats.list chats.get runs.list
    runs.trace sources.list sources.test outbox.list overview.get overview.alerts overview.settings audit.list
    upkeep.flows upkeep.rehearse_retention upkeep.settings upkeep.backups upkeep.pending_restore upkeep.doctor jobs.list
    teams.omissions session.time_zone access.passes access.links access.single_sign_on_members presence.list
    presence.report notifications.list rotas.list tickets.tags desk.rules desk.blocked desk.targets desk.views
    desk.letterheads desk.lookup desk.lookup_choices alerts.list insights.order insights.photo insights.report drafts.fill
    experiment.past experiment.report chats.photo insights.topics learning.routing learning.propose_categories";

const EXCUSED: [(&str, &str); 12] = [
    (
        "they need a server: see server::sign_in and server::colleagues",
        "access.add_token access.revoke access.device_link access.invite access.password_link access.withdraw_link rotas.set",
    ),
    (
        "they write a file and an audit entry, and nothing else",
        "tickets.export tickets.save_attachment teams.export datasets.export chats.export audit.export",
    ),
    (
        "they need a keyring or a browser: see provider_form, tools and mail_oauth",
        "providers.save providers.make_default providers.delete tools.set_secret tools.delete_secret sources.authorise sources.sign_in",
    ),
    (
        "each replaces one setting, which no step reads",
        "session.set_language session.set_time_zone providers.set_policy overview.set upkeep.set learning.set_target drafts.set_saved_replies",
    ),
    (
        "they decide who may enter: see access and audience",
        "session.rename_user session.rename_workspace members.add members.set_role members.set_password members.switch_sign_in_off",
    ),
    ("they only replace the studio's draft, as teams.save does", "teams.apply_template teams.import evals.decide"),
    (
        "they rehearse on cases, and touch no ticket: see evals",
        "datasets.delete datasets.edit evals.label evals.start evals.resume evals.impact evals.propose runs.replay",
    ),
    (
        "they need models that answer by their instructions: see evals, true_screens and audience",
        "experiment.promote drafts.write",
    ),
    (
        "they change what the classifier knows of a file, which no rule is about",
        "learning.review learning.learn learning.unlearn learning.download",
    ),
    (
        "they change one flag, title or table that no step reads",
        "insights.articles drafts.close_gaps chats.rate chats.rename chats.delete tools.allow tools.withdraw tools.import_table tools.delete_table",
    ),
    (
        "they need a run that is held half way: see once, recovery and day::drafting",
        "chats.stop runs.resume runs.cancel jobs.cancel drafts.cancel",
    ),
    ("it runs a tool once, as a person asked", "tools.trial"),
];

pub fn check_coverage(driven: &BTreeSet<&str>) {
    let excused = EXCUSED.iter().flat_map(|(_, calls)| calls.split_whitespace());
    let listed: BTreeSet<&str> = READING.split_whitespace().chain(excused).collect();
    let all: BTreeSet<&str> = CALLS.iter().map(|(name, _)| *name).collect();
    let unaccounted: Vec<_> = all.iter().filter(|call| !driven.contains(*call) && !listed.contains(*call)).collect();
    assert!(unaccounted.is_empty(), "no step drives {unaccounted:?}, and nothing here excuses them");
    let outdated: Vec<_> = listed.iter().filter(|call| !all.contains(*call) || driven.contains(*call)).collect();
    assert!(outdated.is_empty(), "{outdated:?} need no excuse");
}
