//! Every call: `name(least role, input) -> output = handler`. A group is also a topic: a write that names it makes the
//! window ask that group's calls again. After `|` stands a narrower input that Rust callers may give too.

use std::collections::BTreeSet;
use std::path::PathBuf;

use baton_adapters::tools::mcp::McpToolInfo;
use baton_engine::fault::Remark;
use baton_formats::{ReadReport, SourcePreview};
use baton_runtime::input::{ById, ByIds, ByName, ByPath, TicketText};
use baton_runtime::jobs::Job;
use baton_runtime::providers::settings::ModelPolicy;
use baton_runtime::tools::{consent, secrets, tables, trial};
use baton_store::accounts::{Link, Member, Pass};
use baton_store::audit::AuditEntry;
use baton_store::chats::Chat;
use baton_store::evals::{Dataset, StoredCase};
use baton_store::knowledge::{Article, KnowledgeGap, ReplyDraft};
use baton_store::runs::RunFilter;
use baton_store::sources::{OutboxEntry, ReplyFile, Source};
use baton_store::teams::TeamVersion;
use baton_store::tickets::{Notification, ReplyTargets, Rota, TicketCounts, TicketRow};
use baton_store::tools::LookupTable;
use baton_store::upkeep::{Erased, PendingRestore, Retention};

use crate::access::links;
use crate::desk::lookup::{self, OrderLookup};
use crate::desk::rules::{self, DeskRule};
use crate::desk::views::{self, SavedView};
use crate::desk::{Replacement, letterheads, targets};
use crate::evals::datasets::{CaseEdit, CaseIntake, CasesAdded, NewDataset};
use crate::evals::experiment::{ExperimentReport, NewExperiment, PastExperiment};
use crate::evals::report::{EvalReport, EvalSummary, TrialLabel};
use crate::evals::run::{EvalEstimate, EvalOnModels, EvalResume};
use crate::evals::{CaseBody, case_file, impact, optimiser};
use crate::knowledge::drafts::{DraftText, TitledText};
use crate::knowledge::{enclosures, saved_replies, search};
use crate::learning::{adoption, download, history, proposals, report, routing, topics};
use crate::models::{probe, saved};
use crate::monitoring::Monitoring;
use crate::monitoring::overview::{Alert, Overview, Period};
use crate::sources::outbox::{FullReply, OutboxDecision};
use crate::sources::{SourceConfig, SourceEdit, SourceForm, bulk, fresh_mail, sign_in, threads};
use crate::studio::{draft, templates, ticket_trial, versions};
use crate::tickets::edit;
use crate::upkeep::audit::{AuditExport, AuditQuery, Worded};
use crate::upkeep::{Upkeep, backup, doctor, forget, privacy};
use crate::{accounts, colleagues};

super::calls! {
    session {
        get(Support, ()) -> crate::session::SessionInfo = crate::session::get;
        about(Support, ()) -> crate::session::About = crate::session::about;
        set_language(Admin, crate::session::LanguageChoice) -> () = crate::session::set_language;
        time_zone(Support, ()) -> crate::session::DayZone = crate::session::time_zone;
        set_time_zone(Admin, crate::session::ZoneChoice) -> () = crate::session::set_time_zone;
        rename_user(Support, ByName) -> () = accounts::rename;
        workspaces(Support, ()) -> Vec<String> = accounts::workspaces;
        add_workspace(Admin, ByName) -> () = accounts::add_workspace;
        rename_workspace(Admin, ByName) -> () = accounts::rename_workspace;
    }
    members {
        list(Support, ()) -> Vec<Member> = accounts::list;
        add(Admin, accounts::NewMember) -> String = accounts::add;
        set_role(Admin, accounts::RoleChange) -> () = accounts::set_role;
        set_password(Support, accounts::NewPassword) -> () = accounts::set_password;
        switch_sign_in_off(Admin, ()) -> () = accounts::switch_sign_in_off;
    }
    access {
        passes(Support, ()) -> Vec<Pass> = crate::access::passes;
        add_token(Support, crate::access::NewToken) -> String = crate::access::add_token;
        revoke(Support, ById) -> () = crate::access::revoke;
        device_link(Support, ()) -> String = links::for_device;
        single_sign_on_members(Support, ()) -> Vec<String> = crate::access::single_sign_on::members;
        invite(Admin, accounts::NewMember) -> String = links::invite;
        password_link(Admin, ById) -> String = links::for_password;
        links(Admin, ()) -> Vec<Link> = links::list;
        withdraw_link(Admin, ById) -> () = links::withdraw;
    }
    presence {
        list(Support, ()) -> Vec<colleagues::presence::Colleague> = colleagues::presence::list;
        report(Support, colleagues::presence::Whereabouts) -> () = colleagues::presence::report;
    }
    notifications {
        list(Support, ()) -> Vec<Notification> = colleagues::notifications;
        mark_read(Support, ByIds) -> () = colleagues::mark_read;
    }
    rotas {
        list(Support, ()) -> Vec<Rota> = colleagues::rotas::list;
        set(Admin, Rota) -> () = colleagues::rotas::set;
    }
    desk {
        rules(Support, ()) -> Vec<DeskRule> = rules::list;
        change_rule(Admin, Replacement<DeskRule>) -> () = rules::change;
        blocked(Support, ()) -> BTreeSet<String> = rules::blocked;
        block(Support, rules::SenderBlock) -> () = rules::block;
        targets(Support, ()) -> ReplyTargets = targets::get;
        set_targets(Admin, Replacement<ReplyTargets>) -> () = targets::set;
        views(Support, ()) -> Vec<SavedView> = views::list;
        change_view(Support, Replacement<SavedView>) -> () = views::change;
        letterheads(Support, ()) -> letterheads::Letterheads = letterheads::get;
        set_letterhead(Admin, letterheads::LetterheadChange) -> () = letterheads::set;
        set_signature(Support, letterheads::Signature) -> () = letterheads::set_signature;
        lookup(Support, ()) -> OrderLookup = lookup::get;
        lookup_choices(Admin, ()) -> lookup::LookupChoices = lookup::choices;
        set_lookup(Admin, Replacement<OrderLookup>) -> () = lookup::set;
    }
    alerts {
        list(Admin, ()) -> Vec<crate::alerts::ChannelState> = crate::alerts::list;
        save(Admin, crate::alerts::ChannelForm) -> String = crate::alerts::save;
        test(Admin, ById) -> () = crate::alerts::test;
        delete(Admin, ById) -> () = crate::alerts::delete;
    }
    providers {
        get(Support, ()) -> saved::ProvidersView = saved::view;
        has_key(Admin, ById) -> bool = saved::has_key;
        save(Admin, saved::ProviderEdit | saved::ProviderForm) -> () = saved::save;
        make_default(Admin, ById) -> () = saved::make_default;
        delete(Admin, ById) -> () = saved::delete;
        set_policy(Admin, ModelPolicy) -> () = saved::set_policy;
        models(Admin, saved::ProviderForm) -> Vec<String> = probe::models;
        test(Admin, saved::ProviderForm) -> probe::ModelAbilities = probe::test;
        warm(Support, ()) -> () = baton_runtime::providers::warm;
    }
    tickets {
        list(Support, crate::tickets::TicketQuery) -> Vec<TicketRow> = crate::tickets::list;
        counts(Support, ()) -> TicketCounts = crate::tickets::counts;
        get(Support, ById) -> crate::tickets::TicketDetail = crate::tickets::get;
        edit(Support, edit::TicketEdit) -> String = edit::edit;
        tags(Support, ()) -> Vec<String> = crate::tickets::tags;
        mark_read(Support, edit::TicketsRead) -> () = edit::mark_read;
        note(Support, TicketText) -> String = edit::note;
        undo(Support, ById) -> () = edit::undo;
        retry(Support, ByIds) -> () = edit::retry;
        preview_merge(Support, ByIds) -> baton_store::tickets::MergePreview = threads::preview_merge;
        merge(Support, ByIds) -> String = threads::merge;
        split(Support, threads::TicketSplit) -> String = threads::split;
        save_attachment(Support, crate::tickets::AttachmentCopy) -> () = crate::tickets::save_attachment;
        export(Support, ByPath) -> u32 = crate::tickets::export::export;
    }
    imports {
        preview(Support, crate::imports::ImportRequest) -> SourcePreview = crate::imports::preview;
        run(Support, crate::imports::ImportRequest) -> crate::imports::Imported = crate::imports::import;
    }
    // These take longer than a list does, so a changed ticket does not make the window ask them again.
    insights {
        similar(Support, ById) -> Vec<crate::classifier::SimilarTicket> = crate::tickets::similar;
        surges(Support, ()) -> Vec<crate::tickets::Surge> = crate::tickets::surges;
        topics(Support, ()) -> topics::Topics = topics::topics;
        articles(Support, ById) -> Vec<TitledText> = crate::knowledge::drafts::articles;
        order(Support, lookup::OrderNumber) -> Vec<lookup::OrderRow> = lookup::order;
        photo(Support, ById) -> String = crate::tickets::photo;
        report(Support, crate::tickets::report::ReportDays) -> crate::tickets::report::DeskReport = crate::tickets::report::report;
    }
    drafts {
        get(Support, ById) -> ReplyDraft = crate::knowledge::drafts::get;
        save(Support, DraftText | TicketText) -> () = crate::knowledge::drafts::save;
        write(Support, ById) -> ReplyDraft = crate::knowledge::drafts::write;
        cancel(Support, ById) -> () = crate::knowledge::drafts::cancel;
        fill(Support, DraftText) -> String = saved_replies::fill;
        upload(Support, enclosures::FilesToAttach) -> Vec<ReplyFile> = enclosures::upload;
        enclose(Support, enclosures::EnclosureChange) -> ReplyDraft = enclosures::change;
        gaps(Support, ()) -> Vec<KnowledgeGap> = crate::knowledge::drafts::gaps;
        close_gaps(Support, ByIds) -> () = crate::knowledge::drafts::close_gaps;
        saved_replies(Support, ()) -> Vec<TitledText> = saved_replies::list;
        change_saved_reply(Support, saved_replies::SavedReplyChange) -> () = saved_replies::change;
        set_saved_replies(Support, Vec<TitledText>) -> () = saved_replies::set_all;
    }
    knowledge {
        list(Support, ()) -> Vec<Article> = crate::knowledge::list;
        get(Support, ById) -> Article = crate::knowledge::get;
        save(Support, Article) -> String = crate::knowledge::save;
        add(Support, crate::knowledge::KnowledgeFiles) -> ReadReport = crate::knowledge::add;
        delete(Support, ByIds) -> () = crate::knowledge::delete;
        search(Support, search::KnowledgeQuery) -> Vec<search::KnowledgeHit> = search::search;
        search_at_once(Support, search::KnowledgeQuery) -> Vec<search::KnowledgeHit> = search::search_at_once;
    }
    learning {
        report(Support, ()) -> report::LearningReport = report::report;
        routing(Support, ()) -> routing::Routing = routing::get;
        triage_waiting(Support, ()) -> usize = routing::triage_waiting;
        propose_categories(Engineer, proposals::CategorySearch) -> proposals::ProposedCategories = proposals::propose;
        adopt_categories(Engineer, adoption::Adoption) -> adoption::Adopted = adoption::adopt;
        review(Support, report::LabelReview) -> () = report::review;
        set_target(Engineer, report::PrecisionTarget) -> () = report::set_target;
        learn(Engineer, history::HistoryFile) -> history::Learned = history::learn;
        unlearn(Engineer, ByName) -> () = history::unlearn;
        download(Engineer, download::ModelSource) -> Job = download::start;
    }
    teams {
        live(Support, ()) -> versions::LiveTeam = versions::live;
        draft(Engineer, ()) -> draft::DraftView = draft::get;
        save(Engineer, draft::DraftEdit) -> draft::DraftView = draft::save;
        apply_template(Engineer, templates::TemplateChoice) -> draft::DraftView = templates::apply;
        import(Engineer, ByPath) -> draft::DraftView = draft::import;
        export(Engineer, ByPath) -> Vec<String> = draft::export;
        try_ticket(Engineer, ticket_trial::TicketTrialRequest) -> ticket_trial::TicketTrial = ticket_trial::run;
        omissions(Engineer, ()) -> Vec<Remark> = draft::omissions;
        versions(Engineer, ()) -> Vec<TeamVersion> = versions::list;
        version_text(Engineer, versions::ByVersion) -> String = versions::text;
        publish(Engineer, versions::Release) -> i64 = versions::publish;
        roll_back(Engineer, versions::ByVersion) -> i64 = versions::roll_back;
    }
    datasets {
        list(Engineer, ()) -> Vec<Dataset> = crate::evals::datasets::list;
        create(Engineer, NewDataset) -> String = crate::evals::datasets::create;
        delete(Engineer, ById) -> () = crate::evals::datasets::delete;
        cases(Engineer, ById) -> Vec<StoredCase<CaseBody>> = crate::evals::datasets::cases;
        add(Engineer, CaseIntake) -> CasesAdded = crate::evals::datasets::add;
        edit(Engineer, CaseEdit) -> () = crate::evals::datasets::edit;
        export(Engineer, case_file::DatasetExport) -> u32 = case_file::export;
    }
    evals {
        list(Engineer, ById) -> Vec<EvalSummary> = crate::evals::report::list;
        get(Engineer, ById) -> EvalReport = crate::evals::report::get;
        verdict(Engineer, ById) -> Option<EvalSummary> = crate::evals::report::latest_verdict;
        label(Engineer, TrialLabel) -> () = crate::evals::report::label;
        estimate(Engineer, EvalOnModels | crate::evals::run::EvalRequest) -> EvalEstimate = crate::evals::estimate::estimate;
        start(Engineer, EvalOnModels | crate::evals::run::EvalRequest) -> String = crate::evals::run::start;
        resume(Engineer, EvalResume) -> () = crate::evals::run::resume;
        impact(Engineer, ()) -> impact::Impact = impact::replay_last_week;
        propose(Engineer, optimiser::ProposalRequest) -> Job = optimiser::start;
        proposals(Engineer, ById) -> Vec<optimiser::Proposal> = optimiser::list;
        decide(Engineer, optimiser::ProposalDecision) -> () = optimiser::decide;
    }
    experiment {
        get(Engineer, ()) -> Option<ExperimentReport> = crate::evals::experiment::get;
        past(Engineer, ()) -> Vec<PastExperiment> = crate::evals::experiment::past;
        report(Engineer, ById) -> ExperimentReport = crate::evals::experiment::report;
        start(Engineer, NewExperiment) -> () = crate::evals::experiment::start;
        promote(Engineer, ()) -> i64 = crate::evals::experiment::promote;
        stop(Engineer, ()) -> () = crate::evals::experiment::stop;
    }
    tools {
        trial(Engineer, trial::ToolTrialRequest) -> trial::ToolTrial = trial::run;
        mcp_tools(Engineer, trial::NamedTool) -> Vec<McpToolInfo> = trial::mcp_tools;
        consents(Engineer, consent::ToolSet) -> Vec<consent::ConsentRequest> = consent::list;
        allow(Engineer, consent::ToolSet) -> () = consent::allow;
        allowed_count(Engineer, ()) -> usize = consent::count;
        withdraw(Engineer, ()) -> () = consent::withdraw;
        secrets(Engineer, ()) -> Vec<String> = secrets::list;
        set_secret(Engineer, secrets::NewToolSecret) -> () = secrets::set;
        delete_secret(Engineer, ByName) -> () = secrets::delete;
        tables(Engineer, ()) -> Vec<LookupTable> = tables::list;
        table_rows(Engineer, ByName) -> Vec<Vec<String>> = tables::first_rows;
        import_table(Engineer, tables::TableImport) -> ReadReport = tables::import;
        delete_table(Engineer, ByName) -> () = tables::delete;
    }
    chats {
        list(Support, crate::chats::ChatSearch) -> Vec<Chat> = crate::chats::list;
        get(Support, ById) -> crate::chats::ChatView = crate::chats::get;
        send(Support, crate::chats::MessageWithPhotos | crate::chats::ChatMessage) -> String = crate::chats::send;
        photo(Support, ById) -> String = crate::chats::photo;
        stop(Support, ById) -> () = crate::chats::stop;
        rate(Support, crate::chats::ExchangeFeedback) -> () = crate::chats::rate;
        rename(Support, crate::chats::ChatTitle) -> () = crate::chats::rename;
        export(Support, crate::chats::ChatExport) -> () = crate::chats::export;
        delete(Support, ById) -> () = crate::chats::delete;
    }
    runs {
        list(Support, RunFilter) -> Vec<crate::traces::RunRow> = crate::traces::list;
        trace(Support, ById) -> crate::traces::Trace = crate::traces::trace;
        resume(Support, baton_runtime::runs::RunResume) -> baton_runtime::runs::RunReport = baton_runtime::runs::resume;
        cancel(Support, ById) -> () = baton_runtime::runs::cancel;
        replay(Engineer, baton_runtime::runs::RunReplay) -> String = baton_runtime::runs::replay;
    }
    sources {
        list(Support, ()) -> Vec<Source<SourceConfig>> = crate::sources::list;
        sync(Support, ()) -> () = crate::sources::sync::now;
        save(Admin, SourceEdit | SourceForm) -> String = crate::sources::save;
        test(Admin, SourceForm) -> usize = crate::sources::test;
        authorise(Admin, ById) -> String = sign_in::authorise;
        sign_in(Admin, ById) -> sign_in::SignInPrompt = sign_in::start;
        delete(Admin, ById) -> () = crate::sources::delete;
    }
    outbox {
        list(Support, ()) -> Vec<OutboxEntry> = crate::sources::outbox::list;
        send(Support, FullReply | TicketText) -> String = crate::sources::outbox::send;
        compose(Support, fresh_mail::MailText) -> fresh_mail::QueuedMail = fresh_mail::compose;
        forward(Support, fresh_mail::MailText) -> fresh_mail::QueuedMail = fresh_mail::forward;
        preview_many(Support, bulk::BulkText) -> Vec<bulk::BulkReply> = bulk::preview;
        send_many(Support, bulk::BulkSending) -> bulk::BulkSent = bulk::send;
        withdraw_many(Support, ByIds) -> usize = bulk::withdraw;
        withdraw(Support, ById) -> () = crate::sources::outbox::withdraw;
        decide(Support, OutboxDecision) -> () = crate::sources::outbox::decide;
    }
    overview {
        get(Engineer, Period) -> Overview = crate::monitoring::overview::get;
        alerts(Engineer, ()) -> Vec<Alert> = crate::monitoring::overview::alerts;
        settings(Engineer, ()) -> Monitoring = crate::monitoring::settings;
        set(Admin, Monitoring) -> () = crate::monitoring::set;
    }
    audit {
        list(Admin, Worded<AuditQuery> | AuditQuery) -> Vec<AuditEntry> = crate::upkeep::audit::list;
        export(Admin, Worded<AuditExport> | AuditExport) -> u32 = crate::upkeep::audit::export;
    }
    upkeep {
        flows(Support, ()) -> BTreeSet<privacy::DataFlow> = privacy::flows;
        forget(Admin, forget::ForgetChoice | forget::Forgetting) -> forget::Forgotten = forget::forget;
        rehearse_retention(Admin, Retention) -> Erased = crate::upkeep::rehearse_retention;
        settings(Admin, ()) -> Upkeep = crate::upkeep::settings;
        set(Admin, Upkeep) -> () = crate::upkeep::set;
        backups(Admin, ()) -> Vec<PathBuf> = backup::list;
        back_up(Admin, ByPath) -> () = backup::back_up;
        restore(Admin, ByPath) -> () = backup::restore_at_next_start;
        pending_restore(Support, ()) -> Option<PendingRestore> = backup::pending;
        cancel_restore(Admin, ()) -> () = backup::cancel;
        doctor(Admin, ()) -> Vec<doctor::Diagnosis> = doctor::examine;
    }
    jobs {
        list(Support, ()) -> Vec<Job> = baton_runtime::jobs::list;
        cancel(Support, ById) -> () = baton_runtime::jobs::cancel;
    }
}
