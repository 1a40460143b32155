//! The order of signature records whose keys tie, such as `TEXCOORD0` and `TEXCOORD1` in one
//! register.
//!
//! The validator compares a signature's bytes with what an unstable sort of its own makes of the
//! records. The validator that users have is built for Windows, so this sort makes the same moves
//! as that of Microsoft's C++ library: an introsort with a three-way partition.

use std::cmp::Ordering;
use std::ops::Range;

/// A run up to this length gets an insertion sort, which is stable.
const SHORT_RUN: usize = 32;

/// A run longer than this takes its pivot from nine samples, and a shorter one from three.
const LONG_RUN: usize = 41;

/// Only `key` is compared.
pub struct Keyed<T> {
    pub key: [u32; 3],
    pub value: T,
}

pub fn sort_as_windows<T>(items: &mut [Keyed<T>]) {
    introsort(items, items.len());
}

/// `budget` shrinks by a quarter at each level, so the depth is logarithmic.
fn introsort<T>(items: &mut [Keyed<T>], budget: usize) {
    if items.len() <= SHORT_RUN {
        items.sort_by_key(|item| item.key);
    } else if budget == 0 {
        heapsort(items);
    } else {
        let equal = partition(items);
        let budget = budget / 2 + budget / 4;
        introsort(&mut items[..equal.start], budget);
        introsort(&mut items[equal.end..], budget);
    }
}

/// Orders the items at three places.
fn order_three<T>(items: &mut [Keyed<T>], [low, middle, high]: [usize; 3]) {
    for (left, right) in [(low, middle), (middle, high), (low, middle)] {
        if items[right].key < items[left].key {
            items.swap(left, right);
        }
    }
}

/// Moves an estimate of the median to the middle, and gives that place.
fn place_pivot<T>(items: &mut [Keyed<T>]) -> usize {
    let middle = items.len() / 2;
    let last = items.len() - 1;
    let mut inset = 0;
    if items.len() > LONG_RUN {
        inset = items.len() / 8;
        for centre in [inset, middle, last - inset] {
            order_three(items, [centre - inset, centre, centre + inset]);
        }
    }
    order_three(items, [inset, middle, last - inset]);
    middle
}

/// Gathers the items that equal the pivot, with the smaller ones before them and the larger after.
/// Gives their places.
fn partition<T>(items: &mut [Keyed<T>]) -> Range<usize> {
    let middle = place_pivot(items);
    let pivot = items[middle].key;
    let is_pivot = |item: &&Keyed<T>| item.key == pivot;
    let before = items[..middle].iter().rev().take_while(is_pivot).count();
    let after = items[middle..].iter().take_while(is_pivot).count();
    let mut equal = middle - before..middle + after;

    // These items are on their right side of the pivot. The range grows outwards from the middle.
    let mut settled = equal.clone();
    loop {
        while settled.end < items.len() {
            match items[settled.end].key.cmp(&pivot) {
                Ordering::Less => break,
                Ordering::Equal => {
                    items.swap(equal.end, settled.end);
                    equal.end += 1;
                }
                Ordering::Greater => {}
            }
            settled.end += 1;
        }
        while settled.start > 0 {
            match items[settled.start - 1].key.cmp(&pivot) {
                Ordering::Greater => break,
                Ordering::Equal => {
                    equal.start -= 1;
                    items.swap(equal.start, settled.start - 1);
                }
                Ordering::Less => {}
            }
            settled.start -= 1;
        }

        // Two misplaced items change sides. For one alone, the equal items slide by a place to make
        // room.
        let has_large_before = settled.start > 0;
        let has_small_after = settled.end < items.len();
        match (has_large_before, has_small_after) {
            (false, false) => return equal,
            (true, true) => {
                items.swap(settled.start - 1, settled.end);
                settled = settled.start - 1..settled.end + 1;
            }
            (false, true) => {
                if equal.end != settled.end {
                    items.swap(equal.start, equal.end);
                }
                items.swap(equal.start, settled.end);
                equal = equal.start + 1..equal.end + 1;
                settled.end += 1;
            }
            (true, false) => {
                settled.start -= 1;
                equal = equal.start - 1..equal.end - 1;
                items.swap(settled.start, equal.start);
                items.swap(equal.start, equal.end);
            }
        }
    }
}

fn heapsort<T>(items: &mut [Keyed<T>]) {
    for root in (0..items.len() / 2).rev() {
        sift(items, root);
    }
    for end in (1..items.len()).rev() {
        items.swap(0, end);
        sift(&mut items[..end], 0);
    }
}

/// Restores the heap under `root`, bottom up: its item sinks to a leaf, and rises again past the
/// smaller ones.
fn sift<T>(heap: &mut [Keyed<T>], root: usize) {
    let mut place = root;
    while 2 * place + 1 < heap.len() {
        let left = 2 * place + 1;
        let takes_right = heap
            .get(left + 1)
            .is_some_and(|right| right.key >= heap[left].key);
        let child = left + usize::from(takes_right);
        heap.swap(place, child);
        place = child;
    }
    while place > root && heap[(place - 1) / 2].key < heap[place].key {
        heap.swap(place, (place - 1) / 2);
        place = (place - 1) / 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scrambled(count: u32) -> Vec<Keyed<u32>> {
        (0..count)
            .map(|value| Keyed {
                key: [0, value * 37 % 11, 0],
                value,
            })
            .collect()
    }

    #[test]
    fn every_length_is_sorted_with_any_budget_and_nothing_is_lost() {
        for count in 0..140 {
            for budget in [0, 1, count as usize] {
                let mut items = scrambled(count);
                introsort(&mut items, budget);
                assert!(items.is_sorted_by_key(|item| item.key), "{count} items");
                items.sort_by_key(|item| item.value);
                assert!(
                    items.iter().map(|item| item.value).eq(0..count),
                    "{count} items"
                );
            }
        }
    }

    #[test]
    fn ties_keep_their_order_up_to_32_items_only() {
        let is_stable = |count| {
            let mut items = scrambled(count);
            sort_as_windows(&mut items);
            items.is_sorted_by_key(|item| (item.key, item.value))
        };
        assert!(is_stable(17) && is_stable(32));
        assert!(!is_stable(33));
    }
}
