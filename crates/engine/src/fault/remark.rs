//! What Baton itself writes that is no error. Rows store these, so a variant or a field is never renamed or removed.

use super::Quoted;

worded! {
    #[serde(tag = "remark")]
    pub enum Remark {
        // Why the on-device classifier chose a category
        Unrecognised => "Nothing in the text resembles a known category.",
        ByMeaning => "Classified on this device by its overall meaning.",
        ByWords { words: Quoted } => "Classified on this device by the words {words}.",

        // The notes of versions that Baton publishes
        CategoriesLearned { categories: usize } => "+{categories} categories from history",
        CategoriesFound { categories: usize } => "+{categories} categories found in tickets",
        PrecisionSet { precision: f64 } => "auto_route.precision: {precision}",
        ShadowPromoted => "↑ shadow",
        SplitPromoted => "↑ A/B",
        RolledBack { version: i64 } => "↩ v{version}",
        InEnglish => "English",
        InChinese => "Simplified Chinese",

        // What the Python export leaves out
        OmittedTriage => "the triage section",
        OmittedOnDevice => "the on-device classifier, the cache and the desk's rules, so a model decides every ticket",
        OmittedArticles => "the articles, for which it searches the folder `articles` by words",
        OmittedRows { id: String } => "{id}: the table's rows, which it reads from the folder `tables`",
        OmittedSearchLimits { id: String } => "{id}: its least score and its category",
        OmittedTemplate { id: String } => "{id}: dynamic instructions, which are filled in with today's values",
        OmittedProvider { id: String } => "{id}: its provider",
        OmittedFallback { id: String } => "{id}: its fallback models",
        OmittedEvidence { id: String } => "{id}: the evidence check",
        OmittedTimeout { id: String } => "{id}: its time-out",
        OmittedGuardrail { id: String } => "{id}: this kind of guardrail",
        OmittedTool { id: String } => "{id}: this kind of tool",
        OmittedRoles { id: String } => "{id}: its roles",
        OmittedResultGuardrails { id: String } => "{id}: the guardrails on its result",

        // The doctor
        LiveVersion { version: i64 } => "version {version}",
        Postgres { version: String, address: String } => "PostgreSQL {version} at {address}, without TLS",
        PostgresOverTls { version: String, address: String } => "PostgreSQL {version} at {address}, over TLS",
        BackupsByOperator => "on PostgreSQL none is made daily; schedule `pg_dump` or `baton backup FILE`",
    }
}
