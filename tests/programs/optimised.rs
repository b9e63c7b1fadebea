//! Iterators, enums and maps, whose optimised locals are hard on GDB.
use std::collections::HashMap;

#[inline(never)]
fn work(words: &[String]) -> Option<usize> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for (index, word) in words.iter().cycle().take(6_000_000).enumerate() {
        *counts.entry(word.to_uppercase()).or_insert(0) += index % 3;
    }
    counts.values().copied().max()
}

fn main() {
    let words: Vec<String> = (0..1000).map(|number| format!("word{}", number)).collect();
    assert!(work(&words).is_some());
}
