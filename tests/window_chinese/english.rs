//! Finds the English in a Chinese text. Names, addresses and code are none.

use std::sync::LazyLock;

use regex::Regex;

use crate::support::ModelServer;

const PRODUCTS: &str = "Baton|Claude|DeepSeek|Excel|Fastmail|Gemini|Gmail|Google|Hugging Face|LM Studio|Microsoft|\
    Ollama|OpenAI|OpenRouter|PostgreSQL|Prometheus|QQ|Qwen|Slack|Word|Zendesk|Zoho";
const STANDARDS: &str = "API|Chat Completions|CSV|DELETE|GET|HTML|HTTP|IMAP|JavaScript|JSON Schema|JSON|Markdown|MCP|\
    OAuth|OTLP|PATCH|PDF|POST|PUT|Python|Responses|SMTP|STARTTLS|TLS|Webhook|YAML|fsync";
/// Terms and units that Chinese writes in Latin letters, and the name by which its readers find English.
const TERMS: &str = "A/B|AI|ID|kB|MB|[Tt]oken|Top p|English";
/// What a hint tells an engineer to type.
const TYPED: &str = "args|baton worker --metrics|X-Title|[A-Z]+(_[A-Z]+)+";
/// The names of time zones, which are the same in every language.
const ZONE: &str =
    r"UTC|(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Etc|Europe|Indian|Pacific)/[[:graph:]]+";
const CODE: &str = r"`[^`]*`|\{\{.*?\}\}";
/// A URL, a path, a mail address, or the name of a host, a database or a file.
const ADDRESS: &str =
    r"https?://[[:graph:]]*|:\d+/[[:word:]]+|(^|[\s：])/[^\s：，]+|[[:word:].-]*[.@][a-z0-9][[:word:].-]*";

static NOT_ENGLISH: LazyLock<Regex> = LazyLock::new(|| {
    let model = ModelServer::MODEL;
    let names = format!(r"(?-u:\b)({model}|{PRODUCTS}|{STANDARDS}|{TERMS}|{TYPED})(?-u:\b)");
    Regex::new(&format!("{CODE}|{ZONE}|{ADDRESS}|{names}")).unwrap()
});
static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new("[A-Za-z]{2,}").unwrap());

pub fn words_in(text: &str) -> Vec<String> {
    let rest = NOT_ENGLISH.replace_all(text, " ");
    WORD.find_iter(&rest).map(|word| word.as_str().to_owned()).collect()
}

#[test]
fn english_is_found_beside_names_addresses_and_code() {
    assert!(words_in("IMAP：无法连接 mail.example.com，请运行 `baton doctor`，见 /tmp/data/日志.txt").is_empty());
    assert_eq!(words_in("IMAP: login refused. 请重试"), ["login", "refused"]);
    assert_eq!(words_in("已移到Refunds，用时 3ms"), ["Refunds", "ms"]);
    assert_eq!(words_in("AIM 和 Tokens"), ["AIM", "Tokens"]);
}
