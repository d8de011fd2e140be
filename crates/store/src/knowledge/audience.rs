//! Once internal, an article stays so until a person says otherwise, however it is renamed, deleted or added again.

use super::Article;
use super::drafts::{ReplyDraft, load_draft, store_draft};
use crate::column::Json;
use crate::query::{Connection, params};
use crate::tickets::Hash;
use crate::{Result, Scope, hash};

/// A shorter chunk, such as a greeting, says nothing about where a reply came from.
const TELLING_CHARS: usize = 16;

fn id_mark(id: &str) -> Hash {
    hash(&[b"id", id.as_bytes()])
}

fn file_mark(path: &str) -> Hash {
    hash(&[b"file", path.as_bytes()])
}

fn content_marks(article: &Article) -> impl Iterator<Item = Hash> {
    let place = article.path.as_ref().map(|path| hash(&[b"place", path.as_bytes(), article.title.as_bytes()]));
    place.into_iter().chain([hash(&[b"text", article.text.trim().as_bytes()])])
}

fn marked(db: &Connection, scope: &Scope, mark: Hash) -> Result<Option<bool>> {
    let sql = "SELECT internal FROM audience_marks WHERE workspace_id = ?1 AND hash = ?2";
    db.find_value(sql, params![scope.workspace_id, mark])
}

pub(super) fn remember(tx: &Connection, scope: &Scope, article: &Article) -> Result<()> {
    let file = article.path.as_deref().filter(|_| article.internal).map(file_mark);
    for mark in content_marks(article).chain([id_mark(&article.id)]).chain(file) {
        let values = params![scope.workspace_id, mark, article.internal];
        let sql = "INSERT INTO audience_marks VALUES (?1, ?2, ?3)
                   ON CONFLICT (workspace_id, hash) DO UPDATE SET internal = ?3";
        tx.run(sql, values)?;
    }
    Ok(())
}

/// Whether an article of that text, or in that place, was last internal. `None` if there never was one.
pub(super) fn was_internal(db: &Connection, scope: &Scope, article: &Article) -> Result<Option<bool>> {
    let known = content_marks(article).map(|mark| marked(db, scope, mark)).collect::<Result<Vec<_>>>()?;
    Ok(known.into_iter().flatten().max())
}

pub(super) fn file_held_internal(db: &Connection, scope: &Scope, path: &str) -> Result<bool> {
    Ok(marked(db, scope, file_mark(path))?.is_some())
}

/// Before an internal article is deleted, the drafts that quote it come to cite it, so that they keep their warning.
pub(super) fn cite_where_quoted(tx: &Connection, scope: &Scope, article: &Article) -> Result<()> {
    if !article.internal {
        return Ok(());
    }
    let sql = "SELECT DISTINCT ticket_id FROM passages p CROSS JOIN reply_drafts ON instr(draft ->> 'text', p.text) > 0
         CROSS JOIN tickets t ON t.id = ticket_id WHERE article_id = ?1 AND workspace_id = ?2";
    for ticket_id in tx.values::<String>(sql, [&article.id, &scope.workspace_id])? {
        let mut draft = load_draft(tx, &ticket_id)?;
        if internal_sources(tx, scope, &draft, &draft.text)?.contains(&article.title) {
            draft.source_ids.insert(article.id.clone(), article.title.clone());
            store_draft(tx, &ticket_id, &draft)?;
        }
    }
    Ok(())
}

/// The titles of the internal articles that `text` rests on: those that its draft cites, and those that it quotes.
pub(crate) fn internal_sources(db: &Connection, scope: &Scope, draft: &ReplyDraft, text: &str) -> Result<Vec<String>> {
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    let sql = "SELECT DISTINCT title FROM articles a CROSS JOIN passages p ON article_id = a.id
        WHERE workspace_id = ?1 AND internal AND length(p.text) >= ?3 AND instr(?2, p.text) > 0
        AND NOT EXISTS (SELECT 1 FROM articles WHERE workspace_id = ?1 AND NOT internal AND instr(text, p.text) > 0)";
    let mut titles: Vec<String> = db.values(sql, params![scope.workspace_id, text, TELLING_CHARS as i64])?;
    if shares_words(&draft.text, text) {
        let sql = "SELECT title FROM articles WHERE workspace_id = ?1 AND title IN (SELECT value FROM json_each(?2))
            GROUP BY title HAVING count(*) FILTER (WHERE NOT internal) = 0";
        let cited: Vec<String> = db.values(sql, params![scope.workspace_id, Json(&draft.sources)])?;
        titles.extend(cited);
        for (id, title) in &draft.source_ids {
            if marked(db, scope, id_mark(id))? == Some(true) {
                titles.push(title.clone());
            }
        }
    }
    titles.sort();
    titles.dedup();
    Ok(titles)
}

fn shares_words(draft: &str, text: &str) -> bool {
    let letters: Vec<char> = draft.trim().chars().collect();
    let length = TELLING_CHARS.min(letters.len()).max(1);
    letters.windows(length).any(|run| text.contains(&String::from_iter(run)))
}
