//! A copy-on-write map from `u64`, as a radix tree without one-way branches.
//!
//! A clone shares everything, an edit copies one path, and a comparison skips what is shared.

use super::digest::Memo;
use triomphe::Arc;

const BITS: u32 = 5;
const FAN: usize = 1 << BITS;

/// A value that can tell cheaply that it is the very same as another.
pub trait Shared: Clone {
    fn is(&self, other: &Self) -> bool;
}

impl<T> Shared for Arc<T> {
    #[inline]
    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(self, other)
    }
}

impl Shared for u64 {
    fn is(&self, other: &Self) -> bool {
        self == other
    }
}

impl Shared for () {
    fn is(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, Default)]
enum Subtree<V> {
    #[default]
    Empty,
    Leaf {
        key: u64,
        value: V,
    },
    /// Every key below agrees with `prefix` above the digit at `shift`.
    Branch {
        shift: u32,
        prefix: u64,
        node: Arc<Node<V>>,
    },
}

#[derive(Clone, Debug)]
struct Node<V> {
    children: [Subtree<V>; FAN],
    digest: Memo,
}

#[derive(Clone, Debug)]
pub struct Trie<V>(Subtree<V>);

impl<V> Default for Trie<V> {
    fn default() -> Self {
        Self(Subtree::Empty)
    }
}

#[inline]
fn digit(key: u64, shift: u32) -> usize {
    (key >> shift) as usize % FAN
}

#[inline]
fn covers(prefix: u64, shift: u32, key: u64) -> bool {
    (prefix ^ key) >> shift < FAN as u64
}

/// The shift of the highest digit in which two keys differ.
fn fork(a: u64, b: u64) -> u32 {
    ((a ^ b) | 1).ilog2() / BITS * BITS
}

/// Like `Arc::make_mut`, with the copying kept out of the caller's way.
#[inline(always)]
pub(crate) fn own<T: Clone>(shared: &mut Arc<T>) -> &mut T {
    #[inline(never)]
    fn copy<T: Clone>(shared: &mut Arc<T>) -> &mut T {
        Arc::make_mut(shared)
    }
    if shared.is_unique() { Arc::get_mut(shared).expect("it is unique") } else { copy(shared) }
}

#[inline(always)]
fn children_mut<V: Clone>(node: &mut Arc<Node<V>>) -> &mut [Subtree<V>; FAN] {
    let node = own(node);
    node.digest.forget();
    &mut node.children
}

impl<V: Shared> Trie<V> {
    pub fn is_empty(&self) -> bool {
        matches!(self.0, Subtree::Empty)
    }

    #[inline]
    pub fn get(&self, wanted: u64) -> Option<&V> {
        let mut subtree = &self.0;
        loop {
            match subtree {
                Subtree::Branch { shift, node, .. } => subtree = &node.children[digit(wanted, *shift)],
                Subtree::Leaf { key, value } if *key == wanted => return Some(value),
                _ => return None,
            }
        }
    }

    /// Copies the shared nodes on the way, even if the key turns out to be absent.
    #[inline]
    pub fn get_mut(&mut self, wanted: u64) -> Option<&mut V> {
        let mut subtree = &mut self.0;
        loop {
            match subtree {
                Subtree::Branch { shift, node, .. } => {
                    subtree = &mut children_mut(node)[digit(wanted, *shift)]
                }
                Subtree::Leaf { key, value } if *key == wanted => return Some(value),
                _ => return None,
            }
        }
    }

    pub fn get_or_insert(&mut self, wanted: u64, make: impl FnOnce() -> V) -> &mut V {
        let subtree = self.0.make_room_for(wanted);
        if let Subtree::Empty = subtree {
            *subtree = Subtree::Leaf { key: wanted, value: make() };
        }
        let Subtree::Leaf { value, .. } = subtree else {
            unreachable!("the room for a key is empty or its leaf")
        };
        value
    }

    pub fn insert(&mut self, key: u64, value: V) {
        *self.0.make_room_for(key) = Subtree::Leaf { key, value };
    }

    pub fn remove(&mut self, key: u64) -> Option<V> {
        self.get(key)?;
        self.0.remove(key)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, &V)> {
        self.iter_from(0)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }

    /// The entries from `first` on, in key order.
    pub fn iter_from(&self, first: u64) -> impl Iterator<Item = (u64, &V)> {
        let mut level = std::slice::from_ref(&self.0).iter();
        let mut above = Vec::new();
        std::iter::from_fn(move || {
            loop {
                match level.next() {
                    None => level = above.pop()?,
                    Some(Subtree::Leaf { key, value }) if *key >= first => return Some((*key, value)),
                    Some(Subtree::Branch { shift, prefix, node }) => {
                        let skip = match covers(*prefix, *shift, first) {
                            true => digit(first, *shift),
                            false if *prefix > first => 0,
                            false => continue,
                        };
                        above.push(std::mem::replace(&mut level, node.children[skip..].iter()));
                    }
                    Some(_) => {}
                }
            }
        })
    }

    /// The highest key below `bound`.
    pub fn key_before(&self, bound: u64) -> Option<u64> {
        self.0.key_before(bound)
    }

    /// Visits, in key order, each key whose value in `self` is not the very one in `other`.
    pub fn diff<'a>(&'a self, other: &'a Self, mut visit: impl FnMut(u64, Option<&'a V>, Option<&'a V>)) {
        if !self.0.is(&other.0) {
            self.0.diff(&other.0, &mut visit);
        }
    }

    /// The sum of the entries' digests. Nodes remember theirs, so a trie takes only one `of_entry`.
    pub fn digest(&self, of_entry: &impl Fn(u64, &V) -> u64) -> u64 {
        self.0.digest(of_entry)
    }
}

impl<V: Shared> Subtree<V> {
    #[inline]
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Empty, Self::Empty) => true,
            (Self::Leaf { key, value }, Self::Leaf { key: its, value: other }) => {
                key == its && value.is(other)
            }
            (Self::Branch { node, .. }, Self::Branch { node: other, .. }) => node.is(other),
            _ => false,
        }
    }

    /// A key that agrees with all below, and the shift of the digit that tells them apart.
    fn span(&self) -> Option<(u64, u32)> {
        match self {
            Self::Empty => None,
            Self::Leaf { key, .. } => Some((*key, 0)),
            Self::Branch { shift, prefix, .. } => Some((*prefix, *shift)),
        }
    }

    /// The leaf of `wanted`, or the empty subtree that is to hold it.
    #[inline]
    fn make_room_for(&mut self, wanted: u64) -> &mut Self {
        let mut subtree = self;
        loop {
            let apart = match subtree {
                Self::Leaf { key, .. } if *key != wanted => Some(*key),
                Self::Branch { shift, prefix, .. } if !covers(*prefix, *shift, wanted) => Some(*prefix),
                _ => None,
            };
            if let Some(present) = apart {
                subtree.split(present, wanted);
            }
            match subtree {
                Self::Branch { shift, node, .. } => subtree = &mut children_mut(node)[digit(wanted, *shift)],
                _ => return subtree,
            }
        }
    }

    #[inline(never)]
    fn split(&mut self, present: u64, wanted: u64) {
        let shift = fork(present, wanted);
        let mut node = Arc::new(Node { children: [const { Self::Empty }; FAN], digest: Memo::default() });
        children_mut(&mut node)[digit(present, shift)] = std::mem::take(self);
        *self = Self::Branch { shift, prefix: present, node };
    }

    fn remove(&mut self, key: u64) -> Option<V> {
        let Self::Branch { shift, node, .. } = self else {
            let Self::Leaf { value, .. } = std::mem::take(self) else { return None };
            return Some(value);
        };
        let children = children_mut(node);
        let value = children[digit(key, *shift)].remove(key);
        let mut used = children.iter_mut().filter(|subtree| !matches!(subtree, Self::Empty));
        if let (Some(only), None) = (used.next(), used.next()) {
            *self = std::mem::take(only);
        }
        value
    }

    fn key_before(&self, bound: u64) -> Option<u64> {
        match self {
            Self::Leaf { key, .. } if *key < bound => Some(*key),
            Self::Branch { shift, prefix, node } if *prefix < bound || covers(*prefix, *shift, bound) => {
                node.children.iter().rev().find_map(|subtree| subtree.key_before(bound))
            }
            _ => None,
        }
    }

    fn each<'a>(&'a self, visit: &mut dyn FnMut(u64, &'a V)) {
        match self {
            Self::Empty => {}
            Self::Leaf { key, value } => visit(*key, value),
            Self::Branch { node, .. } => node.children.iter().for_each(|subtree| subtree.each(visit)),
        }
    }

    /// What this subtree would hold at `index` if it were a branch at `level`.
    #[inline]
    fn child(&self, level: u32, index: usize) -> Option<&Self> {
        match self {
            Self::Branch { shift, node, .. } if *shift == level => Some(&node.children[index]),
            _ => self.span().filter(|(key, _)| digit(*key, level) == index).map(|_| self),
        }
    }

    fn diff<'a>(&'a self, other: &'a Self, visit: &mut impl FnMut(u64, Option<&'a V>, Option<&'a V>)) {
        if let (Self::Leaf { key, value }, Self::Leaf { key: its, value: other }) = (self, other)
            && key == its
        {
            return visit(*key, Some(value), Some(other));
        }
        let (Some((ours, our_shift)), Some((theirs, their_shift))) = (self.span(), other.span()) else {
            self.each(&mut |key, value| visit(key, Some(value), None));
            return other.each(&mut |key, value| visit(key, None, Some(value)));
        };
        let level = fork(ours, theirs).max(our_shift).max(their_shift);
        if let (Self::Branch { node, .. }, Self::Branch { node: other, .. }) = (self, other)
            && our_shift == level
            && their_shift == level
        {
            let pairs = node.children.iter().zip(&other.children);
            return pairs.filter(|(a, b)| !a.is(b)).for_each(|(a, b)| a.diff(b, visit));
        }
        for index in 0..FAN {
            match (self.child(level, index), other.child(level, index)) {
                (Some(a), Some(b)) if !a.is(b) => a.diff(b, visit),
                (Some(a), None) => a.each(&mut |key, value| visit(key, Some(value), None)),
                (None, Some(b)) => b.each(&mut |key, value| visit(key, None, Some(value))),
                _ => {}
            }
        }
    }

    fn digest(&self, of_entry: &impl Fn(u64, &V) -> u64) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf { key, value } => of_entry(*key, value),
            Self::Branch { node, .. } => node.digest.get(|| {
                node.children.iter().fold(0, |sum, subtree| subtree.digest(of_entry).wrapping_add(sum))
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeMap;

    #[test]
    fn behaves_as_a_sorted_map_whose_clones_are_frozen() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut trie, mut model) = (Trie::<Arc<u32>>::default(), BTreeMap::new());
        let mut frozen = (trie.clone(), model.clone());
        for step in 0..20_000 {
            let key = random.u64(..40).rotate_left([0, 3, 17, 59][random.usize(..4)]);
            if random.bool() {
                trie.insert(key, Arc::new(step));
                model.insert(key, step);
            } else {
                assert_eq!(trie.remove(key).map(|value| *value), model.remove(&key));
            }
            assert!(trie.iter_from(key).map(|(k, v)| (k, **v)).eq(model.range(key..).map(|(k, v)| (*k, *v))));
            assert_eq!(trie.key_before(key), model.range(..key).next_back().map(|(k, _)| *k));
            if random.u8(..20) == 0 {
                let mut seen = Vec::new();
                frozen.0.diff(&trie, |key, _, _| seen.push(key));
                let keys: std::collections::BTreeSet<u64> =
                    model.keys().chain(frozen.1.keys()).copied().collect();
                assert!(keys.into_iter().filter(|key| model.get(key) != frozen.1.get(key)).eq(seen));
                assert_eq!(
                    trie.digest(&|_, v| u64::from(**v)),
                    model.values().map(|v| u64::from(*v)).sum::<u64>()
                );
                frozen = (trie.clone(), model.clone());
            }
        }
    }
}
