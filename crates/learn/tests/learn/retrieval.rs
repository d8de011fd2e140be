//! An index that has lost chunks answers as one that never had them.

use baton_learn::{ChunkIndex, DIMENSIONS};

const WORDS: [&str; 8] = ["parcel", "refund", "invoice", "warranty", "快递", "退款", "voucher", "courier"];

fn text(number: usize) -> String {
    Vec::from_iter((0..=number % 5).map(|at| WORDS[(number * 3 + at * at) % WORDS.len()])).join(" ")
}

fn vector(number: usize) -> Vec<f32> {
    Vec::from_iter((0..DIMENSIONS).map(|at| ((at * (number % 7 + 1)) as f32).sin() / (DIMENSIONS as f32 / 2.0).sqrt()))
}

fn index_of(numbers: &[usize]) -> ChunkIndex {
    let mut index = ChunkIndex::default();
    numbers.iter().for_each(|&number| index.add(&text(number), Some(&vector(number))));
    index
}

#[test]
fn removed_chunks_count_for_nothing() {
    let mut kept = Vec::from_iter(0..40);
    let mut index = index_of(&kept);
    for gone in (0..39).map(|step| step * 7 % 40) {
        index.remove(gone);
        kept.retain(|number| *number != gone);
        let query = text(kept[0]);
        let search = |index: &ChunkIndex| index.search(&query, Some(&vector(3)), |_| true, 40);
        let afresh = Vec::from_iter(search(&index_of(&kept)).into_iter().map(|(at, score)| (kept[at], score)));
        assert!(!afresh.is_empty());
        assert_eq!(search(&index), afresh, "without {gone}");
    }
}

#[test]
fn a_chunk_that_is_not_embedded_yet_is_found_by_its_words() {
    let mut index = index_of(&[1, 2, 3]);
    index.add("The doorbell is broken", None);
    assert!(index.uses_embeddings());
    assert!(index.search("doorbell", Some(&vector(5)), |_| true, 4).iter().any(|(at, _)| *at == 3));
}
