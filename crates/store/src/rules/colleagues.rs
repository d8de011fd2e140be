//! Whom a note mentions, and whose turn it is.

use crate::accounts::Member;

/// The members whose name follows an `@`. Of two names that both fit, the longer is meant.
pub(crate) fn mentioned<'a>(note: &str, members: &'a [Member]) -> Vec<&'a Member> {
    let note = note.to_lowercase();
    // Chinese puts no space around a name, so only a Latin letter or a digit makes it part of another word.
    let joins = |letter: char| letter.is_alphanumeric() && letter < '\u{2e80}';
    let signs = note.match_indices(['@', '＠']).filter(|(at, _)| !note[..*at].ends_with(joins));
    let named_by = |after: &str| {
        let fits = |member: &&Member| {
            let name = member.name.to_lowercase();
            after.strip_prefix(&name).is_some_and(|rest| !(name.ends_with(joins) && rest.starts_with(joins)))
        };
        members.iter().filter(fits).max_by_key(|member| member.name.len())
    };
    signs.filter_map(|(at, sign)| named_by(&note[at + sign.len()..])).collect()
}

/// Who gets the next tickets, one after the other, beginning after `last`. Each id comes with the room that it has.
pub(crate) fn turns(mut room: Vec<(String, u32)>, last: &str) -> Vec<String> {
    room.sort();
    let first = room.partition_point(|(id, _)| id.as_str() <= last);
    room.rotate_left(first);
    let rounds = room.iter().map(|(_, free)| *free).max().unwrap_or_default();
    (0..rounds).flat_map(|round| room.iter().filter(move |(_, free)| *free > round)).map(|(id, _)| id.clone()).collect()
}
