// Generated from the API table by the `typescript` test of crates/app. Do not edit.

export interface Calls {
  "access.add_token": { input: NewToken; output: string };
  "access.device_link": { input: null; output: string };
  "access.invite": { input: NewMember; output: string };
  "access.links": { input: null; output: Array<Link> };
  "access.passes": { input: null; output: Array<Pass> };
  "access.password_link": { input: ById; output: string };
  "access.revoke": { input: ById; output: null };
  "access.single_sign_on_members": { input: null; output: Array<string> };
  "access.withdraw_link": { input: ById; output: null };
  "alerts.delete": { input: ById; output: null };
  "alerts.list": { input: null; output: Array<ChannelState> };
  "alerts.save": { input: ChannelForm; output: string };
  "alerts.test": { input: ById; output: null };
  "audit.export": { input: Worded<AuditExport>; output: number };
  "audit.list": { input: Worded<AuditQuery>; output: Array<AuditEntry> };
  "chats.delete": { input: ById; output: null };
  "chats.export": { input: ChatExport; output: null };
  "chats.get": { input: ById; output: ChatView };
  "chats.list": { input: ChatSearch; output: Array<Chat> };
  "chats.photo": { input: ById; output: string };
  "chats.rate": { input: ExchangeFeedback; output: null };
  "chats.rename": { input: ChatTitle; output: null };
  "chats.send": { input: MessageWithPhotos; output: string };
  "chats.stop": { input: ById; output: null };
  "datasets.add": { input: CaseIntake; output: CasesAdded };
  "datasets.cases": { input: ById; output: Array<StoredCase<CaseBody>> };
  "datasets.create": { input: NewDataset; output: string };
  "datasets.delete": { input: ById; output: null };
  "datasets.edit": { input: CaseEdit; output: null };
  "datasets.export": { input: DatasetExport; output: number };
  "datasets.list": { input: null; output: Array<Dataset> };
  "desk.block": { input: SenderBlock; output: null };
  "desk.blocked": { input: null; output: Array<string> };
  "desk.change_rule": { input: Replacement<DeskRule>; output: null };
  "desk.change_view": { input: Replacement<SavedView>; output: null };
  "desk.letterheads": { input: null; output: Letterheads };
  "desk.lookup": { input: null; output: OrderLookup };
  "desk.lookup_choices": { input: null; output: LookupChoices };
  "desk.rules": { input: null; output: Array<DeskRule> };
  "desk.set_letterhead": { input: LetterheadChange; output: null };
  "desk.set_lookup": { input: Replacement<OrderLookup>; output: null };
  "desk.set_signature": { input: Signature; output: null };
  "desk.set_targets": { input: Replacement<ReplyTargets>; output: null };
  "desk.targets": { input: null; output: ReplyTargets };
  "desk.views": { input: null; output: Array<SavedView> };
  "door.accept": { input: Acceptance; output: null };
  "door.enter": { input: Credentials; output: null };
  "door.join": { input: TeamLink; output: string | null };
  "door.leave": { input: null; output: null };
  "door.link": { input: LinkToken; output: Link };
  "door.lock": { input: null; output: null };
  "door.move": { input: Move; output: null };
  "door.place": { input: null; output: Place };
  "door.single_sign_on": { input: SingleSignOnStart; output: string };
  "door.state": { input: null; output: SignInState };
  "door.switch_workspace": { input: ByName; output: null };
  "drafts.cancel": { input: ById; output: null };
  "drafts.change_saved_reply": { input: SavedReplyChange; output: null };
  "drafts.close_gaps": { input: ByIds; output: null };
  "drafts.enclose": { input: EnclosureChange; output: ReplyDraft };
  "drafts.fill": { input: DraftText; output: string };
  "drafts.gaps": { input: null; output: Array<KnowledgeGap> };
  "drafts.get": { input: ById; output: ReplyDraft };
  "drafts.save": { input: DraftText; output: null };
  "drafts.saved_replies": { input: null; output: Array<TitledText> };
  "drafts.set_saved_replies": { input: Array<TitledText>; output: null };
  "drafts.upload": { input: FilesToAttach; output: Array<ReplyFile> };
  "drafts.write": { input: ById; output: ReplyDraft };
  "evals.decide": { input: ProposalDecision; output: null };
  "evals.estimate": { input: EvalOnModels; output: EvalEstimate };
  "evals.get": { input: ById; output: EvalReport };
  "evals.impact": { input: null; output: Impact };
  "evals.label": { input: TrialLabel; output: null };
  "evals.list": { input: ById; output: Array<EvalSummary> };
  "evals.proposals": { input: ById; output: Array<Proposal> };
  "evals.propose": { input: ProposalRequest; output: Job };
  "evals.resume": { input: EvalResume; output: null };
  "evals.start": { input: EvalOnModels; output: string };
  "evals.verdict": { input: ById; output: EvalSummary | null };
  "experiment.get": { input: null; output: ExperimentReport | null };
  "experiment.past": { input: null; output: Array<PastExperiment> };
  "experiment.promote": { input: null; output: number };
  "experiment.report": { input: ById; output: ExperimentReport };
  "experiment.start": { input: NewExperiment; output: null };
  "experiment.stop": { input: null; output: null };
  "imports.preview": { input: ImportRequest; output: SourcePreview };
  "imports.run": { input: ImportRequest; output: Imported };
  "insights.articles": { input: ById; output: Array<TitledText> };
  "insights.order": { input: OrderNumber; output: Array<Array<[string, string]>> };
  "insights.photo": { input: ById; output: string };
  "insights.report": { input: ReportDays; output: DeskReport };
  "insights.similar": { input: ById; output: Array<SimilarTicket> };
  "insights.surges": { input: null; output: Array<Surge> };
  "insights.topics": { input: null; output: Topics };
  "jobs.cancel": { input: ById; output: null };
  "jobs.list": { input: null; output: Array<Job> };
  "knowledge.add": { input: KnowledgeFiles; output: ReadReport };
  "knowledge.delete": { input: ByIds; output: null };
  "knowledge.get": { input: ById; output: Article };
  "knowledge.list": { input: null; output: Array<Article> };
  "knowledge.save": { input: Article; output: string };
  "knowledge.search": { input: KnowledgeQuery; output: Array<KnowledgeHit> };
  "knowledge.search_at_once": { input: KnowledgeQuery; output: Array<KnowledgeHit> };
  "learning.adopt_categories": { input: Adoption; output: Adopted };
  "learning.download": { input: ModelSource; output: Job };
  "learning.learn": { input: HistoryFile; output: Learned };
  "learning.propose_categories": { input: CategorySearch; output: ProposedCategories };
  "learning.report": { input: null; output: LearningReport };
  "learning.review": { input: LabelReview; output: null };
  "learning.routing": { input: null; output: Routing };
  "learning.set_target": { input: PrecisionTarget; output: null };
  "learning.triage_waiting": { input: null; output: number };
  "learning.unlearn": { input: ByName; output: null };
  "members.add": { input: NewMember; output: string };
  "members.list": { input: null; output: Array<Member> };
  "members.set_password": { input: NewPassword; output: null };
  "members.set_role": { input: RoleChange; output: null };
  "members.switch_sign_in_off": { input: null; output: null };
  "notifications.list": { input: null; output: Array<Notification> };
  "notifications.mark_read": { input: ByIds; output: null };
  "outbox.compose": { input: MailText; output: QueuedMail };
  "outbox.decide": { input: OutboxDecision; output: null };
  "outbox.forward": { input: MailText; output: QueuedMail };
  "outbox.list": { input: null; output: Array<OutboxEntry> };
  "outbox.preview_many": { input: BulkText; output: Array<BulkReply> };
  "outbox.send": { input: FullReply; output: string };
  "outbox.send_many": { input: BulkSending; output: BulkSent };
  "outbox.withdraw": { input: ById; output: null };
  "outbox.withdraw_many": { input: ByIds; output: number };
  "overview.alerts": { input: null; output: Array<Alert> };
  "overview.get": { input: Period; output: Overview };
  "overview.set": { input: Monitoring; output: null };
  "overview.settings": { input: null; output: Monitoring };
  "presence.list": { input: null; output: Array<Colleague> };
  "presence.report": { input: Whereabouts; output: null };
  "providers.delete": { input: ById; output: null };
  "providers.get": { input: null; output: ProvidersView };
  "providers.has_key": { input: ById; output: boolean };
  "providers.make_default": { input: ById; output: null };
  "providers.models": { input: ProviderForm; output: Array<string> };
  "providers.save": { input: ProviderEdit; output: null };
  "providers.set_policy": { input: ModelPolicy; output: null };
  "providers.test": { input: ProviderForm; output: ModelAbilities };
  "providers.warm": { input: null; output: null };
  "rotas.list": { input: null; output: Array<Rota> };
  "rotas.set": { input: Rota; output: null };
  "runs.cancel": { input: ById; output: null };
  "runs.list": { input: RunFilter; output: Array<RunRow> };
  "runs.replay": { input: RunReplay; output: string };
  "runs.resume": { input: RunResume; output: RunReport };
  "runs.trace": { input: ById; output: Trace };
  "session.about": { input: null; output: About };
  "session.add_workspace": { input: ByName; output: null };
  "session.get": { input: null; output: SessionInfo };
  "session.rename_user": { input: ByName; output: null };
  "session.rename_workspace": { input: ByName; output: null };
  "session.set_language": { input: LanguageChoice; output: null };
  "session.set_time_zone": { input: ZoneChoice; output: null };
  "session.time_zone": { input: null; output: DayZone };
  "session.workspaces": { input: null; output: Array<string> };
  "sources.authorise": { input: ById; output: string };
  "sources.delete": { input: ById; output: null };
  "sources.list": { input: null; output: Array<Source<SourceConfig>> };
  "sources.save": { input: SourceEdit; output: string };
  "sources.sign_in": { input: ById; output: SignInPrompt };
  "sources.sync": { input: null; output: null };
  "sources.test": { input: SourceForm; output: number };
  "teams.apply_template": { input: TemplateChoice; output: DraftView };
  "teams.draft": { input: null; output: DraftView };
  "teams.export": { input: ByPath; output: Array<string> };
  "teams.import": { input: ByPath; output: DraftView };
  "teams.live": { input: null; output: LiveTeam };
  "teams.omissions": { input: null; output: Array<Remark> };
  "teams.publish": { input: Release; output: number };
  "teams.roll_back": { input: ByVersion; output: number };
  "teams.save": { input: DraftEdit; output: DraftView };
  "teams.try_ticket": { input: TicketTrialRequest; output: TicketTrial };
  "teams.version_text": { input: ByVersion; output: string };
  "teams.versions": { input: null; output: Array<TeamVersion> };
  "tickets.counts": { input: null; output: TicketCounts };
  "tickets.edit": { input: TicketEdit; output: string };
  "tickets.export": { input: ByPath; output: number };
  "tickets.get": { input: ById; output: TicketDetail };
  "tickets.list": { input: TicketQuery; output: Array<TicketRow> };
  "tickets.mark_read": { input: TicketsRead; output: null };
  "tickets.merge": { input: ByIds; output: string };
  "tickets.note": { input: TicketText; output: string };
  "tickets.preview_merge": { input: ByIds; output: MergePreview };
  "tickets.retry": { input: ByIds; output: null };
  "tickets.save_attachment": { input: AttachmentCopy; output: null };
  "tickets.split": { input: TicketSplit; output: string };
  "tickets.tags": { input: null; output: Array<string> };
  "tickets.undo": { input: ById; output: null };
  "tools.allow": { input: ToolSet; output: null };
  "tools.allowed_count": { input: null; output: number };
  "tools.consents": { input: ToolSet; output: Array<ConsentRequest> };
  "tools.delete_secret": { input: ByName; output: null };
  "tools.delete_table": { input: ByName; output: null };
  "tools.import_table": { input: TableImport; output: ReadReport };
  "tools.mcp_tools": { input: NamedTool; output: Array<McpToolInfo> };
  "tools.secrets": { input: null; output: Array<string> };
  "tools.set_secret": { input: NewToolSecret; output: null };
  "tools.table_rows": { input: ByName; output: Array<Array<string>> };
  "tools.tables": { input: null; output: Array<LookupTable> };
  "tools.trial": { input: ToolTrialRequest; output: ToolTrial };
  "tools.withdraw": { input: null; output: null };
  "upkeep.back_up": { input: ByPath; output: null };
  "upkeep.backups": { input: null; output: Array<string> };
  "upkeep.cancel_restore": { input: null; output: null };
  "upkeep.doctor": { input: null; output: Array<Diagnosis> };
  "upkeep.flows": { input: null; output: Array<DataFlow> };
  "upkeep.forget": { input: ForgetChoice; output: Forgotten };
  "upkeep.pending_restore": { input: null; output: PendingRestore | null };
  "upkeep.rehearse_retention": { input: Retention; output: Erased };
  "upkeep.restore": { input: ByPath; output: null };
  "upkeep.set": { input: Upkeep; output: null };
  "upkeep.settings": { input: null; output: Upkeep };
}

export type About = { version: string, 
/**
 * Empty on a server.
 */
data_folder: string, 
/**
 * The desk lies in PostgreSQL.
 */
shared_database: boolean, };

export type Acceptance = { token: Secret, 
/**
 * For an invitation.
 */
name: string, 
/**
 * A new one, or that of the account which has that name.
 */
password: Secret | null, };

export type AcceptedCategory = { name: string, definition: string | null, 
/**
 * As proposed.
 */
members: Array<string>, };

export type Activity = { tickets: number, cache_hits: number, 
/**
 * Of the tickets that a person looked at.
 */
corrections: Rate, 
/**
 * Of the runs that were not cancelled.
 */
success: Rate, mean_ms: number | null, median_ms: number | null, p95_ms: number | null, tool_calls: number, handoffs: number, guardrail_trips: number, usage: Usage, };

/**
 * A departure from the plain request, made because the server would not take it or did not follow it.
 */
export type Adjustment = "schema_in_prompt" | "json_mode" | "no_json_mode" | "completion_tokens" | "no_temperature" | "no_stream_usage" | "no_reasoning" | "always_stream" | "never_stream" | "auto_tool_choice" | "no_effort_with_tools" | "schema_last" | "empty_reasoning" | "stand_in_signature" | "unopened_thought" | "no_photos";

export type Adopted = { new_categories: Array<string>, examples: number, };

export type Adoption = { 
/**
 * Where the members are from.
 */
source: TicketSample, 
/**
 * Those of one name become one category. One with the name of a category of the team's adds to that.
 */
categories: Array<AcceptedCategory>, 
/**
 * Remove the categories that came with Baton, but for Other and those that a rule names.
 */
replace_starters: boolean, 
/**
 * Beside the open members, triage again all that waits in review.
 */
triage_review: boolean, };

/**
 * The state that a ticket is left in.
 */
export type AfterSending = "waiting" | "done" | "unchanged";

export type Agent = { name?: string | null, 
/**
 * Shown to agents that can hand off to this one.
 */
description?: string | null, instructions?: string, provider?: string | null, model?: string | null, fallback?: Array<ModelTarget>, settings?: ModelSettings, tools?: Array<string>, stop_on_tools?: Array<string>, handoffs?: Array<Handoff>, output_schema?: JsonValue | null, 
/**
 * Output fields whose value must occur in one of the run's tool results.
 */
evidence?: Array<string>, input_guardrails?: Array<string>, output_guardrails?: Array<string>, };

export type Alert = { "kind": "success", share: number, } | { "kind": "latency", mean_ms: number, } | { "kind": "unusual_run", run_id: string | null, agent: string, turns: number, tokens: number, } | { "kind": "budget", share: number, };

export type AlertChannel = { 
/**
 * Empty for a new one.
 */
id: string, name: string, service: AlertService, events: Array<AlertEvent>, 
/**
 * For mail: the mailbox that sends, and whom it tells.
 */
source_id: string | null, to: Array<string>, 
/**
 * For a bot: the part of its address that is no secret.
 */
host: string | null, };

export type AlertEvent = "overdue" | "surge" | "budget" | "source";

export type AlertService = "mail" | "slack" | "wecom" | "feishu" | "dingtalk";

export type Answering = { provider: string, model: string, };

export type Api = "chat" | "responses";

export type ApiError = { 
/**
 * The name of an [`ErrorKind`].
 */
kind: ErrorKind, 
/**
 * The fault in English, with the cause and the next step.
 */
message: string, 
/**
 * The values that the kind's headline or a program needs.
 */
fields: { [key in string]: JsonValue }, 
/**
 * What the window words in the reader's language.
 */
fault: Fault, };

export type Article = { 
/**
 * Empty for one that is not saved yet.
 */
id: string, path: string | null, title: string, category: string | null, 
/**
 * Never shown to an agent that writes to customers.
 */
internal: boolean, revision: number, updated_at: number, 
/**
 * Only its opening, in a list.
 */
text: string, };

/**
 * Why a ticket lies with the spam, out of the queues and out of learning.
 */
export type Aside = "automatic" | "flagged" | "bulk" | "blocked" | "rule" | "person";

export type Attachment = { id: string, name: string, size: number, 
/**
 * The mail that it came with. A ticket from a file has none.
 */
message_id: string | null, };

export type AttachmentCopy = { id: string, path: string, };

export type AuditAction = "signed_in" | "sign_in_failed" | "published" | "approved" | "rejected" | "trusted" | "tool_called" | "sent" | "exported" | "deleted" | "customer_forgotten" | "setting_changed" | "user_changed" | "backed_up" | "restore_planned" | "restore_cancelled" | "restored" | "created";

export type AuditEntry = { id: number, at: number, user_name: string, action: AuditAction, subject: string, 
/**
 * JSON text.
 */
details: string, };

export type AuditExport = { query: AuditQuery, path: string, };

export type AuditQuery = { search: string, action: AuditAction | null, limit: number, };

export type AutoRoute = { 
/**
 * The on-device classifier decides alone only where it has proved this precision.
 */
precision: number, };

export type BulkReply = { 
/**
 * The ticket's.
 */
id: string, number: number, to: string | null, text: string, 
/**
 * The ticket's last word. The reply is held if someone writes more.
 */
seen: string, 
/**
 * Why this one does not go.
 */
problem: Fault | null, };

export type BulkSending = { 
/**
 * As the preview gave them.
 */
replies: Array<BulkReply>, 
/**
 * Their ids.
 */
files: Array<string>, afterwards: AfterSending, };

export type BulkSent = { 
/**
 * By these they are taken back.
 */
entry_ids: Array<string>, left_out: Array<BulkReply>, };

export type BulkText = { ids: Array<string>, 
/**
 * It may hold placeholders.
 */
text: string, };

export type ById = { id: string, };

export type ByIds = { ids: Array<string>, };

export type ByName = { name: string, };

export type ByPath = { path: string, };

export type ByVersion = { number: number, };

/**
 * For how long what the models said about a text is reused for the same text.
 */
export type CachePolicy = { 
/**
 * Ask the models every time, and keep nothing.
 */
bypass: boolean, category_days: number, 
/**
 * For the summary, the fields and the route, which may rest on tools.
 */
details_hours: number, };

export type Call = { 
/**
 * A provider may leave it empty or repeat it; the engine makes it unique.
 */
id: string, name: string, 
/**
 * JSON text exactly as the model wrote it, so that no digit of a long number is lost.
 */
arguments: string, };

export type CaseBody = { text: string, checks: Array<Check>, 
/**
 * What a person said was wrong. The optimiser reads it.
 */
note: string, 
/**
 * What tools with effects answer.
 */
recordings: Array<ToolRecording>, 
/**
 * The turns before `text`.
 */
history?: Array<CaseTurn>, 
/**
 * The customer's address, for rules.
 */
sender?: string, 
/**
 * Of its ticket or chat.
 */
photos?: Array<Photo>, 
/**
 * What staff had decided of its ticket. When they decide otherwise, the case follows.
 */
taken?: TakenLabels, };

export type CaseEdit = { dataset_id: string, id: string, 
/**
 * Absent to remove the case.
 */
body: CaseBody | null, };

export type CaseIntake = { dataset_id: string, source: CaseSource, 
/**
 * Replace phones, mail addresses and card and ID numbers.
 */
mask: boolean, };

export type CaseOutcome = { case: StoredCase<CaseBody>, expected: string | null, sides: Array<SideOutcome>, };

export type CaseSource = { "from": "tickets", accepted: boolean, days: number | null, } | { "from": "thumbs_down" } | { "from": "run", id: string, } | { "from": "file", path: string, } | { "from": "written", body: CaseBody, };

export type CaseTurn = { role: Speaker, content: string, };

export type CasesAdded = { added: number, 
/**
 * Cases of the same text that were there, and have gained or changed a check.
 */
updated: number, duplicates: number, 
/**
 * The texts that came twice with checks that contradict each other. The first's were kept.
 */
contradicted: Array<string>, notices: Array<FileNotice>, };

export type Category = { name?: string | null, definition?: string | null, queue?: string | null, priority?: Priority | null, fields?: Array<string>, examples?: Array<string>, 
/**
 * Its tickets always go to a person.
 */
review?: boolean, 
/**
 * `false` skips the extract call for its tickets.
 */
extract?: boolean | null, };

export type CategoryChange = { id: string, compared: number, fixed: number, broken: number, };

export type CategoryReport = { id: string, precision: Rate, recall: Rate, routed: number, };

export type CategoryScore = { id: string, precision: Rate, recall: Rate, f1: number, };

export type CategorySearch = { source: TicketSample, 
/**
 * How many to propose. By default that grows with the tickets.
 */
count: number | null, 
/**
 * Name them by their words, even if there is a provider.
 */
offline: boolean, };

export type ChannelForm = { channel: AlertChannel, 
/**
 * As it was seen, unless it is new.
 */
before?: AlertChannel, 
/**
 * A bot's address. Absent to keep the saved one, with its signing secret.
 */
url?: string, signing_secret?: string, 
/**
 * Keep them in memory, where there is no keyring.
 */
hold: boolean, };

export type ChannelState = { channel: AlertChannel, sent_at: number | null, 
/**
 * Why the last alert did not arrive. It is tried again.
 */
fault: Fault | null, };

export type Chat = { id: string, title: string, 
/**
 * It talks to the studio's draft.
 */
draft: boolean, 
/**
 * One of its runs waits for an approval.
 */
waiting: boolean, updated_at: number, };

export type ChatExchange = { id: string, text: string, photos: Array<Photo>, 
/**
 * The model that answered last was not shown them.
 */
photos_unseen: boolean, created_at: number, 
/**
 * Absent until its turn has come.
 */
run_id: string | null, version: number | null, status: RunStatus, 
/**
 * The name of the agent in charge.
 */
agent: string, 
/**
 * How many replies the lines hold. Streamed text of an earlier turn is among them.
 */
replies: number, lines: Array<ChatLine>, pending: Array<PendingApproval>, failure: RunFailure | null, usage: Usage, feedback: ChatFeedback, };

export type ChatExport = { id: string, 
/**
 * JSON if it ends in `.json`, otherwise Markdown.
 */
path: string, };

export type ChatFeedback = { rating: ChatRating | null, note: string, 
/**
 * The workspace may read its trace and make a test case of it.
 */
shared: boolean, };

export type ChatLine = { "type": "text", agent: string, text: string, 
/**
 * JSON that follows an output schema, not Markdown.
 */
structured: boolean, } | { "type": "tool", call_id: string, name: string, arguments: string, status: ToolStatus | null, output: string | null, } | { "type": "handoff", to: string, } | { "type": "masked", guardrail: string, } | { "type": "prompt_cut", tokens: number, } | { "type": "earlier", name: string, arguments: string, 
/**
 * Absent if it is not known how it ended.
 */
output: string | null, } | { "type": "cut_off" } | { "type": "empty" } | { "type": "retrying", message: string, fault: Fault, };

export type ChatRating = "up" | "down";

export type ChatSearch = { search: string, };

export type ChatTitle = { id: string, title: string, };

export type ChatView = { chat: Chat, exchanges: Array<ChatExchange>, };

export type Check = { kind: CheckKind, 
/**
 * The field, or the agent that judges in place of Baton's own.
 */
name: string, value: string, };

export type CheckKind = "category" | "queue" | "priority" | "field" | "equals" | "contains" | "not_contains" | "pattern" | "schema" | "tool_called" | "tool_not_called" | "last_agent" | "guardrail" | "max_turns" | "max_cost" | "judge";

export type CheckResult = { check: Check, passed: boolean, 
/**
 * What there was instead.
 */
found: string, 
/**
 * `found` as a code with values, where it is Baton's own words.
 */
fault?: Fault, };

export type Colleague = { user_id: string, name: string, ticket_id: string | null, typing: boolean, };

/**
 * Columns by their names in [`SourcePreview::headers`](crate::SourcePreview). It needs `body` or `subject`.
 */
export type ColumnMapping = { id: string | null, subject: string | null, body: string | null, sender_name: string | null, sender_address: string | null, created_at: string | null, category: string | null, 
/**
 * The table has no header: the row that was taken for one is a ticket too.
 */
header_is_data: boolean, };

/**
 * What a person is asked to allow.
 */
export type ConsentRequest = { tool: string, 
/**
 * The program and its arguments. Empty for a tool that calls an address.
 */
command: Array<string>, 
/**
 * A variable can change what a program runs, so these are part of the question.
 */
env: { [key in string]: string }, url: string | null, secrets: Array<string>, fingerprint: string, };

/**
 * How often staff had `to` where each side had `from`.
 */
export type Correction = { part: PlacedPart, from: string | null, to: string, candidate: number, live: number, };

export type Counted = { count: number, 
/**
 * The search that lists them.
 */
query: string, };

export type Credentials = { user: string | null, workspace: string | null, password: Secret | null, };

export type DataFlow = { 
/**
 * What is sent: a stable code, by which the window words it.
 */
data: string, host: string, local: boolean, };

export type Dataset = { id: string, name: string, target: EvalTarget, cases: number, };

export type DatasetExport = { id: string, path: string, };

export type DateOrder = "day_first" | "month_first" | "year_first";

export type DayZone = { 
/**
 * Absent while the workspace follows the computer's.
 */
chosen: string | null, of_computer: string | null, };

export type DecidedBy = "model" | "on_device" | "cache" | "person";

/**
 * What rules do to a ticket, beside routing it.
 */
export type Deeds = { assignee_id: string | null, tags: Array<string>, close: boolean, aside: Aside | null, 
/**
 * A rule has made it High, which outweighs the mail server's verdict.
 */
raise: boolean, };

export type DeskFigures = { 
/**
 * The tickets that customers began in the period. The next four are about these.
 */
came_in: Counted, replied: Counted, 
/**
 * The median, on the clock.
 */
first_reply_ms: number | null, met: Counted, 
/**
 * With those that are late and still have no reply.
 */
missed: Counted, 
/**
 * The tickets that were marked done in the period and still are, whenever they came.
 */
solved: Counted, 
/**
 * The median, without those that a rule closed.
 */
resolution_ms: number | null, };

export type DeskReport = { first: string, last: string, today: string, total: DeskFigures, 
/**
 * By user id, which is empty for nobody. What came in counts for its assignee, and the rest for whoever did it.
 */
people: { [key in string]: DeskFigures }, 
/**
 * By id, which is empty for none.
 */
categories: { [key in string]: DeskFigures }, 
/**
 * From midnight on.
 */
hours: Array<DeskFigures>, };

export type DeskRule = { name: string, when: RuleCondition, queue: string | null, priority: Priority | null, assignee_id: string | null, tags: Array<string>, close: boolean, spam: boolean, };

export type Diagnosis = { 
/**
 * A stable code, by which the window names it.
 */
check: string, health: Health, detail: string, 
/**
 * `detail` as a code with values, where something is wrong.
 */
fault: Fault | null, 
/**
 * `detail` as a code with values, where all is well and it is more than a name or a path.
 */
remark: Remark | null, };

export type DoubtfulLabel = { id: string, imported: boolean, text: string, label: string, suggested: string, };

export type DraftContent = { "yaml": string } | { "team": Team };

export type DraftEdit = { content: DraftContent, 
/**
 * The one that was edited.
 */
revision: number, };

export type DraftText = { 
/**
 * The ticket's.
 */
id: string, text: string, 
/**
 * The stored text that this began as. If another stands there now, this one is stale.
 */
based_on?: string, 
/**
 * Whom it is for, where several customers have written on the ticket.
 */
to?: string, };

export type DraftView = { yaml: string, revision: number, team_id: string, 
/**
 * Absent while the text is not a team's shape at all.
 */
team: Team | null, 
/**
 * These stop it from running.
 */
problems: Array<TeamProblem>, warnings: Array<TeamProblem>, 
/**
 * What Baton adds to the triage agents.
 */
steps: Array<TriageStep>, live_version: number | null, live_yaml: string, };

/**
 * What is absent stays as it is.
 */
export type EnclosureChange = { 
/**
 * The ticket's.
 */
id: string, 
/**
 * The customer whom the draft is for. Choosing another removes its copies.
 */
to?: string, cc?: Array<string>, 
/**
 * The ids of files.
 */
attach?: Array<string>, detach?: Array<string>, };

export type Erased = { tickets: number, chats: number, traces: number, examples: number, cases: number, table_rows: number, };

/**
 * Its names in JSON are released, so a variant is never renamed.
 */
export type ErrorKind = "agent_gone" | "already_decided" | "already_sent" | "busy" | "cancelled" | "chat_unfinished" | "consent_needed" | "damaged" | "database" | "database_unavailable" | "disk" | "disk_full" | "download" | "draft_failed" | "draft_waits" | "file" | "forbidden" | "internal" | "internal_source" | "invalid_address" | "invalid_input" | "invalid_team" | "key_missing" | "last_admin" | "link_used" | "mcp_server" | "model_damaged" | "name_held_elsewhere" | "newer_database" | "no_drafter" | "no_entry" | "no_keyring" | "no_route" | "no_triage" | "not_a_backup" | "not_found" | "not_mail" | "not_resumable" | "otlp" | "provider" | "read_only" | "repeated_reply" | "same_mailbox" | "secret_missing" | "secret_name" | "short_password" | "signed_out" | "single_sign_on" | "small_budget" | "source" | "stale" | "taken" | "too_few_cases" | "too_large" | "too_many" | "tool_roles" | "unchanged" | "unknown_call" | "unknown_categories" | "unreachable" | "wait" | "wrong_password";

export type EvalComparison = { fixed: number, broken: number, 
/**
 * The cases that both sides answered. All else here is of those.
 */
compared: number, 
/**
 * The others: a provider failed, or the eval stopped before them.
 */
not_compared: number, 
/**
 * Those of them that the candidate did not answer and the other side did not fail.
 */
may_have_broken: number, p: number, verdict: EvalVerdict, 
/**
 * If inconclusive: how many more cases would show a difference of this size.
 */
more_cases: number | null, 
/**
 * The candidate's cost a case less the other's, with its interval.
 */
extra_cost: [number, number, number] | null, 
/**
 * Each expected category in which a case was fixed or broken, the most broken first.
 */
by_category: Array<CategoryChange>, 
/**
 * Where cases keep their category and change a part that they do not check.
 */
unchecked: Array<UncheckedMove>, };

export type EvalEstimate = { cases: number, 
/**
 * One for each step and judge of each case, side and repeat. Tools add to them, and shared answers save some.
 */
requests: number, tokens: number, 
/**
 * Unknown where a model has no price.
 */
cost: number | null, };

export type EvalOnModels = { 
/**
 * For each side, the provider and model that its agents use in place of their own.
 */
models?: Array<ModelTarget | null>, dataset_id: string, 
/**
 * The candidate, and for a comparison what it is held against: up to four in all.
 */
sides: Array<SideChoice>, 
/**
 * All cases when absent.
 */
split: Split | null, repeats: number, max_cost: number | null, concurrency: number | null, };

export type EvalPlan = { sides: Array<EvalSide>, split: Split | null, repeats: number, max_cost: number | null, concurrency: number, };

export type EvalReport = { outcomes: Array<CaseOutcome>, 
/**
 * Each model whose provider now answers with another snapshot: its name, the old snapshot and the new.
 */
new_snapshots: Array<[string, string, string]>, 
/**
 * How often the judges said what staff said, with Cohen's kappa.
 */
judge_agreement: [Rate, number | null] | null, id: string, dataset_id: string, created_at: number, plan: EvalPlan, cases: number, 
/**
 * Trials without a result.
 */
left: number, sides: Array<SideFigures>, 
/**
 * Of the first side with the second, where there are just two.
 */
comparison: EvalComparison | null, 
/**
 * Of each later side with the first.
 */
against_first: Array<EvalComparison>, 
/**
 * The agents that differ between the first two sides' teams, and that no case came to.
 */
untested: Array<string>, };

export type EvalResume = { id: string, 
/**
 * Also try again the trials that ended in a provider's error.
 */
errors: boolean, 
/**
 * In place of the cap that it stopped at.
 */
max_cost: number | null, };

export type EvalSide = { team_id: string, version: number | null, options: ModelOptions, 
/**
 * In place of its agents' own.
 */
model: ModelTarget | null, };

export type EvalSummary = { id: string, dataset_id: string, created_at: number, plan: EvalPlan, cases: number, 
/**
 * Trials without a result.
 */
left: number, sides: Array<SideFigures>, 
/**
 * Of the first side with the second, where there are just two.
 */
comparison: EvalComparison | null, 
/**
 * Of each later side with the first.
 */
against_first: Array<EvalComparison>, 
/**
 * The agents that differ between the first two sides' teams, and that no case came to.
 */
untested: Array<string>, };

/**
 * What a dataset's texts are given to.
 */
export type EvalTarget = { "kind": "triage" } | { "kind": "team" } | { "kind": "agent", id: string, };

export type EvalVerdict = "better" | "worse" | "inconclusive";

export type ExchangeFeedback = { 
/**
 * The exchange's.
 */
id: string, feedback: ChatFeedback, };

export type Experiment = { id: string, team_id: string, 
/**
 * The live version's text when it began. Publishing another ends it.
 */
against: string, shadow: boolean, share: number, started_at: number, };

export type ExperimentReport = { experiment: Experiment, ended_at: number | null, 
/**
 * The team files of the live version and the candidate, as they were when it began.
 */
files: [string, string], 
/**
 * The tickets that each triaged, and of those that a person decided on, how many have another category, queue or
 * priority.
 */
candidate: [number, Rate], live: [number, Rate], verdict: EvalVerdict, 
/**
 * Tickets that count on neither side, because a provider failed or a step waits for approval.
 */
failed: number, 
/**
 * The most frequent first.
 */
corrections: Array<Correction>, 
/**
 * The rest is of a shadow, whose sides have the same tickets.
 */
comparison: EvalComparison | null, changed: number, 
/**
 * The newest of those.
 */
changes: Array<PlacementChange>, };

/**
 * The English of the system or of a library, and its meaning for the window's other languages.
 */
export type Explained = { words: string, meaning: Fault, };

export type FailureKind = "max_turns" | "input_guardrail" | "output_guardrail" | "invalid_output" | "model_behavior" | "refusal" | "provider" | "timeout" | "budget" | "cancelled";

/**
 * What went wrong, as a code with values. The window words it in the reader's language.
 */
export type Fault = { "code": "verbatim", text: string, } | { "code": "explained", said: Explained, } | { "code": "about", subject: string, cause: Fault, } | { "code": "because", what: Fault, cause: Fault, } | { "code": "advised", what: Fault, advice: Fault, } | { "code": "also", first: Fault, second: Fault, } | { "code": "several", faults: FaultLines, } | { "code": "at_line", line: number, cause: Fault, } | { "code": "at_column", line: number, column: number, cause: Fault, } | { "code": "at_row", row: number, cause: Fault, } | { "code": "file", report: FileReport, } | { "code": "cancelled" } | { "code": "no_such_file" } | { "code": "no_permission" } | { "code": "not_a_folder" } | { "code": "is_a_folder" } | { "code": "connection_refused" } | { "code": "network_unreachable" } | { "code": "unknown_host" } | { "code": "not_found", what: Term, } | { "code": "stale", what: Term, } | { "code": "taken", what: Term, } | { "code": "busy", what: Term, } | { "code": "disk_full" } | { "code": "disk_failed", cause: string, } | { "code": "read_only", cause: string, } | { "code": "database_damaged", cause: string, } | { "code": "newer_database", found: number, known: number, } | { "code": "database_failed", cause: string, } | { "code": "writer_stopped" } | { "code": "write_panicked" } | { "code": "write_rolled_back" } | { "code": "not_a_backup", cause: string, } | { "code": "not_a_database_url" } | { "code": "unknown_ssl_mode", mode: string, } | { "code": "no_database_at", address: string, cause: Fault, } | { "code": "database_silent" } | { "code": "database_lost" } | { "code": "old_postgres", version: string, oldest: number, } | { "code": "database_encoding", encoding: string, } | { "code": "database_standby" } | { "code": "no_schema" } | { "code": "no_tables_made", cause: string, } | { "code": "target_not_empty" } | { "code": "at_in_database_url" } | { "code": "key_opens_nothing", cause: Fault, } | { "code": "no_desk_to_move", folder: string, } | { "code": "restore_pending" } | { "code": "counts_differ", table: string, read: number, written: number, } | { "code": "restore_by_command" } | { "code": "no_fsync" } | { "code": "no_hold_when_shared" } | { "code": "allowed_lacks", flags: string, } | { "code": "process_gone" } | { "code": "sign_in_needed" } | { "code": "signed_out" } | { "code": "wrong_password" } | { "code": "wrong_passwords", seconds: number, } | { "code": "last_admin" } | { "code": "not_admin_everywhere" } | { "code": "name_held_elsewhere" } | { "code": "role_needed", role: Term, } | { "code": "name_length", most: number, } | { "code": "short_password", least: number, } | { "code": "unknown_call", name: string, } | { "code": "no_keyring", cause: string, } | { "code": "invalid_team", problems: FaultLines, } | { "code": "yaml_syntax" } | { "code": "not_among", name: string, known: string, } | { "code": "team_version", known: number, found: number, } | { "code": "unknown_id", what: Term, id: string, } | { "code": "unknown_field", field: string, } | { "code": "listed_twice", id: string, } | { "code": "not_its_tool", tool: string, } | { "code": "missing_key", key: string, } | { "code": "foreign_key", key: string, } | { "code": "bad_id" } | { "code": "bad_url" } | { "code": "bad_pattern", cause: string, } | { "code": "bad_schema", cause: Fault, } | { "code": "schema_type" } | { "code": "bad_template", at: string, cause: Fault, } | { "code": "template_syntax" } | { "code": "unknown_fact" } | { "code": "out_of_range", range: Term, } | { "code": "field_never_filled", field: string, } | { "code": "no_comparison", pattern: string, } | { "code": "replaced_key", key: string, } | { "code": "unreachable" } | { "code": "idle_input_guardrail" } | { "code": "long_instructions" } | { "code": "vague_description" } | { "code": "many_parameters" } | { "code": "unused_guardrail" } | { "code": "already_live" } | { "code": "no_entry_for_chat" } | { "code": "no_entry_for_program" } | { "code": "no_triage" } | { "code": "no_such_agent", agent: string, } | { "code": "agent_without_model" } | { "code": "no_events" } | { "code": "run_cancelled" } | { "code": "max_turns", most: number, } | { "code": "agents_too_deep", most: number, } | { "code": "model_refused", refusal: Fault, } | { "code": "content_filtered" } | { "code": "tokens_used_up" } | { "code": "no_forced_call" } | { "code": "invalid_answer", cause: Fault, } | { "code": "endless" } | { "code": "cut_by_token_limit", cause: Fault, } | { "code": "invalid_json", cause: string, } | { "code": "no_json_object" } | { "code": "no_evidence", field: string, value: string, } | { "code": "ended_on_tool_result" } | { "code": "not_resumable" } | { "code": "nothing_to_decide" } | { "code": "call_not_waiting", ids: string, } | { "code": "agent_gone", agent: string, } | { "code": "input_blocked", why: Fault, } | { "code": "output_blocked", why: Fault, } | { "code": "blocked_by", guardrail: string, reason: Fault, } | { "code": "personal_data_in_number" } | { "code": "denied_pattern" } | { "code": "personal_data", kind: Term, } | { "code": "too_short", length: number, least: number, } | { "code": "too_long", length: number, most: number, } | { "code": "no_verdict", cause: Fault, } | { "code": "judge_needs_approval" } | { "code": "certificate", host: Term, cause: Term, } | { "code": "host_timeout", host: Term, } | { "code": "cannot_connect", host: Term, cause: Term, } | { "code": "bad_request", cause: Term, } | { "code": "connection_failed", host: Term, cause: Term, } | { "code": "header_name", name: string, } | { "code": "header_value", name: string, } | { "code": "provider_answered", provider: string, status: number, said: Fault, } | { "code": "provider_failed", provider: string, said: Fault, } | { "code": "provider_unreached", provider: string, cause: Fault, } | { "code": "no_message" } | { "code": "answer_ended", reason: string, } | { "code": "response_status", status: string, } | { "code": "add_credit" } | { "code": "no_key_sent" } | { "code": "check_key" } | { "code": "check_model" } | { "code": "not_a_model_api", provider: string, said: Fault, } | { "code": "answer_broke_off", provider: string, } | { "code": "broken_stream", provider: string, cause: string, } | { "code": "answer_too_large", provider: string, mebibytes: number, } | { "code": "request_ended" } | { "code": "silence", provider: string, seconds: number, } | { "code": "no_output", provider: string, seconds: number, } | { "code": "answer_unfinished", provider: string, seconds: number, } | { "code": "model_rests", seconds: number, cause: Fault, } | { "code": "team_not_taken", agents: string, cause: Fault, } | { "code": "unknown_provider", name: string, } | { "code": "no_provider" } | { "code": "no_model" } | { "code": "budget_used_up" } | { "code": "key_missing", provider: string, } | { "code": "headers_missing", provider: string, } | { "code": "header_empty", name: string, } | { "code": "provider_address" } | { "code": "secret_in_address" } | { "code": "timeout_range" } | { "code": "concurrency_range" } | { "code": "choose_model" } | { "code": "negative_price" } | { "code": "currency" } | { "code": "consent_needed", tools: FaultLines, } | { "code": "tool_calls", tool: string, url: string, } | { "code": "tool_starts", tool: string, command: string, } | { "code": "tool_starts_with", tool: string, command: string, variables: string, } | { "code": "using_secrets", what: Fault, secrets: string, } | { "code": "tool_roles", tool: string, } | { "code": "tool_timeout", seconds: number, } | { "code": "secret_missing", name: string, variable: string, } | { "code": "secret_unset", name: string, } | { "code": "secret_name" } | { "code": "secret_empty" } | { "code": "no_fixed_host" } | { "code": "empty_path_part", name: string, } | { "code": "invalid_address", cause: string, } | { "code": "program_not_found", program: string, } | { "code": "program_not_started", program: string, cause: string, } | { "code": "not_an_mcp_server", program: string, said: string, } | { "code": "mcp_unreached", cause: string, } | { "code": "chat_title" } | { "code": "chat_unfinished" } | { "code": "message_empty" } | { "code": "photos_not_allowed" } | { "code": "too_many_photos", most: number, } | { "code": "not_a_photo" } | { "code": "message_length", most: number, } | { "code": "note_empty" } | { "code": "typed_length", length: number, most: number, } | { "code": "not_one_mailbox" } | { "code": "article_incomplete" } | { "code": "saved_reply_incomplete" } | { "code": "no_drafter" } | { "code": "draft_waits" } | { "code": "invented_source", title: string, } | { "code": "same_mailbox", name: string, } | { "code": "mailbox_incomplete" } | { "code": "no_such_folder" } | { "code": "source_secret_missing" } | { "code": "secret_for_new_server" } | { "code": "secret_for_saved_source" } | { "code": "replies_waiting" } | { "code": "zendesk_address" } | { "code": "zendesk_token" } | { "code": "zendesk_unauthorised", status: string, } | { "code": "zendesk_answered", status: string, said: string, } | { "code": "not_zendesk", key: string, cause: string, } | { "code": "deleted_in_zendesk" } | { "code": "mail_server_incomplete" } | { "code": "unencrypted", host: string, } | { "code": "not_a_host_name", host: string, } | { "code": "not_a_mail_address", address: string, } | { "code": "server_said", what: Fault, said: string, } | { "code": "server_unreached", host: string, port: number, } | { "code": "server_silent", host: string, port: number, } | { "code": "server_timeout" } | { "code": "server_closed" } | { "code": "tls_failed", host: string, } | { "code": "starttls_refused" } | { "code": "no_greeting" } | { "code": "not_imap" } | { "code": "login_failed" } | { "code": "login_refused" } | { "code": "login_postponed" } | { "code": "token_refused" } | { "code": "mailbox_closed" } | { "code": "sending_off" } | { "code": "no_passwords" } | { "code": "no_tokens" } | { "code": "folder_unopened", name: string, } | { "code": "folders_unlisted" } | { "code": "search_failed" } | { "code": "fetch_failed" } | { "code": "mails_left_out" } | { "code": "mails_withheld", mails: number, cause: Fault, } | { "code": "waiting_failed", cause: string, } | { "code": "no_sent_folder" } | { "code": "subscribing_failed" } | { "code": "copy_refused" } | { "code": "reply_empty" } | { "code": "no_route" } | { "code": "repeated_reply" } | { "code": "internal_source", titles: string, } | { "code": "already_sent" } | { "code": "reply_put_off" } | { "code": "reply_refused" } | { "code": "broke_while_sending", cause: string, } | { "code": "stopped_while_sending" } | { "code": "restored_while_waiting" } | { "code": "no_smtp_server" } | { "code": "folder_cannot_send" } | { "code": "no_client_id" } | { "code": "oauth_address" } | { "code": "no_token_address" } | { "code": "no_authorisation_address" } | { "code": "no_device_address" } | { "code": "gmail_needs_browser" } | { "code": "no_tenant" } | { "code": "bad_tenant" } | { "code": "no_person_signs_in" } | { "code": "not_signed_in" } | { "code": "sign_in_ended", cause: Fault, } | { "code": "sign_in_timeout" } | { "code": "sign_in_port", port: number, cause: string, } | { "code": "access_denied", said: string, } | { "code": "app_refused", said: string, } | { "code": "sign_in_refused", said: string, } | { "code": "no_token_given", status: string, } | { "code": "not_oauth" } | { "code": "no_refresh_token" } | { "code": "not_downloaded", file: string, cause: Fault, } | { "code": "wrong_checksum" } | { "code": "mirror_address" } | { "code": "not_the_model_file", model: string, revision: string, } | { "code": "model_damaged", path: string, cause: string, } | { "code": "no_labels" } | { "code": "unknown_labels", labels: string, } | { "code": "too_few_to_group", found: number, least: number, } | { "code": "group_count", most: number, } | { "code": "category_name", most: number, } | { "code": "changed_since_grouped" } | { "code": "too_many_labels", labels: number, most: number, } | { "code": "precision_range" } | { "code": "learning_cancelled" } | { "code": "classifier_stopped" } | { "code": "no_assessment" } | { "code": "case_incomplete" } | { "code": "check_without_field" } | { "code": "check_without_value" } | { "code": "not_a_pattern", value: string, } | { "code": "not_a_number", value: string, } | { "code": "not_a_category", value: string, } | { "code": "unusable_schema", cause: Fault, } | { "code": "not_a_queue", value: string, } | { "code": "not_a_priority", value: string, } | { "code": "nothing_to_draft_from" } | { "code": "only_given_category" } | { "code": "bad_history" } | { "code": "agents_cannot_run" } | { "code": "unknown_split" } | { "code": "eval_incomplete" } | { "code": "cap_without_price" } | { "code": "cost_unknown" } | { "code": "no_agent_for_cases" } | { "code": "judge_failed", cause: Fault, } | { "code": "splits_incomplete" } | { "code": "small_budget", least: number, } | { "code": "proposal_budget_used_up" } | { "code": "nothing_to_try" } | { "code": "share_range" } | { "code": "alert_ranges" } | { "code": "otlp_address" } | { "code": "period_range" } | { "code": "not_a_customer" } | { "code": "backup_over_database" } | { "code": "backup_unwritable" } | { "code": "database_open" } | { "code": "on_device_only" } | { "code": "model_not_downloaded" } | { "code": "no_backup_yet" } | { "code": "outbox_stuck", entries: number, } | { "code": "not_listed", host: string, } | { "code": "redirect_not_listed", host: string, } | { "code": "program_not_listed", program: string, } | { "code": "variable_not_allowed", name: string, } | { "code": "host_spelling", text: string, } | { "code": "operator_only" } | { "code": "not_served" } | { "code": "needs_server" } | { "code": "join_by_invitation" } | { "code": "sign_in_stays_on" } | { "code": "needs_session" } | { "code": "intake_only" } | { "code": "path_on_server" } | { "code": "nothing_to_upload" } | { "code": "file_name" } | { "code": "too_large", bytes: number, } | { "code": "uploads_full", mebibytes: number, files: number, } | { "code": "too_many_sockets" } | { "code": "too_many_commands" } | { "code": "request_broke" } | { "code": "body_not_json", cause: string, } | { "code": "foreign_origin" } | { "code": "no_such_route" } | { "code": "no_screens" } | { "code": "no_master_key" } | { "code": "bad_master_key" } | { "code": "other_master_key" } | { "code": "no_password_yet" } | { "code": "served_already" } | { "code": "plain_http" } | { "code": "server_address" } | { "code": "needs_public_url" } | { "code": "not_baton", host: string, status: number, } | { "code": "no_token" } | { "code": "token_refused_by_server" } | { "code": "command_cut_off" } | { "code": "token_of_another" } | { "code": "link_used" } | { "code": "name_is_taken" } | { "code": "already_member" } | { "code": "no_single_sign_on" } | { "code": "single_sign_on_failed", cause: Fault, } | { "code": "see_server_log" } | { "code": "single_sign_on_lapsed" } | { "code": "unknown_identity" } | { "code": "identity_taken" } | { "code": "unknown_zone", name: string, } | { "code": "written_since" } | { "code": "ticket_empty" } | { "code": "rota_range", most: number, } | { "code": "webhook_address" } | { "code": "webhook_secret" } | { "code": "webhook_answered", status: string, } | { "code": "rule_incomplete" } | { "code": "not_a_sender", sender: string, } | { "code": "tag_name", most: number, } | { "code": "target_range", hours: number, } | { "code": "business_hours" } | { "code": "not_a_date", text: string, } | { "code": "period_backwards" } | { "code": "view_incomplete" } | { "code": "filter_value", filter: string, choices: string, } | { "code": "no_order_column", table: string, column: string, } | { "code": "not_a_lookup_tool", tool: string, } | { "code": "placeholder_left", placeholder: string, } | { "code": "too_many_copies", most: number, } | { "code": "files_too_large", megabytes: number, } | { "code": "not_a_file_to_attach" } | { "code": "mail_incomplete" } | { "code": "no_mail_route" } | { "code": "reply_to_spam" } | { "code": "same_customer" } | { "code": "too_many_replies", most: number, } | { "code": "nothing_to_enclose" } | { "code": "draft_cancelled" } | { "code": "alert_incomplete" } | { "code": "no_bot_address" } | { "code": "no_password_on_stdin" } | { "code": "stopped" } | { "code": "no_imap_host" } | { "code": "cannot_listen", address: string, cause: string, } | { "code": "stdin_unreadable", cause: string, } | { "code": "no_secret_on_stdin", what: Term, } | { "code": "sign_in_not_kept" } | { "code": "secret_is_client_secret" } | { "code": "sign_in_cancelled" };

/**
 * Several faults, one a line.
 */
export type FaultLines = Array<Fault>;

export type FieldDefinition = { type?: FieldType, description?: string | null, 
/**
 * The only values that it may have.
 */
enum?: Array<string>, };

export type FieldType = "string" | "number" | "integer" | "boolean";

/**
 * A problem and its place. It is the error of a refused file, and an entry in the report of one that was read.
 */
export type FileNotice = { 
/**
 * The file's name, or its path within an imported folder. Empty for pasted text.
 */
file: string, sheet: string | null, 
/**
 * From 1: the row as a spreadsheet shows it, the line or item of JSON, or the message of a mailbox.
 */
row: number | null, problem: FileProblem, };

export type FileProblem = { "kind": "not_found" } | { "kind": "unreadable", detail: string, } | { "kind": "unwritable", detail: string, } | { "kind": "unsupported", supported: string, } | { "kind": "not_text" } | { "kind": "old_or_locked" } | { "kind": "locked_pdf" } | { "kind": "damaged", detail: string, } | { "kind": "empty" } | { "kind": "scan" } | { "kind": "too_large", limit_mb: number, } | { "kind": "unpacks_too_large", limit_mb: number, } | { "kind": "text_too_long", limit_mb: number, } | { "kind": "too_many_columns", limit: number, } | { "kind": "too_deep", limit: number, } | { "kind": "invalid_json", line: number, column: number, detail: string, } | { "kind": "not_an_object" } | { "kind": "not_mail" } | { "kind": "no_text_column", headers: Array<string>, } | { "kind": "no_answer_column", headers: Array<string>, } | { "kind": "missing_column", column: string, } | { "kind": "unclosed_quote" } | { "kind": "extra_cells", expected: number, } | { "kind": "no_text" } | { "kind": "no_answer" } | { "kind": "subjects_only" } | { "kind": "rounded_numbers", column: string, } | { "kind": "ambiguous_date", value: string, } | { "kind": "unreadable_date", value: string, } | { "kind": "garbled_text" } | { "kind": "footer_skipped", text: string, } | { "kind": "sheet_skipped" } | { "kind": "deleted_skipped", count: number, } | { "kind": "outgoing_skipped", count: number, } | { "kind": "attachment_unread", name: string, } | { "kind": "kept_internal", count: number, mark: string, } | { "kind": "unused_columns", headers: Array<string>, } | { "kind": "no_check_column", headers: Array<string>, } | { "kind": "too_long_for_excel", limit: number, };

/**
 * A `FileNotice` or `FileProblem` with its English. Those belong to the formats crate, which the engine does not use.
 */
export type FileReport = { message: string, notice: FileNotice | FileProblem, };

export type FilesToAttach = { paths: Array<string>, };

export type FilteredHandoff = { to: string, history?: HistoryFilter, 
/**
 * What the target is told when `history` is `none`.
 */
message?: string | null, 
/**
 * The JSON Schema of what the model writes for the target. It crosses whatever `history` is.
 */
input?: JsonValue | null, };

/**
 * What triage noticed beside its answer.
 */
export type Findings = { cause: ReviewCause | null, failure: RunFailure | null, 
/**
 * The reason as a code with values, unless a model wrote it.
 */
reason: Remark | null, 
/**
 * The words of the text that spoke most for the category.
 */
evidence: Array<string>, 
/**
 * The on-device classifier's category, where a model chose another.
 */
second_opinion: string | null, 
/**
 * The routing rules that applied, by name or number.
 */
rules?: Array<string>, deeds?: Deeds, 
/**
 * The summary that triage gave, while that of a follow-up stands in its place.
 */
first_summary?: string | null, 
/**
 * On a spot check, the category that the on-device classifier was sure of.
 */
sure_of?: string, 
/**
 * The classifier had proved its target when it was unsure of this ticket, so asking it again would not help.
 */
since_proof?: boolean, };

export type ForgetChoice = { 
/**
 * The tickets to erase, of those that a rehearsal listed. In the others the customer is masked. By default their
 * own are erased, and those with no sender.
 */
erase?: Array<string>, 
/**
 * A mail address or a phone number.
 */
customer: string, 
/**
 * Only say what would be erased.
 */
rehearse: boolean, };

export type Forgotten = { erased: Erased, 
/**
 * Each ticket that is erased, or in which the customer is masked.
 */
tickets: Array<MentioningTicket>, 
/**
 * The customer's other addresses and phones, which no other sender's ticket holds.
 */
also: Array<string>, 
/**
 * Backups, exports, articles, saved replies and others' attachments that may still hold their data.
 */
beyond_reach: Array<string>, 
/**
 * The names of those that it reaches.
 */
workspaces: Array<string>, 
/**
 * How many it does not, since the caller is no admin there.
 */
untouched_workspaces: number, };

export type FullReply = { 
/**
 * The draft's, when absent.
 */
cc?: Array<string>, 
/**
 * Their ids. The draft's, when absent.
 */
files?: Array<string>, 
/**
 * By default the ticket waits for the customer.
 */
afterwards?: AfterSending, 
/**
 * The ticket's `last_word` as the sender saw it. The reply is held if someone else has written since.
 */
seen?: string, 
/**
 * Send it although it rests on an internal article.
 */
despite_internal?: boolean, 
/**
 * The ticket's.
 */
id: string, text: string, 
/**
 * The stored text that this began as. If another stands there now, this one is stale.
 */
based_on?: string, 
/**
 * Whom it is for, where several customers have written on the ticket.
 */
to?: string, };

export type Guardrail = { kind: GuardrailKind, 
/**
 * What a person is told when it blocks.
 */
message?: string | null, 
/**
 * `pattern`: a regular expression that must not match.
 */
deny?: string | null, 
/**
 * `personal_data`: block the text, or let it pass masked.
 */
action?: GuardrailAction, 
/**
 * `personal_data`: the kinds to look for. All, when empty.
 */
detect?: Array<PersonalKind>, 
/**
 * `length`, in characters.
 */
min?: number | null, max?: number | null, 
/**
 * `judge`: the agent that decides.
 */
agent?: string | null, };

export type GuardrailAction = "block" | "mask";

export type GuardrailCheck = { guardrail: string, verdict: GuardrailVerdict, reason: string, 
/**
 * The reason as a code with values.
 */
fault?: Fault | null, };

export type GuardrailKind = "pattern" | "personal_data" | "length" | "judge";

export type GuardrailStage = "input" | "output";

export type GuardrailVerdict = "passed" | "masked" | "blocked";

export type Handoff = string | FilteredHandoff;

export type Health = "ok" | "warning" | "failed";

export type HistoryEntry = { "type": "changed", before: { [key in string]: JsonValue }, after: { [key in string]: JsonValue }, } | { "type": "note", text: string, } | { "type": "merged", number: number, } | { "type": "split", number: number, } | { "type": "unsent_draft", text: string, to: string | null, } | { "type": "clash" } | { "type": "overdue" };

export type HistoryFile = { path: string, options: ReadOptions, 
/**
 * Publish the labels that the team lacks as new categories.
 */
add_categories: boolean, };

export type HistoryFilter = "all" | "no_tools" | "none";

export type HistoryItem = { seq: number, at: number, user_name: string, entry: HistoryEntry, 
/**
 * For a merge or split that can still be undone, the id by which it is.
 */
undo_id: string | null, };

export type Impact = { replayed: number, 
/**
 * The week had more tickets than the newest that were replayed.
 */
is_cut: boolean, 
/**
 * Those for which a provider failed, and of which nothing is known.
 */
failed: number, 
/**
 * Those whose category the draft decided with no model.
 */
on_device: number, 
/**
 * Where the draft differs from the live version in category, queue, priority or the need for review.
 */
changes: Array<PlacementChange>, 
/**
 * Those of them that change the queue.
 */
moves: Array<QueueMove>, };

export type ImportRequest = { source: ImportSource, options: ReadOptions, };

export type ImportSource = { "from": "path", path: string, } | { "from": "text", text: string, } | { "from": "samples" };

export type Imported = { report: ReadReport, added: number, 
/**
 * The rows that were left out because their customer has been forgotten.
 */
forgotten: number, };

/**
 * One piece of a conversation.
 */
export type Item = { "type": "user", text: string, } | { "type": "photo" } & Photo | { "type": "assistant", text: string, } | { "type": "reasoning", text: string, 
/**
 * The adapter's own record of what the provider wants back, and of which provider that is.
 */
sealed?: JsonValue | null, } | { "type": "call" } & Call | { "type": "result", call_id: string, output: string, };

export type Job = { id: string, 
/**
 * A stable code, by which the window names it.
 */
kind: string, done: number, 
/**
 * 0 while it is not known.
 */
total: number, started_at: number, state: JobState, error: ApiError | null, };

export type JobState = "running" | "done" | "cancelled" | "failed";

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type KnowledgeAudience = "public" | "internal";

export type KnowledgeFiles = { paths: Array<string>, category: string | null, 
/**
 * Absent to keep what a file was before, and to make a new one public. A draft is internal whatever this says.
 */
internal: boolean | null, };

export type KnowledgeGap = { ticket_id: string, question: string, at: number, };

export type KnowledgeHit = { article_id: string, title: string, snippet: string, 
/**
 * Standard deviations above the usual passage, by words and by meaning together.
 */
score: number, internal: boolean, };

export type KnowledgeQuery = { query: string, top_k: number, category: string | null, 
/**
 * Whether internal articles may be found too.
 */
internal: boolean, };

export type LabelReview = { id: string, imported: boolean, category: string, };

export type Language = "en" | "zh-CN";

export type LanguageChoice = { language: Language, };

export type Learned = { report: ReadReport, added: number, 
/**
 * The rows that have no label.
 */
unlabelled: Array<number>, 
/**
 * How many rows were left out for each label that the team lacks.
 */
unknown: { [key in string]: number }, new_categories: Array<string>, };

export type LearnedFile = { name: string, examples: number, };

export type LearningCounts = { 
/**
 * Tickets that the classifier routed alone, each of which saved a classify call.
 */
decided_on_device: number, spot_checked: number, spot_checks_right: number, };

export type LearningReport = { has_model: boolean, mirror: string, examples: number, accuracy: Rate, target: number, 
/**
 * What each target would give, by rising target.
 */
targets: Array<TargetFigures>, categories: Array<CategoryReport>, doubts: Array<DoubtfulLabel>, files: Array<LearnedFile>, counts: LearningCounts, spot_checks: Rate, };

/**
 * In both, `{{me}}` is whoever sends.
 */
export type Letterhead = { from_name: string, signature: string, };

export type LetterheadChange = { 
/**
 * The mailbox's.
 */
id: string, 
/**
 * What is absent stays as it is.
 */
from_name?: string, signature?: string, };

export type Letterheads = { 
/**
 * By the id of each mailbox that has one.
 */
mailboxes: { [key in string]: Letterhead }, 
/**
 * It takes the place of a mailbox's, unless it is empty.
 */
own_signature: string, };

export type Link = { id: string, purpose: LinkPurpose, workspace_name: string, 
/**
 * Of the account that it opens, unless it is an invitation.
 */
user_name: string | null, expires_at: number, };

export type LinkPurpose = { "for": "invitation", name: string, role: Role, } | { "for": "password", user_id: string, } | { "for": "device" };

export type LinkToken = { token: Secret, };

/**
 * What support staff need to know of the live team.
 */
export type LiveTeam = { version: number | null, 
/**
 * Names by id.
 */
categories: { [key in string]: string }, queues: Array<string>, 
/**
 * The name of the agent that a chat starts with.
 */
entry: string | null, has_provider: boolean, drafts_replies: boolean, sends_photos: boolean, currency: string | null, };

export type LookupChoices = { tables: Array<LookupTable>, 
/**
 * The ids of the tools that only read, and take one argument.
 */
tools: Array<string>, };

export type LookupTable = { name: string, columns: Array<string>, rows: number, imported_at: number, };

export type MailConfig = { imap: MailServer, 
/**
 * Absent if replies are not sent from Baton.
 */
smtp: MailServer | null, login: string, 
/**
 * Replies come from it. The login, when absent.
 */
address: string | null, folder: string, 
/**
 * Absent for a password.
 */
oauth?: MailOAuth, };

/**
 * What a mail carries beside its text. It is stored inside its item.
 */
export type MailExtras = { cc?: Array<string>, files?: Array<ReplyFile>, 
/**
 * Shown beside the desk's address.
 */
from_name?: string, signature?: string, 
/**
 * What is forwarded, which follows the signature.
 */
quoted?: string, 
/**
 * It goes to a third party, and is no answer to the customer.
 */
side?: boolean, };

/**
 * A mailbox's registered app. What is left out comes from the provider's preset.
 */
export type MailOAuth = { provider: OAuthProvider, flow: OAuthFlow, client_id: string, 
/**
 * Microsoft's directory ID.
 */
tenant?: string, auth_url?: string, token_url?: string, device_url?: string, scope?: string, };

export type MailServer = { host: string, port: number, tls: Tls, };

export type MailText = { 
/**
 * For a new mail the mailbox's, and for a forward the ticket's.
 */
id: string, to: string, subject: string, text: string, cc: Array<string>, 
/**
 * Their ids. A customer's attachment may be among them.
 */
files: Array<string>, 
/**
 * The ids of the messages that a forward carries. All with the customer's side, when absent.
 */
messages?: Array<string>, 
/**
 * Send it although it rests on an internal article.
 */
despite_internal: boolean, };

export type McpToolInfo = { name: string, description: string, parameters: JsonValue, };

export type Member = { id: string, name: string, role: Role, has_password: boolean, };

export type MentioningTicket = { id: string, number: number, workspace: string, 
/**
 * Its subject, or how its text begins.
 */
title: string, sender: string | null, 
/**
 * It is erased. Otherwise it stays, with the mention masked.
 */
erased: boolean, 
/**
 * The attachments that mention the customer, which cannot be masked.
 */
attachments: Array<string>, };

/**
 * What a merge would join, the ticket that stays first.
 */
export type MergePreview = { tickets: Array<MergedPart>, several_customers: boolean, };

export type MergedPart = { number: number, subject: string, customer: string | null, has_draft: boolean, };

export type Message = { id: string, at: number, body: MessageBody, };

export type MessageBody = { 
/**
 * Written by the team, not the customer.
 */
outgoing: boolean, automatic: boolean, name: string | null, address: string | null, subject: string, text: string, quoted: string, 
/**
 * The ids that it refers to, oldest first, and then its own.
 */
thread: Array<string>, 
/**
 * Its other recipients, beside the desk and the customer.
 */
copied?: Array<string>, 
/**
 * What the team attached.
 */
files?: Array<ReplyFile>, 
/**
 * A forward, or mail with the third party whom that went to.
 */
side?: boolean, 
/**
 * It came while its ticket was done, or waited for it.
 */
reopens?: boolean, };

export type MessageWithPhotos = { 
/**
 * When absent, it has the photos of the exchange that it replaces.
 */
photos?: Array<string>, 
/**
 * Absent for a new chat.
 */
chat_id: string | null, 
/**
 * Whether a new chat talks to the studio's draft.
 */
draft: boolean, text: string, 
/**
 * For retry, and edit and resend: the exchange that this takes the place of, with all after it.
 */
replaces: string | null, };

export type ModelAbilities = { reply_ms: number, streams: boolean, follows_schemas: boolean, calls_tools: boolean, 
/**
 * The names of the live team's agents whose requests it took.
 */
agents: Array<string>, 
/**
 * How those had to be changed for it.
 */
adjustments: Array<Adjustment>, dropped: Array<string>, };

/**
 * How a run talks to its models. Stored with the run, so that a resume goes on in the same way.
 */
export type ModelOptions = { 
/**
 * In place of the provider's own.
 */
api: Api | null, stream: boolean, 
/**
 * In place of the workspace's default model.
 */
model: string | null, };

export type ModelPolicy = { 
/**
 * Replace personal data before a request leaves.
 */
placeholders: boolean, monthly_budget: number | null, requests_per_minute: number | null, 
/**
 * By model.
 */
prices: { [key in string]: Price }, 
/**
 * The ISO code of the prices' currency. US dollars when absent.
 */
currency: string | null, 
/**
 * Send the photos of tickets and chats.
 */
photos: boolean, cache: CachePolicy, };

export type ModelReply = { 
/**
 * Reasoning, then text, then calls.
 */
items: Array<Item>, refusal?: string | null, 
/**
 * The refusal is the provider's content filter's, and not the model's.
 */
filtered?: boolean, 
/**
 * The token limit cut it off.
 */
truncated?: boolean, 
/**
 * It was cut off because it said the same thing over and over.
 */
repeating?: boolean, 
/**
 * It holds neither a call nor the answer, so the model is asked again.
 */
unfinished?: boolean, 
/**
 * A tool call was due, and the server could not be made to force it.
 */
choice_relaxed?: boolean, 
/**
 * The server counted fewer tokens than it was sent, so the model did not see them all.
 */
prompt_cut?: boolean, usage: Usage, 
/**
 * The provider's name and the model that was asked for.
 */
provider: string, model: string, 
/**
 * The model that the server says answered.
 */
snapshot?: string | null, 
/**
 * The adapter's own note of how it wrote the request, from which a trace shows the exact body.
 */
dialect?: JsonValue, };

export type ModelSettings = { temperature?: number | null, max_tokens?: number | null, 
/**
 * `auto`, `none`, `required` or a tool's name.
 */
tool_choice?: string | null, parallel_tool_calls?: boolean | null, 
/**
 * Seconds without a byte from the server before an attempt is given up.
 */
timeout_s?: number | null, 
/**
 * In the provider's own word, such as `none`, `low` or `high`.
 */
reasoning_effort?: string | null, top_p?: number | null, seed?: number | null, 
/**
 * An object whose fields are added to each request.
 */
extra_body?: JsonValue | null, };

export type ModelSource = { 
/**
 * In place of Hugging Face. It is remembered, and an empty one forgets it.
 */
mirror: string | null, 
/**
 * A folder that already holds the model's files.
 */
folder: string | null, };

/**
 * A provider and a model; what is left out is the workspace's default.
 */
export type ModelTarget = { provider?: string | null, model?: string | null, };

export type Monitoring = { least_success: number, most_mean_latency_s: number, 
/**
 * A run is unusual from this many times its agent's median turns or tokens.
 */
unusual_factor: number, budget_share: number, 
/**
 * An OTLP/HTTP address for traces, which hold no text.
 */
otlp_url: string | null, };

export type Move = { to_server: boolean, };

export type NamedTool = { name: string, tool: Tool, };

export type NewDataset = { name: string, target: EvalTarget, };

export type NewExperiment = { shadow: boolean, share: number, };

export type NewMember = { name: string, role: Role, };

export type NewPassword = { id: string, password: Secret, 
/**
 * Needed to change one's own.
 */
current: Secret | null, };

export type NewToken = { name: string, 
/**
 * It can only hand in tickets, and read them by their id.
 */
intake_only: boolean, };

export type NewToolSecret = { name: string, value: Secret, 
/**
 * Keep it in memory until Baton quits, where there is no keyring.
 */
hold: boolean, };

export type Notice = { "type": "changed", topics: Array<string>, } | { "type": "database", reachable: boolean, } | { "type": "delta", run_id: string, 
/**
 * How many replies the run had before this one.
 */
turn: number, text: string, } | { "type": "delta_reset", run_id: string, } | { "type": "job", job: Job, } | { "type": "missed" } | { "type": "prompt_cut", provider: string, model: string, 
/**
 * How many it read.
 */
tokens: number, };

export type Notification = { seq: number, at: number, ticket_id: string, ticket_number: number, title: string, by: string, 
/**
 * The note that holds the mention. Without one, it tells of an assignment or a late reply.
 */
note: string | null, overdue: boolean, is_read: boolean, };

export type OAuthFlow = "browser" | "device" | "app";

export type OAuthProvider = "microsoft" | "google" | "other";

/**
 * In minutes after midnight.
 */
export type OpenHours = { from: number, to: number, };

export type OrderLookup = { "from": "nowhere" } | { "from": "table", table: string, 
/**
 * The one that holds the order number.
 */
column: string, } | { "from": "tool", tool: string, };

export type OrderNumber = { order_id: string, };

export type OutboxDecision = { id: string, 
/**
 * Send it again. Otherwise it did arrive.
 */
again: boolean, };

export type OutboxEntry = { id: string, ticket_id: string, ticket_number: number, source_id: string, user_name: string, item: OutboxItem, extras: MailExtras, state: OutboxState, due_at: number, tries: number, 
/**
 * `fault` in English.
 */
error: string | null, fault?: Fault, 
/**
 * `copy_fault` in English.
 */
copy_error: string | null, 
/**
 * Why a reply that was sent has no copy in the sent folder.
 */
copy_fault?: Fault, };

export type OutboxItem = { "type": "mail", to: string, subject: string, text: string, thread: Array<string>, } | { "type": "note", text: string, } | { "type": "triage", category: string, queue: string | null, priority: Priority, note: string | null, } | { "type": "webhook" };

export type OutboxState = "waiting" | "sending" | "sent" | "failed" | "uncertain" | "clash";

export type Overview = { total: Activity, days: { [key in string]: Activity }, agents: { [key in string]: Activity }, 
/**
 * Newest first. A draft, a file or an experiment's candidate has no number.
 */
versions: Array<[number | null, Activity]>, open_tickets: number, median_age_ms: number | null, oldest_age_ms: number | null, spent_this_month: number, 
/**
 * About the last 24 hours, and this month's budget.
 */
alerts: Array<Alert>, };

export type Pass = { id: string, kind: PassKind, 
/**
 * A token's name, or a session's user agent.
 */
name: string, user_id: string, user_name: string, created_at: number, 
/**
 * To ten minutes.
 */
used_at: number, 
/**
 * The one that this call came by.
 */
is_current: boolean, };

export type PassKind = "session" | "api" | "intake";

export type PastExperiment = { experiment: Experiment, ended_at: number, };

/**
 * A question to a person about one call and its exact arguments.
 */
export type PendingApproval = { 
/**
 * Unique to the question, so that an old answer never settles a new one.
 */
id: string, call_id: string, tool: string, arguments: string, reason: PendingReason, };

export type PendingReason = "needs_approval" | "unknown_outcome";

/**
 * A backup that takes the database's place at the next start.
 */
export type PendingRestore = { path: string, user_name: string, at: number, };

export type Period = { 
/**
 * Today and the days before it.
 */
days: number, };

export type PersonalKind = "email" | "id_number" | "card" | "phone";

/**
 * A stored picture. A journal only names it, so that it is erased with its ticket or chat.
 */
export type Photo = { id: string, 
/**
 * For people. No model is told it.
 */
name: string, };

export type PinnedPart = "queue" | "priority" | "fields" | "open" | "spam";

export type Place = { 
/**
 * The address of the team's server, once one is joined.
 */
server: string | null, 
/**
 * Otherwise the window works on its own data folder.
 */
on_server: boolean, };

export type PlacedPart = "category" | "queue" | "priority";

/**
 * Where triage put a ticket.
 */
export type Placement = { category: string | null, queue: string | null, 
/**
 * Absent where only the category is known.
 */
priority: Priority | null, needs_review: boolean, };

export type PlacementChange = { ticket_id: string, text: string, live: Placement, draft: Placement, 
/**
 * Only the parts that a person set or accepted.
 */
staff: Placement, 
/**
 * Absent until a person has decided a part that differs.
 */
staff_side: StaffSide | null, 
/**
 * The draft's. A shadow keeps none.
 */
reason: string, 
/**
 * The reason as a code with values, unless a model wrote it.
 */
remark: Remark | null, };

export type PrecisionTarget = { precision: number, };

/**
 * For a million tokens.
 */
export type Price = { input: number, 
/**
 * As other input when absent.
 */
cached: number | null, output: number, };

export type Priority = "high" | "medium" | "low";

export type Proposal = { id: string, created_at: number, agent: string | null, before: { [key in string]: string }, 
/**
 * Absent if nothing beat the draft on the validation cases.
 */
after: { [key in string]: string } | null, 
/**
 * The draft's and the best candidate's.
 */
validation: [Rate, Rate], 
/**
 * The one comparison on the test cases, which the search never saw.
 */
eval_id: string | null, tried: number, 
/**
 * Candidates that were thrown out for copying a customer's text.
 */
refused: number, requests: number, accepted: boolean | null, 
/**
 * The draft holds its texts now. Found when it is listed.
 */
in_draft: boolean, };

export type ProposalDecision = { dataset_id: string, id: string, accept: boolean, };

export type ProposalRequest = { dataset_id: string, 
/**
 * Whose instructions to improve. Absent for the category definitions.
 */
agent: string | null, 
/**
 * The most model requests, those of the final test included.
 */
budget: number, };

export type ProposedCategories = { 
/**
 * Related ones stand together.
 */
categories: Array<ProposedCategory>, by_meaning: boolean, 
/**
 * Why the model named none or only some.
 */
naming_fault: Fault | null, report: ReadReport, };

export type ProposedCategory = { name: string, 
/**
 * Only a model writes one.
 */
definition: string | null, words: Array<string>, size: number, examples: Array<string>, 
/**
 * Ticket ids, or keys of a file's rows, the most typical first.
 */
members: Array<string>, };

export type Provider = { 
/**
 * Empty for one that is not saved yet.
 */
id: string, 
/**
 * What a team's `provider:` calls it.
 */
name: string, base_url: string, api: Api, 
/**
 * Used by agents that name none.
 */
model: string, has_key: boolean, 
/**
 * Of the extra headers that go with each request.
 */
header_names: Array<string>, 
/**
 * For agents that set none.
 */
timeout_s: number | null, 
/**
 * The most requests at a time. Without it, as many as the server shows that it bears.
 */
concurrency: number | null, };

export type ProviderEdit = { 
/**
 * The provider as it was when the form was opened. If it has changed since, the form is stale.
 */
based_on?: Provider, provider: Provider, 
/**
 * Absent to keep the saved key.
 */
key: Secret | null, 
/**
 * Keep the key in memory until Baton quits, where there is no keyring.
 */
hold: boolean, 
/**
 * Absent to keep the saved headers. A null value keeps that header's.
 */
headers?: Record<string, string | null>, };

export type ProviderForm = { provider: Provider, 
/**
 * Absent to keep the saved key.
 */
key: Secret | null, 
/**
 * Keep the key in memory until Baton quits, where there is no keyring.
 */
hold: boolean, 
/**
 * Absent to keep the saved headers. A null value keeps that header's.
 */
headers?: Record<string, string | null>, };

export type ProvidersView = { 
/**
 * The host that `OPENAI_BASE_URL` makes this process's default.
 */
from_environment: string | null, 
/**
 * The ids of those that run on this computer.
 */
local: Array<string>, spent_this_month: number, 
/**
 * The first is the default.
 */
providers: Array<Provider>, policy: ModelPolicy, };

export type QueueMove = { ticket_id: string, text: string, 
/**
 * The live version's queue.
 */
from: string | null, to: string | null, 
/**
 * A person had confirmed where it is.
 */
confirmed: boolean, reason: string, 
/**
 * The reason as a code with values, unless a model wrote it.
 */
remark: Remark | null, };

export type QueuedMail = { ticket_id: string, 
/**
 * By this it is taken back.
 */
entry_id: string, };

/**
 * Pieces of someone's text, each in quotation marks.
 */
export type Quoted = Array<string>;

/**
 * A measured share with its 95% interval.
 */
export type Rate = { count: number, of: number, low: number, high: number, };

/**
 * A person's corrections to what Baton guesses. The default guesses everything.
 */
export type ReadOptions = { 
/**
 * Replaces the guess as a whole. In a folder it applies to the files that have its columns.
 */
mapping: ColumnMapping | null, date_order: DateOrder | null, split: TextSplit | null, 
/**
 * The IANA zone of times that name none. By default, the computer's.
 */
time_zone: string | null, };

export type ReadReport = { 
/**
 * The tickets, documents or rows handed to the caller.
 */
read: number, 
/**
 * The rows and files that could not be read. `problems` lists the first of them.
 */
skipped: number, problems: Array<FileNotice>, 
/**
 * What a person should know about the part that was read.
 */
warnings: Array<FileNotice>, };

export type Release = { note: string, 
/**
 * The revision of the draft that the publisher saw.
 */
revision: number, };

export type Remark = { "remark": "unrecognised" } | { "remark": "by_meaning" } | { "remark": "by_words", words: Quoted, } | { "remark": "categories_learned", categories: number, } | { "remark": "categories_found", categories: number, } | { "remark": "precision_set", precision: number, } | { "remark": "shadow_promoted" } | { "remark": "split_promoted" } | { "remark": "rolled_back", version: number, } | { "remark": "in_english" } | { "remark": "in_chinese" } | { "remark": "omitted_triage" } | { "remark": "omitted_on_device" } | { "remark": "omitted_articles" } | { "remark": "omitted_rows", id: string, } | { "remark": "omitted_search_limits", id: string, } | { "remark": "omitted_template", id: string, } | { "remark": "omitted_provider", id: string, } | { "remark": "omitted_fallback", id: string, } | { "remark": "omitted_evidence", id: string, } | { "remark": "omitted_timeout", id: string, } | { "remark": "omitted_guardrail", id: string, } | { "remark": "omitted_tool", id: string, } | { "remark": "omitted_roles", id: string, } | { "remark": "omitted_result_guardrails", id: string, } | { "remark": "live_version", version: number, } | { "remark": "postgres", version: string, address: string, } | { "remark": "postgres_over_tls", version: string, address: string, } | { "remark": "backups_by_operator" };

/**
 * A change to a setting, or to one entry of a list. It is stale if `before` is no longer there.
 */
export type Replacement<T> = { 
/**
 * As it was seen. Absent to add one.
 */
before: T | null, 
/**
 * Absent to remove it.
 */
after: T | null, };

export type ReplyDraft = { text: string, 
/**
 * The titles of the articles that a model's draft rests on.
 */
sources: Array<string>, 
/**
 * Baton looked, and no article covers the question.
 */
uncovered: boolean, 
/**
 * The run that wrote it.
 */
run_id: string | null, 
/**
 * The customer whom it is written for, on a mail ticket.
 */
to: string | null, 
/**
 * The sources' titles by their ids, which a new title leaves alone.
 */
source_ids: { [key in string]: string }, cc?: Array<string>, files?: Array<ReplyFile>, 
/**
 * The part of it that a model wrote last, which the model's next draft replaces.
 */
written?: string, 
/**
 * The titles of the internal articles that it now rests on. Found when it is read.
 */
internal_sources: Array<string>, };

export type ReplyFile = { id: string, name: string, size: number, };

/**
 * Where a reply to a ticket would go.
 */
export type ReplyRoute = { "by": "mail", to: string, 
/**
 * The other customers who have written on it.
 */
others?: Array<string>, } | { "by": "helpdesk" };

export type ReplyTargets = { 
/**
 * In minutes. A priority without one is never overdue.
 */
high: number | null, medium: number | null, low: number | null, 
/**
 * Monday first. Without it the clock always runs.
 */
week: [OpenHours | null, OpenHours | null, OpenHours | null, OpenHours | null, OpenHours | null, OpenHours | null, OpenHours | null] | null, 
/**
 * Closed days, as `2026-12-25`.
 */
holidays: Array<string>, };

/**
 * Days of the workspace, as `2026-03-01`.
 */
export type ReportDays = { 
/**
 * Today, when absent.
 */
first?: string, last?: string, };

/**
 * In days. Absent to keep for good.
 */
export type Retention = { traces: number | null, chats: number | null, 
/**
 * Only those that are done.
 */
tickets: number | null, };

/**
 * Why a person has to look.
 */
export type ReviewCause = "unproved" | "unrecognised" | "off_topic" | "disagreement" | "category" | "rule" | "failed" | "approval" | "automatic" | "spam";

/**
 * Declared from least to most rights, so that roles compare.
 */
export type Role = "support" | "engineer" | "admin";

export type RoleChange = { id: string, 
/**
 * Absent to take the user out of this workspace.
 */
role: Role | null, };

export type Rota = { queue: string, user_ids: Array<string>, 
/**
 * Nobody is given more while they have this many open tickets.
 */
most_open: number, };

export type Routing = { has_model: boolean, is_proved: boolean, 
/**
 * An estimate. Absent once it is proved, and where the tickets so far say that the target is out of reach.
 */
confirmations_needed: number | null, 
/**
 * During probation, the share of routed tickets that is flagged for a spot check.
 */
probation_share: number | null, stopped: Array<StoppedCategory>, 
/**
 * The tickets that went to review before the proof, among the first 10,000 there.
 */
waiting: number, 
/**
 * Those in review, up to 10,000, whose suggested category the team no longer has.
 */
stranded: number, };

/**
 * Changes the queue or priority of the tickets that meet its condition, or sends them to a person.
 */
export type Rule = { name?: string | null, when: RuleCondition, queue?: string | null, priority?: Priority | null, review?: boolean, };

/**
 * Every part that is given must hold; within a list, one entry is enough.
 */
export type RuleCondition = { categories?: Array<string>, keywords?: Array<string>, 
/**
 * Addresses, or `@domain`.
 */
senders?: Array<string>, 
/**
 * For each field's value, a regular expression or a comparison such as `< 0.7`.
 */
fields?: { [key in string]: string }, };

export type RunFailure = { kind: FailureKind, message: string, 
/**
 * Absent in what was stored before format 14.
 */
fault?: Fault | null, };

export type RunFilter = { kind?: RunKind, status?: RunStatus, agent?: string, version?: number, subject_id?: string, since?: number, limit?: number, };

/**
 * What a run was started for. A run inside another has its parent's kind.
 */
export type RunKind = "chat" | "classify" | "extract" | "route" | "draft" | "eval" | "replay" | "summary";

export type RunReplay = { id: string, 
/**
 * The place in that run's journal of the model request to make again.
 */
seq: number, };

export type RunReport = { run_id: string, status: RunStatus, final_output: JsonValue | null, last_agent: string, pending: Array<PendingApproval>, usage: Usage, error: RunFailure | null, };

export type RunResume = { id: string, 
/**
 * Absent to go on with a run whose process died.
 */
approve: boolean | null, 
/**
 * The one question that the decision answers; otherwise it covers all that are open.
 */
call: string | null, };

export type RunRow = { 
/**
 * The last agent's name in the run's own team.
 */
agent_name: string, 
/**
 * How its input begins.
 */
opening: string, run_id: string, status: RunStatus, kind: RunKind, 
/**
 * The ticket, chat or eval that it belongs to.
 */
subject_id: string, key: string, parent_id: string | null, private: boolean, team_id: string, 
/**
 * Absent for a draft or a team file.
 */
version: number | null, agent: string, error_kind: FailureKind | null, 
/**
 * Its own requests, without those of runs inside it.
 */
usage: Usage, started_at: number, updated_at: number, };

export type RunStatus = "running" | "interrupted" | "needs_approval" | "completed" | "failed";

export type RunSummary = { run_id: string, status: RunStatus, kind: RunKind, 
/**
 * The ticket, chat or eval that it belongs to.
 */
subject_id: string, key: string, parent_id: string | null, private: boolean, team_id: string, 
/**
 * Absent for a draft or a team file.
 */
version: number | null, agent: string, error_kind: FailureKind | null, 
/**
 * Its own requests, without those of runs inside it.
 */
usage: Usage, started_at: number, updated_at: number, };

export type SavedReplyChange = { 
/**
 * The one that is changed, as it was seen. Absent to add one.
 */
before: TitledText | null, 
/**
 * Absent to remove it.
 */
after: TitledText | null, };

export type SavedView = { name: string, 
/**
 * As it is typed into the search. `me` is whoever looks.
 */
query: string, };

export type Secret = string;

export type SenderBlock = { 
/**
 * An address, or `@domain`.
 */
sender: string, blocked: boolean, };

export type SessionInfo = { user: SessionUser, workspace: SessionWorkspace, };

export type SessionUser = { id: string, name: string, role: Role, };

export type SessionWorkspace = { id: string, name: string, language: Language, };

export type ShownTrial = { id: number, staff_label: boolean | null, result: TrialResult, };

export type SideChoice = { team: TeamChoice, options: ModelOptions, };

export type SideFigures = { 
/**
 * Of the cases that got an answer.
 */
accuracy: Rate, flaky: number, 
/**
 * Cases in which a provider failed at least once.
 */
errors: number, median_ms: number, usage: Usage, 
/**
 * Of one try at a case, without its judges. Unknown where a model has no price.
 */
mean_cost: number | null, 
/**
 * Those that answered.
 */
models: Array<Answering>, 
/**
 * Cases that were decided with no model, and so say nothing about instructions or models.
 */
on_device: number, categories: Array<CategoryScore>, };

export type SideOutcome = { 
/**
 * By the majority of its repeats. Absent while none has an answer.
 */
passed: boolean | null, flaky: boolean, category: string | null, trials: Array<ShownTrial>, };

/**
 * What the person has to do.
 */
export type SignInPrompt = { 
/**
 * The job that waits for them. It ends when the source has been tried with its new token.
 */
job_id: string, url: string, 
/**
 * To be typed at that address.
 */
code: string | null, };

export type SignInState = { entered: boolean, single_sign_on: boolean, sign_in: boolean, users: Array<string>, };

export type Signature = { text: string, };

/**
 * A past ticket whose category a person gave.
 */
export type SimilarTicket = { id: string, 
/**
 * Absent for imported history.
 */
ticket_id: string | null, text: string, category: string, 
/**
 * From 0 to 1.
 */
similarity: number, };

export type SingleSignOnStart = { 
/**
 * Of a link that is to be used. Without it, someone who is signed in adds single sign-on to their account.
 */
token: Secret | null, };

export type Source<Config> = { id: string, name: string, config: Config, 
/**
 * When it was last read to its end.
 */
synced_at: number | null, 
/**
 * `fault` in English.
 */
error: string | null, 
/**
 * Why it could not be read the last time.
 */
fault?: Fault, };

export type SourceConfig = { "kind": "imap" } & MailConfig | { "kind": "zendesk" } & ZendeskConfig | { "kind": "folder", path: string, } | { "kind": "webhook", url: string, };

export type SourceEdit = { 
/**
 * The settings that the edit began with. If others are saved now, it is stale.
 */
based_on?: SourceConfig, 
/**
 * Absent for a new one.
 */
id: string | null, name: string, config: SourceConfig, 
/**
 * The password, token or client secret. Absent to keep the saved one.
 */
secret: Secret | null, 
/**
 * Keep it in memory until Baton quits, where there is no keyring.
 */
hold: boolean, };

export type SourceForm = { 
/**
 * Absent for a new one.
 */
id: string | null, name: string, config: SourceConfig, 
/**
 * The password, token or client secret. Absent to keep the saved one.
 */
secret: Secret | null, 
/**
 * Keep it in memory until Baton quits, where there is no keyring.
 */
hold: boolean, };

export type SourceKind = "table" | "mail" | "text" | "folder";

export type SourcePreview = { kind: SourceKind, sheet: string | null, 
/**
 * A table's own; otherwise `sender`, `subject` and `body`.
 */
headers: Array<string>, 
/**
 * The first rows, with long cells cut short.
 */
rows: Array<Array<string>>, 
/**
 * The mapping that was given, or else the guess.
 */
mapping: ColumnMapping, 
/**
 * How plain text is split.
 */
split: TextSplit | null, 
/**
 * Why an import with these options would be refused, such as `no_text_column`.
 */
refusal: FileNotice | null, 
/**
 * The problems and warnings among the first tickets.
 */
notices: Array<FileNotice>, };

export type SpanDetail = { "type": "model", 
/**
 * What the agent was told, after templates and Baton's own additions.
 */
instructions: string, items: Array<Item>, 
/**
 * The body that was sent. Absent where a replay copied the reply.
 */
body: string | null, reply: ModelReply, } | { "type": "attempt", model: string | null, message: string, fault: Fault, status: number | null, wait_ms: number | null, } | { "type": "tool", call: Call, result: ToolResult | null, } | { "type": "approval", question: PendingApproval, approved: boolean | null, } | { "type": "handoff", to: string, history: HistoryFilter, 
/**
 * All that the next agent sees.
 */
crossed: Array<Item>, } | { "type": "guardrails", stage: GuardrailStage, checks: Array<GuardrailCheck>, masked: string | null, } | { "type": "repair", message: string, };

export type Speaker = "user" | "assistant";

export type Split = "train" | "validation" | "test";

export type StaffSide = "draft" | "live" | "neither";

/**
 * Its spot checks have disproved the target.
 */
export type StoppedCategory = { id: string, right: Rate, };

export type StoredCase<Body> = { id: string, split: Split, ticket_id: string | null, body: Body, };

/**
 * What a follow-up would have changed, had a person not decided it.
 */
export type Suggestion = { category: string | null, queue: string | null, priority: Priority | null, assignee_id: string | null, done: boolean, spam: boolean, };

export type Surge = { example: string, ids: Array<string>, numbers: Array<number>, };

export type TableImport = { path: string, 
/**
 * The file's name without its ending, when left out. A table of the same name is replaced.
 */
name: string | null, };

export type TakenLabels = { ticket_id: string, checks: Array<Check>, };

export type TargetFigures = { target: number, 
/**
 * The tickets that would be routed without a person, and how many of those rightly.
 */
routed: Rate, precision: Rate, };

export type Team = { version: number, 
/**
 * The agent a chat starts with.
 */
entry?: string | null, max_turns?: number | null, 
/**
 * What any instruction can name as `vars.NAME`. Each is text as it is written, so `0800` keeps its zero.
 */
vars?: { [key in string]: string }, agents?: { [key in string]: Agent }, tools?: { [key in string]: Tool }, guardrails?: { [key in string]: Guardrail }, triage?: Triage | null, };

export type TeamChoice = { "from": "published" } | { "from": "draft" } | { "from": "version", number: number, } | { "from": "text", yaml: string, };

export type TeamLink = { 
/**
 * An invitation or another of a server's links, or its address alone.
 */
link: string, };

export type TeamProblem = { 
/**
 * A stable code for programs.
 */
kind: string, 
/**
 * Keys and list positions from the top of the file.
 */
path: Array<string>, line: number | null, 
/**
 * The id, key or cause that the message is about.
 */
subject: string, message: string, fault: Fault, };

export type TeamTemplate = "triage" | "front_desk" | "stock_check" | "weather" | "knowledge_assistant";

export type TeamVersion = { number: number, team_id: string, note: string, 
/**
 * The note as a code with values, where Baton wrote it.
 */
remark?: Remark, user_name: string, created_at: number, };

export type TemplateChoice = { template: TeamTemplate, };

export type Term = { "term": "named", name: string, } | { "term": "explained", said: Explained, } | { "term": "agent" } | { "term": "alert" } | { "term": "article" } | { "term": "attachment" } | { "term": "case" } | { "term": "category" } | { "term": "chat" } | { "term": "client_secret" } | { "term": "conversation" } | { "term": "database" } | { "term": "dataset" } | { "term": "download" } | { "term": "draft" } | { "term": "eval" } | { "term": "example" } | { "term": "experiment" } | { "term": "file" } | { "term": "guardrail" } | { "term": "job" } | { "term": "link" } | { "term": "message" } | { "term": "model_request" } | { "term": "password_or_token" } | { "term": "proposal" } | { "term": "provider" } | { "term": "queue" } | { "term": "restore" } | { "term": "rule" } | { "term": "run" } | { "term": "saved_reply" } | { "term": "secret" } | { "term": "setting" } | { "term": "signing_secret" } | { "term": "source" } | { "term": "source_outbox" } | { "term": "table" } | { "term": "team" } | { "term": "ticket" } | { "term": "token" } | { "term": "tool" } | { "term": "trial" } | { "term": "user" } | { "term": "version" } | { "term": "view" } | { "term": "workspace" } | { "term": "support" } | { "term": "engineer" } | { "term": "admin" } | { "term": "email" } | { "term": "id_number" } | { "term": "card" } | { "term": "phone" } | { "term": "positive" } | { "term": "temperatures" } | { "term": "probabilities" } | { "term": "precisions" } | { "term": "timeouts" } | { "term": "mapping" } | { "term": "list" } | { "term": "text" } | { "term": "true_or_false" } | { "term": "number" } | { "term": "whole_number" } | { "term": "http_methods" } | { "term": "the_server" } | { "term": "no_cause" };

/**
 * Where one message ends and the next begins.
 */
export type TextSplit = "lines" | "paragraphs" | "rules" | "whole";

export type Ticket = { id: string, number: number, origin: string, source_id: string | null, external_id: string | null, subject: string, body: string, quoted: string, sender_name: string | null, sender_address: string | null, created_at: number, 
/**
 * A bounce or an auto-reply.
 */
automatic: boolean, predicted: string | null, predicted_by: DecidedBy | null, spot_check: boolean, team_id: string | null, version: number | null, triaged_at: number | null, summary: string, reason: string, findings: Findings, state: TicketState, 
/**
 * The assignee's name.
 */
assignee: string | null, 
/**
 * Nobody has opened it since its customer last wrote.
 */
unread: boolean, status: TicketStatus, category: string | null, queue: string | null, priority: Priority, fields: { [key in string]: string | null }, decided_by: DecidedBy | null, 
/**
 * When a person accepted or corrected the category.
 */
confirmed_at: number | null, pinned: Array<PinnedPart>, done: boolean, assignee_id: string | null, snoozed_until: number | null, 
/**
 * For the customer.
 */
waiting: boolean, aside: Aside | null, tags: Array<string>, suggestion: Suggestion | null, 
/**
 * The team wrote first.
 */
outbound: boolean, 
/**
 * When the customer wrote what is still unanswered.
 */
awaiting_since: number | null, first_reply_at: number | null, 
/**
 * When that reply was due. Without a reply it is set only once that time has been missed.
 */
first_due_at: number | null, solved_at: number | null, };

export type TicketChange = { "type": "accept" } | { "type": "category", category: string, } | { "type": "queue", queue: string, } | { "type": "priority", priority: Priority, } | { "type": "field", name: string, value: string | null, } | { "type": "assign", user_id: string | null, } | { "type": "snooze", until: number | null, } | { "type": "done", done: boolean, } | { "type": "waiting", waiting: boolean, } | { "type": "tag", tag: string, on: boolean, } | { "type": "spam", spam: boolean, } | { "type": "suggestion", taken: boolean, };

export type TicketCounts = { all: number, review: number, 
/**
 * The tickets and follow-ups that wait to be triaged, each counted up to 10,000.
 */
untriaged: number, mine: number, 
/**
 * Counted up to 10,000.
 */
overdue: number, waiting: number, snoozed: number, done: number, 
/**
 * With the automatic mail.
 */
spam: number, spot_checks: number, queues: { [key in string]: number }, 
/**
 * The numbers of the open high-priority tickets among the newest that a source brought.
 */
urgent: Array<number>, };

export type TicketDetail = { ticket: Ticket, 
/**
 * The field values and telling words, as the text spells them.
 */
highlights: Array<string>, history: Array<HistoryItem>, attachments: Array<Attachment>, 
/**
 * Empty for a ticket from a file.
 */
messages: Array<Message>, reply_route: ReplyRoute | null, outbox: Array<OutboxEntry>, 
/**
 * The same customer's other tickets.
 */
earlier: Array<TicketRow>, 
/**
 * Newest first, without an engineer's rehearsals.
 */
runs: Array<RunSummary>, 
/**
 * For a reply's `seen`.
 */
last_word: string, 
/**
 * When the reply that its customer waits for is due.
 */
due_at: number | null, 
/**
 * What goes under this user's reply by mail.
 */
signature: string, };

export type TicketEdit = { ids: Array<string>, change: TicketChange, };

export type TicketQuery = { view: TicketView, limit: number, };

export type TicketRow = { id: string, number: number, 
/**
 * Its subject, or how its text begins.
 */
title: string, summary: string, sender: string | null, created_at: number, status: TicketStatus, category: string | null, priority: Priority, decided_by: DecidedBy | null, assignee_id: string | null, done: boolean, state: TicketState, aside: Aside | null, tags: Array<string>, unread: boolean, has_suggestion: boolean, snoozed_until: number | null, 
/**
 * When the customer wrote what is still unanswered.
 */
awaiting_since: number | null, 
/**
 * When the reply to that is due, while the ticket is open.
 */
due_at: number | null, };

export type TicketSample = { "from": "inbox" } | { "from": "path", path: string, options: ReadOptions, };

export type TicketSplit = { id: string, message_id: string, };

export type TicketState = "open" | "waiting" | "snoozed" | "done";

export type TicketStatus = "new" | "needs_review" | "routed";

export type TicketText = { id: string, text: string, };

export type TicketTrial = { live: TrialSide, draft: TrialSide, };

export type TicketTrialRequest = { ticket: TriedTicket, 
/**
 * Also where the on-device classifier would decide alone.
 */
ask_classifier: boolean, draft_reply: boolean, };

export type TicketView = { "name": "review" } | { "name": "mine" } | { "name": "queue", queue: string, } | { "name": "overdue" } | { "name": "waiting" } | { "name": "snoozed" } | { "name": "done" } | { "name": "spam" } | { "name": "all" } | { "name": "spot_checks" } | { "name": "search", query: string, } | { "name": "sender", address: string, } | { "name": "these", ids: Array<string>, };

export type TicketsRead = { ids: Array<string>, read: boolean, };

export type TitledText = { title: string, text: string, };

export type Tls = "implicit" | "starttls" | "none";

export type Tool = { kind: ToolKind, description?: string, parameters?: JsonValue | null, timeout_s?: number | null, needs_approval?: boolean, idempotent?: boolean, 
/**
 * How often it may run in one run.
 */
max_calls?: number | null, 
/**
 * Who may have it called. Everyone, when left out.
 */
roles?: Array<Role> | null, 
/**
 * Checks on the tool's result, before a model reads it.
 */
output_guardrails?: Array<string>, 
/**
 * `http`, and `mcp` over streamable HTTP.
 */
url?: string | null, method?: string | null, headers?: { [key in string]: string }, 
/**
 * `agent`: the agent that answers.
 */
agent?: string | null, 
/**
 * `script`: the body of a JavaScript function of `args`.
 */
code?: string | null, 
/**
 * `mcp` over stdio: the program, its arguments and its environment.
 */
command?: string | null, args?: Array<string>, env?: { [key in string]: string }, 
/**
 * `mcp`: the server's name for the tool, where that is not its id.
 */
tool?: string | null, 
/**
 * `pattern`: a regular expression whose matches are the result.
 */
pattern?: string | null, 
/**
 * `table`: the imported table, and the column to look in.
 */
table?: string | null, key?: string | null, 
/**
 * `knowledge`: what the agent may see. The model cannot widen it.
 */
audience?: KnowledgeAudience, category?: string | null, 
/**
 * `knowledge`: passages that score less are left out.
 */
min_score?: number | null, };

export type ToolKind = "http" | "agent" | "script" | "mcp" | "pattern" | "table" | "knowledge";

/**
 * What a tool once answered.
 */
export type ToolRecording = { tool: string, 
/**
 * JSON text. Left out, the recording answers any arguments.
 */
arguments?: string | null, output: string, };

export type ToolResult = { call_id: string, status: ToolStatus, 
/**
 * Exactly what the model is told.
 */
output: string, checks?: Array<GuardrailCheck>, 
/**
 * What an agent used as a tool, and judges of the result, used.
 */
usage?: Usage, };

export type ToolSet = { tools: { [key in string]: Tool }, };

export type ToolStatus = "ok" | "error" | "forbidden" | "rejected" | "blocked" | "ignored" | "cancelled";

export type ToolTrial = { ok: boolean, 
/**
 * The result or the error, as a model would read it.
 */
output: string, duration_ms: number, };

export type ToolTrialRequest = { name: string, tool: Tool, 
/**
 * JSON as text, so that long numbers keep their digits.
 */
arguments: string, };

export type Topic = { name: string, words: Array<string>, examples: Array<string>, 
/**
 * The most typical first.
 */
ids: Array<string>, numbers: Array<number>, 
/**
 * The ids of those that are still open.
 */
open: Array<string>, 
/**
 * How many past tickets are as near to its middle as its own. Absent without a past.
 */
before: number | null, };

export type Topics = { 
/**
 * The most striking first.
 */
topics: Array<Topic>, 
/**
 * The tickets of the last 24 hours that were looked at.
 */
today: number, 
/**
 * What they were held against. Both are 0 where the desk has too short a past.
 */
past: number, past_days: number, };

export type Trace = { run: RunSummary, agent_name: string, input: string, 
/**
 * Text, so that a long number keeps its digits in the window.
 */
output: string | null, failure: RunFailure | null, pending: Array<PendingApproval>, 
/**
 * With the runs inside it.
 */
usage: Usage, spans: Array<TraceSpan>, };

export type TraceSpan = { run_id: string, 
/**
 * The place in the journal of the event that opened it.
 */
seq: number, 
/**
 * How many runs deep it lies.
 */
depth: number, 
/**
 * The name of the agent in charge.
 */
agent: string, started_at: number, 
/**
 * Absent while it is open.
 */
ended_at: number | null, detail: SpanDetail, };

export type Triage = { categories?: { [key in string]: Category }, 
/**
 * What the extractor is told of a field. One that is not listed is any text.
 */
fields?: { [key in string]: FieldDefinition }, classify?: string | null, extract?: string | null, route?: string | null, draft?: string | null, rules?: Array<Rule>, 
/**
 * Regular expressions that find a field in the text, by field. The first group is the value.
 */
patterns?: { [key in string]: Array<string> }, auto_route?: AutoRoute | null, };

export type TriageStep = { kind: RunKind, agent: string, briefing: string, schema: JsonValue, };

export type TrialLabel = { id: number, good: boolean | null, };

export type TrialResult = { passed: boolean, 
/**
 * The provider's failure, which says nothing about the team and is counted apart.
 */
error: string | null, 
/**
 * `error` as a code with values; or, without one, the failure that stands as `output`.
 */
fault?: Fault, 
/**
 * `output` as a code with values, where it is the on-device classifier's reason.
 */
remark?: Remark, output: string, category: string | null, placement: Placement | null, checks: Array<CheckResult>, tools: Array<string>, run_ids: Array<string>, latency_ms: number, 
/**
 * With what judges used.
 */
usage: Usage, 
/**
 * Without it.
 */
own_usage: Usage | null, models: Array<Answering>, 
/**
 * The ids of those that were asked.
 */
agents: Array<string>, 
/**
 * No model had a part in the category or the draft.
 */
on_device: boolean, 
/**
 * By model.
 */
snapshots: { [key in string]: string }, };

export type TrialSide = { 
/**
 * The on-device classifier's guess, and whether it has proved that it may decide alone.
 */
guess: string | null, is_proved: boolean, 
/**
 * Those that a model was asked. Both sides name the same run where they would have asked the same.
 */
steps: Array<TrialStep>, decided_by: DecidedBy, reason: string, remark: Remark | null, summary: string, fields: { [key in string]: string | null }, rules: Array<string>, 
/**
 * Absent after a provider's failure.
 */
placement: Placement | null, cause: ReviewCause | null, reply: ReplyDraft | null, 
/**
 * Why the drafter's answer was no draft.
 */
reply_fault: Fault | null, };

export type TrialStep = { kind: RunKind, run_id: string, models: Array<string>, output: JsonValue | null, failure: RunFailure | null, latency_ms: number, usage: Usage, };

export type TriedTicket = { "from": "inbox", id: string, } | { "from": "typed", text: string, sender: string | null, };

export type UncheckedMove = { part: PlacedPart, from: string | null, to: string | null, cases: number, };

export type Upkeep = { retention: Retention, daily_backup: boolean, };

export type Usage = { requests: number, 
/**
 * Cached tokens are among these.
 */
input_tokens: number, output_tokens: number, cached_tokens: number, 
/**
 * Unknown as soon as one request had no price.
 */
cost: number | null, };

export type Whereabouts = { 
/**
 * Tells one person's windows apart.
 */
window: string, ticket_id: string | null, typing: boolean, };

/**
 * An input with the words in which a window shows the log, so that a search finds those too.
 */
export type Worded<Input> = { 
/**
 * By the action, subject, or name or value of a detail that they stand for.
 */
words?: { [key in string]: string }, } & Input;

export type ZendeskConfig = { url: string, 
/**
 * With it, the secret is an API token.
 */
email: string | null, 
/**
 * The OAuth client's identifier, for signing in and renewing tokens.
 */
client_id: string | null, 
/**
 * The secret is that client's, and Baton gets its own tokens with it.
 */
client_credentials?: boolean, write_back: boolean, };

export type ZoneChoice = { 
/**
 * An IANA name. Absent to follow the computer's.
 */
name: string | null, };
