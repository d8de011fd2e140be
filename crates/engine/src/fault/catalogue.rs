//! Everything that can go wrong, with its English. Rows and journals store these, so a variant or a field is never
//! renamed or removed.

use super::{Explained, FileReport, Lines, Term};

worded! {
    /// What went wrong, as a code with values. The window words it in the reader's language.
    #[serde(tag = "code")]
    pub enum Fault {
        // Joining
        /// The words of a server, the system, a library or a person, or of a row that was stored as text.
        Verbatim { text: String } => "{text}",
        Explained { said: Explained } => "{said}",
        About { subject: String, cause: Box<Fault> } => "{subject}: {cause}",
        Because { what: Box<Fault>, cause: Box<Fault> } => "{what}: {cause}",
        Advised { what: Box<Fault>, advice: Box<Fault> } => "{what} {advice}",
        Also { first: Box<Fault>, second: Box<Fault> } => "{first}; {second}",
        Several { faults: Lines } => "{faults}",
        AtLine { line: u64, cause: Box<Fault> } => "line {line}: {cause}",
        AtColumn { line: u64, column: u64, cause: Box<Fault> } => "line {line}, column {column}: {cause}",
        AtRow { row: u32, cause: Box<Fault> } => "row {row}: {cause}",
        File { report: FileReport } => "{report}",
        Cancelled => "it was cancelled",

        // The system
        NoSuchFile => "there is no such file or folder",
        NoPermission => "the system does not permit it",
        NotAFolder => "it is not a folder",
        IsAFolder => "it is a folder",
        ConnectionRefused => "the connection was refused",
        NetworkUnreachable => "the network does not reach it",
        UnknownHost => "its name cannot be looked up",

        // The store
        NotFound { what: Term } => "no such {what}",
        Stale { what: Term } => "this {what} was changed by someone else in the meantime",
        Taken { what: Term } => "a {what} of that name already exists",
        Busy { what: Term } => "this {what} is being worked on by another window or command",
        DiskFull => "the disk is full; free some space and try again",
        DiskFailed { cause: String } => "the disk failed ({cause}); if it is full, free some space and try again",
        ReadOnly { cause: String } =>
            "the data folder cannot be written ({cause}); check its permissions, or set BATON_HOME to another folder",
        DatabaseDamaged { cause: String } =>
            "the database is damaged ({cause}); restore a backup with `baton restore FILE`",
        NewerDatabase { found: usize, known: usize } =>
            "the database was written by a newer Baton (format {found}, this one reads up to {known}); update Baton",
        DatabaseFailed { cause: String } => "the database failed: {cause}",
        WriterStopped => "the database failed: the writer has stopped",
        WritePanicked => "the database failed: a write met a fault in Baton, and was taken back",
        WriteRolledBack => "the disk failed (a write was rolled back); if it is full, free some space and try again",
        NotABackup { cause: String } => "it is not a backup that Baton can restore: {cause}",

        // PostgreSQL
        NotADatabaseUrl => "a database's address is postgres://USER:PASSWORD@HOST[:PORT]/DATABASE",
        UnknownSslMode { mode: String } => "sslmode is disable, prefer, require, verify-ca or verify-full, not `{mode}`",
        NoDatabaseAt { address: String, cause: Box<Fault> } => "cannot connect to PostgreSQL at {address}: {cause}",
        DatabaseSilent => "it does not answer",
        DatabaseLost => "the connection to the database is lost; try again when it is back",
        OldPostgres { version: String, oldest: u32 } => "this is PostgreSQL {version}, and Baton needs {oldest} or later",
        DatabaseEncoding { encoding: String } =>
            "the database's encoding is {encoding}; make one with `createdb --encoding UTF8 --template template0`",
        DatabaseStandby => "the database is a standby, or read-only; give the address of the primary",
        NoSchema => "the database's search_path names no schema that this user can use",
        NoTablesMade { cause: String } =>
            "Baton cannot make its tables ({cause}); it needs an empty database or schema that its user owns",
        TargetNotEmpty =>
            "that database holds a desk already, as it does after any command; give an empty one, or drop and create it",
        AtInDatabaseUrl => "the database's address has more than one @; in a user's name or password, write it as %40",
        KeyOpensNothing { cause: Box<Fault> } =>
            "this process could not use the desk's secrets: {cause}. If the key is lost, delete the rows of sealed_secrets",
        NoDeskToMove { folder: String } => "{folder} holds no baton.db to copy; set BATON_HOME to the desk's data folder",
        RestorePending => "a backup waits to be restored; start Baton once, or cancel that, and try again",
        CountsDiffer { table: String, read: i64, written: i64 } =>
            "the table {table} has {read} rows and its copy {written}, so nothing was kept",
        RestoreByCommand => "on PostgreSQL, stop every server and worker, and run `baton restore FILE`",
        NoFsync => "PostgreSQL runs with fsync off, so a power cut can lose what it has acknowledged",
        NoHoldWhenShared => "the other servers could not use a secret that this one only holds; set BATON_MASTER_KEY",
        AllowedLacks { flags: String } => "a worker does the servers' work, so it needs what they were given: add {flags}",
        ProcessGone => "the server that was doing this has stopped; start it again",

        // People and calls
        SignInNeeded => "sign-in is on: give --user and set BATON_PASSWORD",
        SignedOut => "sign in first",
        WrongPassword => "the name or the password is wrong",
        WrongPasswords { seconds: i64 } => "too many wrong passwords; try again in {seconds} s",
        LastAdmin => "a workspace must keep an admin who can sign in",
        NotAdminEverywhere => "this reaches other workspaces too, so it needs an admin of all of them",
        NameHeldElsewhere =>
            "an account of that name belongs to a workspace where you are no admin; choose another name",
        RoleNeeded { role: Term } => "this needs the {role} role",
        NameLength { most: usize } => "a name has 1 to {most} characters, on one line",
        ShortPassword { least: usize } => "a password has at least {least} characters",
        UnknownCall { name: String } => "there is no call `{name}`",
        NoKeyring { cause: String } =>
            "the system keyring cannot be used ({cause}). Unlock it, or install one such as GNOME Keyring or KWallet",

        // The team file
        InvalidTeam { problems: Lines } => "the team file is not valid:\n{problems}",
        YamlSyntax => "this is not valid YAML; check the indentation, colons, brackets and quotation marks",
        NotAmong { name: String, known: String } => "`{name}` is none of {known}",
        TeamVersion { known: u32, found: u32 } => "this Baton reads team files of version {known}, not {found}",
        UnknownId { what: Term, id: String } => "there is no {what} `{id}`",
        UnknownField { field: String } => "the output schema has no field `{field}`",
        ListedTwice { id: String } => "`{id}` is listed twice",
        NotItsTool { tool: String } => "`{tool}` is not among this agent's tools",
        MissingKey { key: String } => "`{key}` is needed here",
        ForeignKey { key: String } => "`{key}` has no meaning here",
        BadId => "an id has 1 to 64 of A-Z, a-z, 0-9, _ and -",
        BadUrl => "the address must begin with http:// or https:// and a fixed host",
        BadPattern { cause: String } => "not a regular expression: {cause}",
        BadSchema { cause: Box<Fault> } => "not a usable JSON Schema: {cause}",
        SchemaType => "its `type` must be `object`",
        BadTemplate { at: String, cause: Box<Fault> } => "the instructions cannot be filled in at `{at}`: {cause}",
        TemplateSyntax => "this is not a valid template; check that its braces are closed",
        UnknownFact => "there is no such variable",
        OutOfRange { range: Term } => "must be {range}",
        FieldNeverFilled { field: String } => "no category and no agent's output schema has the field `{field}`, so this does nothing",
        NoComparison { pattern: String } => "{pattern:?} is read as a regular expression; a comparison is written like \"< 0.7\" or \">= 100\"",
        ReplacedKey { key: String } => "Baton supplies `{key}` for this step, so only its description is taken from here",
        Unreachable => "no chat, handoff, tool, guardrail or triage step leads to this agent",
        IdleInputGuardrail => "input guardrails run only for the agent that a run starts with",
        LongInstructions => "instructions this long are followed less well; consider splitting the agent",
        VagueDescription => "a model chooses tools by their description: say what it does, and when to use it",
        ManyParameters => "models fill in this many parameters unreliably",
        UnusedGuardrail => "no agent or tool uses this guardrail, so it never runs",
        AlreadyLive => "this is the live version already",
        NoEntryForChat => "this team has no `entry` agent for a chat to start with",
        NoEntryForProgram => "this team has no `entry` agent for a program to start with",
        NoTriage => "this team has no `triage` section with categories",

        // Runs
        NoSuchAgent { agent: String } => "the team has no agent `{agent}`",
        AgentWithoutModel => "the agent has no model",
        NoEvents => "the run has no events",
        RunCancelled => "The run was cancelled.",
        MaxTurns { most: u32 } => "The limit of {most} model requests was reached.",
        AgentsTooDeep { most: u8 } => "agents may call agents at most {most} deep",
        ModelRefused { refusal: Box<Fault> } => "The model refused: {refusal}",
        ContentFiltered => "the provider's content filter stopped the answer",
        TokensUsedUp => "The token limit was used up before the model wrote anything.",
        NoForcedCall => "The model answered without the tool call that `tool_choice` demands.",
        InvalidAnswer { cause: Box<Fault> } => "The model's answer is not valid: {cause}",
        Endless => "it went on without end, so keep each field to one short sentence",
        CutByTokenLimit { cause: Box<Fault> } => "the token limit cut it off; {cause}",
        InvalidJson { cause: String } => "it is not valid JSON ({cause})",
        NoJsonObject => "it holds no JSON object",
        NoEvidence { field: String, value: String } =>
            "`{field}` is \"{value}\", which occurs in no tool result of this run",
        EndedOnToolResult => "The run ended on a tool's result, which is no answer to this step.",
        NotResumable => "this run is part of another run, an eval or a replay, and cannot be resumed by itself",
        NothingToDecide => "nothing in this run waits for a decision; it may have been decided already",
        CallNotWaiting { ids: String } => "that call waits for no decision; those that do are {ids}",
        AgentGone { agent: String } => "the draft has no agent `{agent}` to go on with",

        // Guardrails
        InputBlocked { why: Box<Fault> } => "The message was {why}",
        OutputBlocked { why: Box<Fault> } => "The answer was {why}",
        BlockedBy { guardrail: String, reason: Box<Fault> } => "blocked by the guardrail `{guardrail}`: {reason}",
        PersonalDataInNumber => "The answer has personal data in a number field.",
        DeniedPattern => "it matches a denied pattern",
        PersonalData { kind: Term } => "it holds personal data ({kind})",
        TooShort { length: usize, least: usize } => "it has {length} characters, fewer than {least}",
        TooLong { length: usize, most: usize } => "it has {length} characters, more than {most}",
        NoVerdict { cause: Box<Fault> } => "its judge gave no verdict ({cause})",
        JudgeNeedsApproval => "it called a tool that needs approval",

        // HTTP
        Certificate { host: Term, cause: Term } =>
            "the certificate of {host} is not accepted ({cause}). If your company signs its own certificates, add its \
             root certificate to the system's trust store",
        HostTimeout { host: Term } => "{host} did not answer in time",
        CannotConnect { host: Term, cause: Term } =>
            "cannot connect to {host} ({cause}). Check the address, the network and the proxy",
        BadRequest { cause: Term } => "the request cannot be made: {cause}",
        ConnectionFailed { host: Term, cause: Term } => "the connection to {host} failed ({cause})",
        HeaderName { name: String } => "`{name}` is not a header name",
        HeaderValue { name: String } => "the header {name} cannot hold a line break or a control character",

        // What a provider does
        ProviderAnswered { provider: String, status: u16, said: Box<Fault> } => "{provider} answered {status}: {said}.",
        ProviderFailed { provider: String, said: Box<Fault> } => "{provider} failed: {said}.",
        ProviderUnreached { provider: String, cause: Box<Fault> } => "{provider}: {cause}.",
        NoMessage => "no message",
        AnswerEnded { reason: String } => "the answer ended with `{reason}`",
        ResponseStatus { status: String } => "the response is `{status}`",
        AddCredit => "Add credit at the provider, or choose another one.",
        NoKeySent => "No API key was sent: give this provider one.",
        CheckKey => "Check the API key.",
        CheckModel => "Check the model's name, the address and the API.",
        NotAModelApi { provider: String, said: Box<Fault> } =>
            "{provider} did not answer like a model API. Check the address and the API. It sent: {said}",
        AnswerBrokeOff { provider: String } => "{provider}: the answer broke off before its end",
        BrokenStream { provider: String, cause: String } => "{provider} sent a broken stream: {cause}",
        AnswerTooLarge { provider: String, mebibytes: usize } =>
            "{provider} sent over {mebibytes} MiB for one answer. Set `max_tokens`.",
        RequestEnded => "the request has ended",
        Silence { provider: String, seconds: f64 } => "{provider} sent nothing for {seconds} s.",
        NoOutput { provider: String, seconds: f64 } =>
            "{provider} kept the connection open for {seconds} s without answering.",
        AnswerUnfinished { provider: String, seconds: f64 } =>
            "{provider} did not finish its answer in {seconds} s. Set `max_tokens`, or a longer time-out.",
        ModelRests { seconds: u64, cause: Box<Fault> } =>
            "This model keeps failing, so it rests for {seconds} s. {cause}",
        TeamNotTaken { agents: String, cause: Box<Fault> } =>
            "It answers, but not what the live team's {agents} would send. {cause}",

        // Setting a provider up
        UnknownProvider { name: String } => "There is no provider named `{name}`. Add it in Settings > Models.",
        NoProvider => "No provider is set up. Add one in Settings > Models, or set OPENAI_BASE_URL.",
        NoModel => "No model is chosen. Name one in the team, or set OPENAI_MODEL.",
        BudgetUsedUp => "This month's budget is used up. Raise it in Settings > Models.",
        KeyMissing { provider: String } =>
            "the key of {provider} is not in the keyring; enter it again in Settings > Models",
        HeadersMissing { provider: String } =>
            "the headers of {provider} are not in the keyring; enter them again in Settings > Models",
        HeaderEmpty { name: String } => "enter a value for the header {name}",
        ProviderAddress => "the provider's address must be like https://host/v1 or http://localhost:8080/v1",
        SecretInAddress =>
            "the provider's address must not hold a user name or password: give the secret as the API key",
        TimeoutRange => "a time-out is above 0 and at most 86400 seconds",
        ConcurrencyRange => "requests at a time are a whole number from 1 to 1000",
        ChooseModel => "choose a model, or type its name",
        NegativePrice => "prices and the budget cannot be negative, and a limit must be 1 or more",
        Currency => "a currency is three capital letters, such as USD or CNY",

        // Tools
        ConsentNeeded { tools: Lines } =>
            "these tools need your consent:\n{tools}\nAllow them in the studio, or pass --trust.",
        ToolCalls { tool: String, url: String } => "  {tool} calls {url}",
        ToolStarts { tool: String, command: String } => "  {tool} starts {command}",
        ToolStartsWith { tool: String, command: String, variables: String } =>
            "  {tool} starts {command} with the variables {variables}",
        UsingSecrets { what: Box<Fault>, secrets: String } => "{what}, using the secrets {secrets}",
        ToolRoles { tool: String } => "your role is not among those of `{tool}`",
        ToolTimeout { seconds: f64 } => "no answer within {seconds} s",
        SecretMissing { name: String, variable: String } =>
            "the secret {name} is not set; add it in Settings > Tools, or set {variable}",
        SecretUnset { name: String } => "the secret {name} is not set",
        SecretName => "a secret's name has 1 to 64 of A-Z, a-z, 0-9 and _",
        SecretEmpty => "the secret is empty",
        NoFixedHost => "the address must begin with a fixed host",
        EmptyPathPart { name: String } => "`{name}` cannot be empty, `.` or `..`",
        InvalidAddress { cause: String } => "the address is not valid: {cause}",
        ProgramNotFound { program: String } => "`{program}` was not found. Install it, or give its whole path",
        ProgramNotStarted { program: String, cause: String } => "`{program}` cannot be started: {cause}",
        NotAnMcpServer { program: String, said: String } => "`{program}` did not start as an MCP server: {said}",
        McpUnreached { cause: String } => "the MCP server cannot be reached: {cause}",

        // Tickets, chats and knowledge
        ChatTitle => "a chat needs a title",
        ChatUnfinished => "this chat is still being answered or waits for an approval; decide or stop that first",
        MessageEmpty => "the message is empty",
        PhotosNotAllowed => "this workspace sends no photos to models; an admin can allow it in Settings > Privacy",
        TooManyPhotos { most: usize } => "a message has at most {most} photos",
        NotAPhoto => "this is no JPEG, PNG, GIF or WebP picture that can be read",
        MessageLength { most: usize } => "a message has at most {most} characters",
        NoteEmpty => "the note is empty",
        TypedLength { length: usize, most: usize } =>
            "a note or a reply has at most {most} characters, and this one has {length}; shorten it, or attach a file",
        NotOneMailbox => "only tickets from one mailbox can be merged or split",
        ArticleIncomplete => "an article needs a title and a text",
        SavedReplyIncomplete => "a saved reply needs a title and a text",
        NoDrafter => "the team names no `draft` agent",
        DraftWaits => "the drafter called a tool that needs approval; decide it beside the ticket",
        InventedSource { title: String } =>
            "the draft cites {title}, which was not among the articles found, so it was dropped",

        // Sources
        SameMailbox { name: String } => "this mailbox is a source already, named {name}",
        MailboxIncomplete => "a mailbox needs a login and a folder",
        NoSuchFolder => "there is no such folder",
        SourceSecretMissing =>
            "it has no password or token; enter it in Settings > Sources, or set BATON_SOURCE_SECRET",
        SecretForNewServer => "enter the password or token again for the new server",
        SecretForSavedSource => "BATON_SOURCE_SECRET goes only to a saved source; enter the password, or save it first",
        RepliesWaiting => "it has replies that have not gone yet; send them or take them back in the Outbox first",
        ZendeskAddress => "Zendesk's address is like https://example.zendesk.com",
        ZendeskToken => "Zendesk did not accept the token",
        ZendeskUnauthorised { status: String } => "Zendesk did not accept the token ({status})",
        ZendeskAnswered { status: String, said: String } => "Zendesk answered {status}: {said}",
        NotZendesk { key: String, cause: String } => "the server did not answer like Zendesk (`{key}`: {cause})",
        DeletedInZendesk => "the ticket has been deleted in Zendesk",

        // Mail servers
        MailServerIncomplete => "a mail server needs a host name, such as imap.example.com, and a port",
        Unencrypted { host: String } =>
            "{host} would be sent the password unencrypted; going without TLS is for loopback only",
        NotAHostName { host: String } => "{host} is not a host name",
        NotAMailAddress { address: String } => "{address:?} is not a mail address",
        ServerSaid { what: Box<Fault>, said: String } => "{what} (the server said: {said})",
        ServerUnreached { host: String, port: u16 } => "cannot connect to {host}:{port}",
        ServerSilent { host: String, port: u16 } => "{host}:{port} did not answer; check the port and the kind of TLS",
        ServerTimeout => "the server did not answer in time",
        ServerClosed => "the server closed the connection",
        TlsFailed { host: String } => "TLS with {host} failed",
        StarttlsRefused => "the server refused STARTTLS",
        NoGreeting => "the server sent no IMAP greeting",
        NotImap => "the server's answer is not IMAP",
        LoginFailed => "logging in failed",
        LoginRefused => "the login was refused; check the name and the password or authorisation code",
        LoginPostponed => "the server takes no login just now",
        TokenRefused => "the token was refused; check that the account which signed in may use this mailbox",
        MailboxClosed =>
            "the sign-in worked, but the mailbox did not open; check the login, the account's rights to it, and that \
             IMAP is on",
        SendingOff => "sending is switched off for this mailbox; its admin must allow Authenticated SMTP",
        NoPasswords => "SMTP: the server takes no password; it may need OAuth",
        NoTokens => "SMTP: the server takes no OAuth token",
        FolderUnopened { name: String } => "the folder {name} cannot be opened",
        FoldersUnlisted => "the folders cannot be listed",
        SearchFailed => "the search for new mail failed",
        FetchFailed => "fetching failed",
        MailsLeftOut => "fetching failed: the server left some mails out",
        MailsWithheld { mails: usize, cause: Box<Fault> } =>
            "the server did not hand over {mails} of the mails, and will be asked again: {cause}",
        WaitingFailed { cause: String } => "waiting for mail failed: {cause}",
        NoSentFolder => "there is no folder for sent mail, and none can be made",
        SubscribingFailed => "subscribing failed",
        CopyRefused => "the server did not take the copy",

        // The outbox
        ReplyEmpty => "the reply is empty",
        NoRoute => "this ticket came from no mailbox or helpdesk that Baton can answer through",
        RepeatedReply => "this reply has been sent already",
        InternalSource { titles: String } =>
            "the reply rests on an article that is now internal ({titles}); rewrite it, or send it knowingly",
        AlreadySent => "it has left already, and cannot be taken back",
        ReplyPutOff => "the server put the reply off",
        ReplyRefused => "the server refused the reply",
        BrokeWhileSending { cause: String } => "the connection broke while the reply was sent ({cause})",
        StoppedWhileSending => "Baton was stopped while it sent this",
        RestoredWhileWaiting => "a backup was restored, and this may have gone out after it was made",
        NoSmtpServer => "the source has no SMTP server any more",
        FolderCannotSend => "a folder cannot send",

        // OAuth
        NoClientId => "OAuth needs the client ID of your registered app",
        OauthAddress => "an OAuth address begins with https://, and holds no name or password",
        NoTokenAddress => "this provider needs a token address",
        NoAuthorisationAddress => "signing in with a browser needs an authorisation address",
        NoDeviceAddress => "signing in with a code needs a device code address",
        GmailNeedsBrowser => "Gmail allows signing in with a browser only",
        NoTenant => "an app that signs in as itself needs your tenant ID",
        BadTenant => "a tenant is a directory ID, or a domain such as example.onmicrosoft.com",
        NoPersonSignsIn => "signing in needs a source with an OAuth client that a person signs in to",
        NotSignedIn => "nobody has signed in yet; do so in Settings > Sources, or with `baton source sign-in`",
        SignInEnded { cause: Box<Fault> } =>
            "the sign-in has ended; sign in again in Settings > Sources, or with `baton source sign-in`: {cause}",
        SignInTimeout => "nobody signed in before the time ran out; try again",
        SignInPort { port: u16, cause: String } => "port {port} is needed for signing in: {cause}",
        AccessDenied { said: String } => "access was not granted ({said})",
        AppRefused { said: String } =>
            "the app was not accepted; check its client ID, its secret and the way it signs in ({said})",
        SignInRefused { said: String } => "the sign-in server refused the request ({said})",
        NoTokenGiven { status: String } => "the sign-in server gave no token ({status}); check its address",
        NotOauth => "the sign-in server's answer is not OAuth; check its address",
        NoRefreshToken => "no refresh token came, so the sign-in would soon end; add offline_access to the scope",

        // Learning
        NotDownloaded { file: String, cause: Box<Fault> } =>
            "{file} was not downloaded: {cause}. Try again to go on from here, or use a mirror or a folder",
        WrongChecksum => "the server sent a file whose checksum is wrong, and it was thrown away",
        MirrorAddress => "the mirror must be an address like https://host",
        NotTheModelFile { model: String, revision: String } =>
            "it is missing, or not the file of {model} at revision {revision}",
        ModelDamaged { path: String, cause: String } =>
            "cannot use {path}: {cause}. Run `baton model download` to fetch it again",
        NoLabels => "no row has a category; name that column \"category\", or sort the files into one folder for each",
        UnknownLabels { labels: String } =>
            "none of the file's labels ({labels}) is a category of the team; add them with --add-categories",
        TooFewToGroup { found: usize, least: usize } =>
            "finding categories takes at least {least} different tickets, and there are {found}",
        GroupCount { most: usize } => "these tickets can be sorted into 2 to {most} categories",
        CategoryName { most: usize } => "give each category a name, of up to {most} characters",
        ChangedSinceGrouped => "it has changed since its categories were proposed; find them again",
        TooManyLabels { labels: usize, most: usize } =>
            "the file has {labels} different labels, more than the {most} categories that Baton adds; check its \
             category column",
        PrecisionRange => "a precision target lies between 0.5 and 1",
        LearningCancelled => "learning was cancelled; it goes on from here the next time",
        ClassifierStopped => "the on-device classifier stopped unexpectedly",
        NoAssessment => "no assessment",

        // Evals
        CaseIncomplete => "a case needs a text and at least one check",
        CheckWithoutField => "a field check needs the field's name",
        CheckWithoutValue => "a check needs a value",
        NotAPattern { value: String } => "{value:?} is not a regular expression",
        NotANumber { value: String } => "{value:?} is not a number",
        NotACategory { value: String } => "{value:?} is no category of the team",
        UnusableSchema { cause: Box<Fault> } => "the schema is not usable: {cause}",
        NotAQueue { value: String } => "{value:?} is no queue of the team",
        NotAPriority { value: String } => "{value:?} is not high, medium or low",
        NothingToDraftFrom => "No article matches this text, so the drafter was not asked.",
        OnlyGivenCategory => "this agent is told a case's category, so each case needs another check too",
        BadHistory => "`history` is a list of turns, each with a `role` (user or assistant) and a `content`",
        AgentsCannotRun => "these differ in agents or models, which cannot run without a provider; connect one in Settings > Models, or set OPENAI_BASE_URL",
        UnknownSplit => "the split must be train, validation or test",
        EvalIncomplete => "an eval needs cases, one to four sides, and 1 to 100 repeats",
        CapWithoutPrice => "a cap on cost needs the model's price; add it in Settings > Models",
        CostUnknown => "unknown: the model has no price",
        NoAgentForCases => "the team lacks the agent that these cases are for",
        JudgeFailed { cause: Box<Fault> } => "The judge gave no verdict: {cause}",
        SplitsIncomplete => "proposing needs cases in each of the train, validation and test splits; add more",
        SmallBudget { least: u64 } => "one round on this dataset takes {least} requests; raise the budget",
        ProposalBudgetUsedUp => "The proposal's budget of requests is used up.",
        NothingToTry => "the draft is the live version, so there is nothing to try",
        ShareRange => "the share must be above 0 and at most 1",

        // Upkeep
        AlertRanges => "a share runs from 0 to 100%, a latency is above 0, and the factor is above 1",
        OtlpAddress => "an OTLP address is like http://localhost:4318/v1/traces, without a password",
        PeriodRange => "a period is 1 day or more",
        NotACustomer => "name the customer by a mail address or a phone number",
        BackupOverDatabase => "that is the database itself",
        BackupUnwritable => "it cannot be written; check the folder and its permissions",
        DatabaseOpen => "a window, a server or a worker has the database open; close it first",
        OnDeviceOnly => "none is set up, so tickets are triaged on this device; add one in Settings > Models",
        ModelNotDownloaded => "it is not downloaded; run `baton model download`",
        NoBackupYet => "the data folder has none yet; run `baton backup FILE`",
        OutboxStuck { entries: usize } => "{entries} entries wait for a person in the window's Outbox",

        // A server
        NotListed { host: String } =>
            "{host} is a loopback, private or link-local address; the operator can list it with --allow-host",
        RedirectNotListed { host: String } => "it points on to {host}, which the operator can list with --allow-host",
        ProgramNotListed { program: String } =>
            "this server does not start `{program}`; the operator can list it with --allow-program",
        VariableNotAllowed { name: String } => "on a server a tool cannot set `{name}`, which changes what a program runs",
        HostSpelling { text: String } => "`{text}` is not a HOST or a HOST:PORT",
        OperatorOnly => "on a server only the operator does this, on its command line",
        NotServed => "--operator needs a data folder or database that `baton serve` has used",
        NeedsServer => "this needs a team's server",
        JoinByInvitation => "on a server a person joins by invitation, with a password of their own",
        SignInStaysOn => "on a server sign-in is always on",
        NeedsSession => "an API token cannot do this; sign in",
        IntakeOnly => "this token can only hand in tickets and read them by their id",
        PathOnServer => "a server takes no path; upload the file and give its handle, or name a download",
        NothingToUpload => "it holds no file to upload",
        FileName => "a file's name must be a relative path without `..`, of at most 255 bytes a part",
        TooLarge { bytes: u64 } => "the request is larger than the limit of {bytes} bytes",
        UploadsFull { mebibytes: u64, files: usize } =>
            "your uploads of the last hour are at the limit of {mebibytes} MiB or {files} files",
        TooManySockets => "too many windows are connected; close one",
        TooManyCommands => "the server is running as many commands as it takes; try again in a moment",
        RequestBroke => "the request broke off, or took too long",
        BodyNotJson { cause: String } => "the body is not JSON: {cause}",
        ForeignOrigin => "the request comes from another site's page",
        NoSuchRoute => "there is no such route or method; see /api/openapi.json",
        NoScreens => "this build holds no screens; build it with `--features ui`",
        NoMasterKey => "this server has no BATON_MASTER_KEY, so it cannot keep a secret",
        BadMasterKey => "BATON_MASTER_KEY must be 32 bytes in base64, as from `openssl rand -base64 32`",
        OtherMasterKey => "a secret was stored under another BATON_MASTER_KEY; set that one, or enter the secret again",
        NoPasswordYet => "no user has a password yet; make the first with `baton user add NAME`",
        ServedAlready => "another `baton serve` is using this data folder",
        PlainHttp => "plain HTTP is only for loopback; give --tls-cert and --tls-key, or an https --public-url",
        ServerAddress => "a server's address is https://HOST[:PORT], with no path; http:// is only for this computer",
        NeedsPublicUrl => "name the address at which people reach this server, with --public-url",
        NotBaton { host: String, status: u16 } => "{host} answered {status}: Baton is not running there just now, or the address is wrong",
        NoToken => "BATON_SERVER is set, so BATON_TOKEN must hold an API token of that server",
        TokenRefusedByServer => "the server does not take this BATON_TOKEN; it is wrong, or has been revoked",
        CommandCutOff => "the connection broke before the command ended, so it may have done part of its work",
        TokenOfAnother => "BATON_TOKEN says who you are on a server, and it is not that --user",
        LinkUsed => "this link has been used, has expired or was withdrawn; ask for a new one",
        NameIsTaken => "that name is taken. If the account is yours, give its password; otherwise choose another name",
        AlreadyMember => "you are a member already; sign in",
        NoSingleSignOn => "this server has no single sign-on",
        SingleSignOnFailed { cause: Box<Fault> } => "single sign-on failed: {cause}",
        SeeServerLog => "the provider refused it, or could not be reached; the server's log has the cause",
        SingleSignOnLapsed => "this sign-in was not begun in this browser, or took too long; begin again",
        UnknownIdentity => "no account here belongs to that sign-in; ask an admin for an invitation",
        IdentityTaken => "that sign-in belongs to another account here",
        UnknownZone { name: String } => "`{name}` is not a time zone such as Asia/Shanghai",
        WrittenSince => "the customer or a colleague has written since you began; read that, then send again",
        TicketEmpty => "a ticket needs a `body`",
        RotaRange { most: u32 } => "a person can be given 1 to {most} tickets at a time",
        WebhookAddress => "a webhook's address begins with https:// or http://, and holds no password",
        WebhookSecret => "a signing secret is `whsec_` and then at least 24 bytes in base64",
        WebhookAnswered { status: String } => "the webhook answered {status}",

        // The desk's day
        RuleIncomplete => "a rule needs a name, something to look for, and something to do",
        NotASender { sender: String } => "`{sender}` is neither a mail address nor a domain such as @example.com",
        TagName { most: usize } => "a tag has 1 to {most} characters, and no comma or quote",
        TargetRange { hours: u32 } => "a reply target lies between one minute and {hours} hours",
        BusinessHours => "business hours need at least one day, and each day must close after it opens",
        NotADate { text: String } => "`{text}` is not a date such as 2026-12-25",
        PeriodBackwards => "the period ends before it begins",
        ViewIncomplete => "a view needs a name and a search",
        FilterValue { filter: String, choices: String } => "`{filter}` is not known; choose from {choices}",
        NoOrderColumn { table: String, column: String } => "the table `{table}` has no column `{column}`",
        NotALookupTool { tool: String } => "`{tool}` is not a tool of the live team that only reads and takes one argument",
        PlaceholderLeft { placeholder: String } => "{placeholder} has no value; fill it in or take it out",
        TooManyCopies { most: usize } => "a mail can go to at most {most} addresses",
        FilesTooLarge { megabytes: u64 } => "a mail's files can have {megabytes} MB in all",
        NotAFileToAttach => "a folder cannot be attached; choose its files",
        MailIncomplete => "a mail needs a recipient and a subject",
        NoMailRoute => "it did not come by a mailbox that can send",
        ReplyToSpam => "it is spam or automatic mail",
        SameCustomer => "this customer gets the same text on another ticket",
        TooManyReplies { most: usize } => "one reply can go to at most {most} tickets at a time",
        NothingToEnclose => "a note in the helpdesk can have no copies and no files",
        DraftCancelled => "the drafting was stopped",
        AlertIncomplete => "an alert needs a name, at least one event and, by mail, a recipient",
        NoBotAddress => "give the bot's webhook address",

        // The command line
        NoPasswordOnStdin => "give the new password on stdin",
        Stopped => "stopped; the same command goes on from here",
        NoImapHost => "name this provider's IMAP server with --host",
        CannotListen { address: String, cause: String } => "cannot listen at {address}: {cause}",
        StdinUnreadable { cause: String } => "stdin cannot be read: {cause}",
        NoSecretOnStdin { what: Term } => "give the {what} on stdin, or set BATON_SOURCE_SECRET",
        SignInNotKept => "BATON_SOURCE_SECRET is set, so the sign-in would not be kept; add --print-secret",
        SecretIsClientSecret => "with --flow app, BATON_SOURCE_SECRET is the client secret itself",
        SignInCancelled => "the sign-in was cancelled",
    }
}
