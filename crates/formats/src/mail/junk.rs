//! Recognises spam by what the mail server said of it, and mail that was sent to many. In doubt it is a customer's.

use super::address::{self, are_colleagues, domain};
use super::headers::Headers;
use super::{Junk, Mail, author, subject};
use crate::pattern::Pattern;

static SAYS_YES: Pattern = Pattern::new(r"^(?:yes|true|1|spam)\b");
static MARKED_SUBJECT: Pattern = Pattern::new(r"(?i)^\s*(?:\*{3,}\s*spam\s*\*{3,}|\[spam\]|\{spam\??\}|\[垃圾邮件\])");
const VERDICTS: [&str; 6] = ["X-Spam-Flag", "X-Spam-Status", "X-Spam", "X-Bogosity", "X-Gm-Spam", "X-QQ-SPAM"];
/// Microsoft's spam confidence level, from which it files a mail as junk.
const JUNK_LEVEL: i32 = 5;

pub(super) fn kind(mail: &Mail, headers: &Headers) -> Option<Junk> {
    if is_flagged(mail, headers) { Some(Junk::Flagged) } else { is_bulk(mail, headers).then_some(Junk::Bulk) }
}

/// A sender can add a header that says no, so each one counts.
fn is_flagged(mail: &Mail, headers: &Headers) -> bool {
    let any = |name: &str, holds: fn(&str) -> bool| headers.keywords(name).any(|value| holds(&value));
    VERDICTS.into_iter().any(|name| any(name, |value| SAYS_YES.is_match(value)))
        || any("X-MS-Exchange-Organization-SCL", |level| level.parse().is_ok_and(|level: i32| level >= JUNK_LEVEL))
        || any("X-Forefront-Antispam-Report", |report| report.contains("sfv:spm"))
        || any("X-Rspamd-Action", |action| ["add header", "rewrite subject", "reject"].contains(&action))
        || (MARKED_SUBJECT.is_match(&mail.subject) && mail.references.is_empty())
}

fn is_bulk(mail: &Mail, headers: &Headers) -> bool {
    let Some(sender) = mail.sender() else { return false };
    let says_so = headers.has("List-Unsubscribe") || ["bulk", "junk"].contains(&headers.keyword("Precedence").as_str());
    // A form or a marketplace sends through the same services as a newsletter, but for somebody else.
    let names_a_customer = author::address_field(&mail.body).is_some()
        || mail.on_behalf_of.as_ref().is_some_and(|named| {
            !are_colleagues(&named.address, &sender.address) && !address::is_impersonal(&named.address)
        });
    let is_written = !mail.references.is_empty() || subject::is_forward(&mail.subject);
    let is_own = mail.is_at_destination(&sender.address);
    says_so && mail.automatic.is_none() && !names_a_customer && !is_written && !is_own && !passed_a_group(mail, headers)
}

/// A list that people can write to, or one of the desk's own.
fn passed_a_group(mail: &Mail, headers: &Headers) -> bool {
    let marks = ["Mailing-List", "X-BeenThere", "X-Original-Sender", "X-Original-From", "X-Google-Group-Id"];
    let list_id = headers.keyword("List-Id");
    let is_the_desks =
        |to: &super::Contact| list_id.trim_end_matches('>').ends_with(&format!(".{}", domain(&to.address)));
    marks.into_iter().any(|name| headers.has(name))
        || headers.keyword("List-Post").contains('@')
        || mail.original_from.is_some()
        || mail.recipients.iter().any(is_the_desks)
}
