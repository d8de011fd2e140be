//! The least role of each call, kept apart from the table so that a slip there shows here.

use std::collections::BTreeMap;

use baton_app::api::CALLS;
use baton_app::engine::team::Role;

const FOR_EVERYONE: &str = "
    session.get session.about session.rename_user session.workspaces
    members.list members.set_password
    session.time_zone
    access.passes access.add_token access.revoke access.device_link access.single_sign_on_members
    presence.list presence.report notifications.list notifications.mark_read rotas.list
    providers.get providers.warm
    tickets.list tickets.counts tickets.get tickets.edit tickets.note tickets.undo tickets.retry tickets.preview_merge
        tickets.merge tickets.split tickets.save_attachment tickets.export
        tickets.tags tickets.mark_read
    desk.rules desk.blocked desk.block desk.targets desk.views desk.change_view desk.letterheads desk.set_signature
        desk.lookup
    imports.preview imports.run
    insights.similar insights.topics insights.surges insights.articles insights.order insights.photo insights.report
    drafts.get drafts.save drafts.write drafts.gaps drafts.close_gaps drafts.saved_replies drafts.change_saved_reply
        drafts.set_saved_replies drafts.cancel drafts.fill drafts.upload drafts.enclose
    knowledge.list knowledge.get knowledge.save knowledge.add knowledge.delete knowledge.search
        knowledge.search_at_once
    learning.report learning.review learning.routing learning.triage_waiting
    teams.live
    chats.list chats.get chats.send chats.stop chats.rate chats.rename chats.export chats.delete chats.photo
    runs.list runs.trace runs.resume runs.cancel
    sources.list sources.sync
    outbox.list outbox.send outbox.withdraw outbox.decide outbox.compose outbox.forward outbox.preview_many
        outbox.send_many outbox.withdraw_many
    upkeep.flows upkeep.pending_restore
    jobs.list jobs.cancel
";

const FOR_ENGINEERS: &str = "
    learning.set_target learning.learn learning.unlearn learning.download learning.propose_categories
    learning.adopt_categories
    teams.draft teams.save teams.apply_template teams.import teams.export teams.versions teams.version_text
        teams.publish teams.roll_back teams.omissions teams.try_ticket
    datasets.list datasets.create datasets.delete datasets.cases datasets.add datasets.edit datasets.export
    evals.list evals.get evals.verdict evals.label evals.estimate evals.start evals.resume evals.impact evals.propose
        evals.proposals evals.decide
    experiment.get experiment.start experiment.promote experiment.stop experiment.past experiment.report
    tools.trial tools.mcp_tools tools.consents tools.allow tools.allowed_count tools.withdraw tools.secrets
        tools.set_secret tools.delete_secret tools.tables tools.table_rows tools.import_table tools.delete_table
    runs.replay
    overview.get overview.alerts overview.settings
";

const FOR_ADMINS: &str = "
    session.set_language session.add_workspace session.rename_workspace
    members.add members.set_role members.switch_sign_in_off
    session.set_time_zone access.invite access.password_link access.links access.withdraw_link rotas.set
    providers.has_key providers.save providers.make_default providers.delete providers.set_policy providers.models
        providers.test
    sources.save sources.test sources.authorise sources.sign_in sources.delete
    desk.change_rule desk.set_targets desk.set_letterhead desk.lookup_choices desk.set_lookup
    alerts.list alerts.save alerts.test alerts.delete
    overview.set
    audit.list audit.export
    upkeep.forget upkeep.rehearse_retention upkeep.settings upkeep.set upkeep.backups upkeep.back_up upkeep.restore
        upkeep.cancel_restore upkeep.doctor
";

pub fn expected_roles() -> BTreeMap<&'static str, Role> {
    let lists = [(FOR_EVERYONE, Role::Support), (FOR_ENGINEERS, Role::Engineer), (FOR_ADMINS, Role::Admin)];
    lists.into_iter().flat_map(|(calls, role)| calls.split_whitespace().map(move |call| (call, role))).collect()
}

#[test]
fn every_call_has_the_role_that_is_listed_here() {
    let mut expected = expected_roles();
    for (call, least) in CALLS {
        assert_eq!(Some(*least), expected.remove(call), "{call}");
    }
    assert!(expected.is_empty(), "these are no calls: {expected:?}");
}
