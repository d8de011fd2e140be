//! The words that stand inside a fault's sentence, and have to be translated with it.

use super::Explained;

worded! {
    #[serde(tag = "term")]
    pub enum Term {
        /// A host, a library's words, or a word that is not listed here.
        Named { name: String } => "{name}",
        Explained { said: Explained } => "{said}",

        // Things
        Agent => "agent",
        Alert => "alert",
        Article => "article",
        Attachment => "attachment",
        Case => "case",
        Category => "category",
        Chat => "chat",
        ClientSecret => "client secret",
        Conversation => "conversation",
        Database => "database",
        Dataset => "dataset",
        Download => "download",
        Draft => "draft",
        Eval => "eval",
        Example => "example",
        Experiment => "experiment",
        File => "file",
        Guardrail => "guardrail",
        Job => "job",
        Link => "link",
        Message => "message",
        ModelRequest => "model request",
        PasswordOrToken => "password or token",
        Proposal => "proposal",
        Provider => "provider",
        Queue => "queue",
        Restore => "restore",
        Rule => "rule",
        Run => "run",
        SavedReply => "saved reply",
        Secret => "secret",
        Setting => "setting",
        SigningSecret => "signing secret",
        Source => "source",
        SourceOutbox => "source's outbox",
        Table => "table",
        Team => "team",
        Ticket => "ticket",
        Token => "token",
        Tool => "tool",
        Trial => "trial",
        User => "user",
        Version => "version",
        View => "view",
        Workspace => "workspace",

        // Roles
        Support => "support",
        Engineer => "engineer",
        Admin => "admin",

        // Personal data
        Email => "email",
        IdNumber => "id number",
        Card => "card",
        Phone => "phone",

        // What a setting may be
        Positive => "1 or more",
        Temperatures => "0 to 2",
        Probabilities => "0 to 1",
        Precisions => "above 0 and at most 1",
        Timeouts => "above 0 and at most 86400",
        Mapping => "a mapping",
        List => "a list",
        Text => "a text",
        TrueOrFalse => "`true` or `false`",
        Number => "a number",
        WholeNumber => "a whole number, 0 or more",
        HttpMethods => "GET, POST, PUT, PATCH or DELETE",

        // Stand-ins
        TheServer => "the server",
        NoCause => "no cause given",
    }
}
