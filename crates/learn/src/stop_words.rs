//! Words that are in any text, and so cannot show what it is about.

use std::collections::HashSet;
use std::sync::LazyLock;

pub(crate) static STOP_WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    "a about am an and any are as at be been but by can could did do does for from get had has have hello hi how i if in \
     is it its me my no not of on or our please s should so t thanks that the their there they this to us was we were what \
     when where which who why will with would you your 的 了 吗 呢 吧 啊 我 你 您 们 是 这 那 么 什 怎 请"
        .split(' ').collect()
});

/// They may help a search, but explain nothing to a person. Spelt without apostrophes, as words are folded.
static SMALL_TALK: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    "? able after again all already also anything because before being cant come dear didnt doesnt doing done dont even \
     getting give go going got hasnt havent he help her here him his id ill im into isnt ive just keep know let like \
     make may might more much must need needed now off one only other out over really said say says see seem seems she \
     since some something still sure take tell than thank thats them then these think those though through too tried try \
     trying up use used using very want wanted wasnt way well whats while without wont yes yet youre \
     也 都 就 还 在 有 和 个 一 呀 哦 嗯 亲 啦 吖 哈 把 给 他 她 它 很 能 可 以 要 想 会 说 谢"
        .split(' ').collect()
});

pub(crate) fn is_filler(word: &str) -> bool {
    STOP_WORDS.contains(word) || SMALL_TALK.contains(word)
}
