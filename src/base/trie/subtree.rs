//! The recursive part of a trie.

use super::node::{Memos, Narrow, Summary, Wide};
use super::span::{FAN, Span, digit, fork};
use crate::base::digest::Memo;
use triomphe::Arc;

/// A value that can tell cheaply that it is the very same as another.
pub trait Shared: Clone {
    fn is(&self, other: &Self) -> bool;
}

/// Keys below this are counted up from 0, so their nodes fill. Higher ones are hashes and places in a plane.
const SCATTERED_KEYS: u64 = 1 << 32;

#[derive(Clone, Debug, Default)]
pub enum Subtree<V> {
    #[default]
    Empty,
    Leaf {
        key: u64,
        value: V,
    },
    Wide(Span, Arc<Wide<Self>>),
    Narrow(Span, Arc<Narrow<Self>>),
}

impl<V: Shared> Subtree<V> {
    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Empty, Self::Empty) => true,
            (Self::Leaf { key, value }, Self::Leaf { key: its, value: other }) => {
                key == its && value.is(other)
            }
            (Self::Wide(_, node), Self::Wide(_, other)) => Arc::ptr_eq(node, other),
            (Self::Narrow(_, node), Self::Narrow(_, other)) => Arc::ptr_eq(node, other),
            _ => false,
        }
    }

    /// The children are in key order, and some may be empty.
    #[inline]
    fn branch(&self) -> Option<(Span, &[Self], &Memos)> {
        match self {
            Self::Wide(span, node) => Some((*span, &node.children, &node.memos)),
            Self::Narrow(span, node) => Some((*span, &node.children, &node.memos)),
            _ => None,
        }
    }

    /// The children that may have keys from `first` on.
    #[inline]
    pub fn children_from(&self, first: u64) -> &[Self] {
        match self {
            Self::Wide(span, node) if span.covers(first) => &node.children[span.digit_of(first)..],
            Self::Narrow(span, node) if span.covers(first) => {
                &node.children[node.rank(span.digit_of(first))..]
            }
            _ => {
                self.branch().filter(|(span, ..)| span.key() > first).map_or(&[], |(_, children, _)| children)
            }
        }
    }

    /// A key that agrees with all below, and the shift of the digit that tells them apart.
    #[inline]
    fn extent(&self) -> Option<(u64, u32)> {
        match self {
            Self::Leaf { key, .. } => Some((*key, 0)),
            _ => self.branch().map(|(span, ..)| (span.key(), span.shift())),
        }
    }

    #[inline(always)]
    pub fn get(&self, wanted: u64) -> Option<&V> {
        let mut subtree = self;
        loop {
            // Two loops, since one match would become a jump that is hard to predict.
            while let Self::Wide(span, node) = subtree {
                subtree = &node.children[span.digit_of(wanted)];
            }
            match subtree {
                Self::Leaf { key, value } => return (*key == wanted).then_some(value),
                Self::Narrow(span, node) => subtree = node.get(span.digit_of(wanted))?,
                _ => return None,
            }
        }
    }

    #[inline(always)]
    pub fn get_mut(&mut self, wanted: u64) -> Option<&mut V> {
        let mut subtree = self;
        loop {
            while let Self::Wide(span, node) = subtree {
                subtree = Wide::child_mut(node, span.digit_of(wanted));
            }
            match subtree {
                Self::Leaf { key, value } => return (*key == wanted).then_some(value),
                Self::Narrow(span, node) => {
                    subtree = Narrow::to_change(node).get_mut(span.digit_of(wanted))?
                }
                _ => return None,
            }
        }
    }

    /// The leaf of `wanted`, or the empty subtree that is to hold it.
    #[inline]
    pub fn make_room_for(&mut self, wanted: u64) -> &mut Self {
        let mut subtree = self;
        loop {
            match *subtree {
                Self::Leaf { key, .. } if key != wanted => subtree.split(key, wanted),
                Self::Wide(span, _) | Self::Narrow(span, _) if !span.covers(wanted) => {
                    subtree.split(span.key(), wanted)
                }
                Self::Narrow(span, ref mut node) if node.is_full() => {
                    *subtree = Self::Wide(span, Arc::new(Narrow::to_change(node).widened()))
                }
                _ => {}
            }
            subtree = match subtree {
                Self::Wide(span, node) => Wide::child_mut(node, span.digit_of(wanted)),
                Self::Narrow(span, node) => Narrow::to_change(node).get_or_add(span.digit_of(wanted)),
                _ => return subtree,
            };
        }
    }

    /// Puts a branch in this place, which tells `wanted` from what is here.
    #[inline(never)]
    fn split(&mut self, present: u64, wanted: u64) {
        let span = Span::new(present, fork(present, wanted));
        let (digit, child) = (span.digit_of(present), std::mem::take(self));
        *self = if present.max(wanted) < SCATTERED_KEYS {
            let mut node = Arc::<Wide<Self>>::default();
            *Wide::child_mut(&mut node, digit) = child;
            Self::Wide(span, node)
        } else {
            let mut node = Narrow::default();
            *node.get_or_add(digit) = child;
            Self::Narrow(span, Arc::new(node))
        };
    }

    /// The key must be there.
    pub fn remove(&mut self, key: u64) -> Option<V> {
        let (value, children): (_, &mut [Self]) = match self {
            Self::Wide(span, node) => {
                let children = Wide::to_change(node, span.digit_of(key));
                (children[span.digit_of(key)].remove(key), children)
            }
            Self::Narrow(span, node) => {
                let (node, digit) = (Narrow::to_change(node), span.digit_of(key));
                let value = node.get_mut(digit)?.remove(key);
                if let Some(Self::Empty) = node.get(digit) {
                    node.remove(digit);
                }
                (value, &mut node.children)
            }
            _ => {
                let Self::Leaf { value, .. } = std::mem::take(self) else { return None };
                return Some(value);
            }
        };
        let mut used = children.iter_mut().filter(|subtree| !matches!(subtree, Self::Empty));
        if let (Some(only), None) = (used.next(), used.next()) {
            *self = std::mem::take(only);
        }
        value
    }

    pub fn key_before(&self, bound: u64) -> Option<u64> {
        if let Self::Leaf { key, .. } = self {
            return (*key < bound).then_some(*key);
        }
        let (_, children, _) = self.branch().filter(|(span, ..)| span.key() < bound || span.covers(bound))?;
        children.iter().rev().find_map(|subtree| subtree.key_before(bound))
    }

    fn each<'a>(&'a self, visit: &mut dyn FnMut(u64, &'a V)) {
        match self {
            Self::Leaf { key, value } => visit(*key, value),
            _ => self
                .branch()
                .into_iter()
                .flat_map(|(_, children, _)| children)
                .for_each(|subtree| subtree.each(visit)),
        }
    }

    /// What this subtree would hold at `index` if it were a branch at `level`.
    #[inline]
    fn child(&self, level: u32, index: usize) -> Option<&Self> {
        match self {
            Self::Wide(span, node) if span.shift() == level => Some(&node.children[index]),
            Self::Narrow(span, node) if span.shift() == level => node.get(index),
            _ => self.extent().filter(|(key, _)| digit(*key, level) == index).map(|_| self),
        }
    }

    pub fn diff<'a>(&'a self, other: &'a Self, visit: &mut impl FnMut(u64, Option<&'a V>, Option<&'a V>)) {
        if let (Self::Leaf { key, value }, Self::Leaf { key: its, value: other }) = (self, other)
            && key == its
        {
            return visit(*key, Some(value), Some(other));
        }
        let (Some((ours, our_shift)), Some((theirs, their_shift))) = (self.extent(), other.extent()) else {
            self.each(&mut |key, value| visit(key, Some(value), None));
            return other.each(&mut |key, value| visit(key, None, Some(value)));
        };
        let level = fork(ours, theirs).max(our_shift).max(their_shift);
        if let (Self::Wide(_, node), Self::Wide(_, other)) = (self, other)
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

    pub fn summary(
        &self,
        which: Summary,
        of_entry: &impl Fn(u64, &V) -> u64,
        join: &impl Fn(u64, u64) -> u64,
    ) -> u64 {
        if let Self::Leaf { key, value } = self {
            return of_entry(*key, value);
        }
        let Some((_, children, memos)) = self.branch() else { return 0 };
        let of_child = |child: &Self| child.summary(which, of_entry, join);
        memos[which as usize].get(|| match (self, which) {
            (Self::Wide(_, node), Summary::Digest) => {
                let remembered = |(child, digest): (_, &Memo)| digest.get(|| of_child(child));
                children.iter().zip(&node.digests).map(remembered).fold(0, join)
            }
            _ => children.iter().map(of_child).fold(0, join),
        })
    }
}
