//! One sort for all lists. The standard one adds 4 KB or more to the library at each place that calls it.

use std::cmp::Ordering;

/// Stable, and quick on a list that is in order already.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let order = order_of(items.len(), &|a, b| compare(&items[a], &items[b]));
    arrange(order, &mut |a, b| items.swap(a, b));
}

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

pub fn sorted_without_repeats<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    sort_by(&mut items, T::cmp);
    items.dedup();
    items
}

/// Fills a sorted map or set. Collecting into one would bring in a sort.
pub fn gathered<T, Collection: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> Collection {
    let mut collection = Collection::default();
    collection.extend(items);
    collection
}

/// The index of the item that belongs at each place; nothing if each is there.
#[inline(never)]
fn order_of(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|index| compare(index - 1, index).is_le()) {
        return Vec::new();
    }
    let mut order = Vec::from_iter(0..count);
    order.sort_by(|a, b| compare(*a, *b));
    order
}

#[inline(never)]
fn arrange(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        loop {
            let from = std::mem::replace(&mut order[place], place);
            if from == start || from == place {
                break;
            }
            swap(place, from);
            place = from;
        }
    }
}

#[test]
fn sorts_as_the_standard_stable_sort_does() {
    let mut random = fastrand::Rng::with_seed(1);
    for count in 0..200 {
        let mut ours = Vec::from_iter((0..count).map(|index| (random.u8(..9), index)));
        let mut expected = ours.clone();
        sort_by_key(&mut ours, |item| item.0);
        expected.sort_by_key(|item| item.0);
        assert_eq!(ours, expected);
    }
}
