//! The two ways in which a branch of a trie holds its children.

use super::span::FAN;
use crate::base::digest::Memo;
use triomphe::Arc;

/// The figures that a node remembers about all that lies below it.
#[derive(Clone, Copy)]
pub enum Summary {
    Digest,
    Columns,
    Rows,
}

pub type Memos = [Memo; 3];

/// Has a place for each digit, which is the quickest to search.
#[derive(Debug, Default)]
pub struct Wide<C> {
    pub children: [C; FAN],
    pub memos: Memos,
    /// Each child's digest, so that an edit does not have the leaves beside its own hashed again.
    pub digests: [Memo; FAN],
}

impl<C: Clone> Clone for Wide<C> {
    fn clone(&self) -> Self {
        let digests = std::array::from_fn(|digit| self.digests[digit].copy());
        Self { children: self.children.clone(), memos: Memos::default(), digests }
    }
}

/// Has only the children that there are, which suits scattered keys.
#[derive(Clone, Debug, Default)]
pub struct Narrow<C> {
    /// A bit for each digit that has a child.
    digits: u32,
    pub children: Box<[C]>,
    pub memos: Memos,
}

/// With more children than this, a wide node takes little more room than a narrow one.
const MAX_NARROW: usize = 20;

/// Like `Arc::make_mut`, with the copying kept out of the caller's way.
#[inline(always)]
pub fn own<T: Clone>(shared: &mut Arc<T>) -> &mut T {
    #[inline(never)]
    fn copy<T: Clone>(shared: &mut Arc<T>) -> &mut T {
        Arc::make_mut(shared)
    }
    if shared.is_unique() { Arc::get_mut(shared).expect("it is unique") } else { copy(shared) }
}

impl<C: Clone> Wide<C> {
    /// The caller must change no child but this digit's.
    #[inline(always)]
    pub fn to_change(node: &mut Arc<Self>, digit: usize) -> &mut [C; FAN] {
        let node = own(node);
        node.memos = Memos::default();
        node.digests[digit].forget();
        &mut node.children
    }

    #[inline(always)]
    pub fn child_mut(node: &mut Arc<Self>, digit: usize) -> &mut C {
        &mut Self::to_change(node, digit)[digit]
    }
}

impl<C: Clone + Default> Narrow<C> {
    #[inline(always)]
    pub fn to_change(node: &mut Arc<Self>) -> &mut Self {
        let node = own(node);
        node.memos = Memos::default();
        node
    }

    #[inline(always)]
    pub fn has(&self, digit: usize) -> bool {
        self.digits >> digit & 1 != 0
    }

    pub fn is_full(&self) -> bool {
        self.children.len() >= MAX_NARROW
    }

    /// How many children come before this digit's.
    #[inline(always)]
    pub fn rank(&self, digit: usize) -> usize {
        (self.digits & ((1 << digit) - 1)).count_ones() as usize
    }

    #[inline(always)]
    pub fn get(&self, digit: usize) -> Option<&C> {
        self.has(digit).then(|| &self.children[self.rank(digit)])
    }

    #[inline(always)]
    pub fn get_mut(&mut self, digit: usize) -> Option<&mut C> {
        self.has(digit).then(|| &mut self.children[self.rank(digit)])
    }

    pub fn get_or_add(&mut self, digit: usize) -> &mut C {
        let rank = self.rank(digit);
        if !self.has(digit) {
            let mut children = std::mem::take(&mut self.children).into_vec();
            children.reserve_exact(1);
            children.insert(rank, C::default());
            self.children = children.into();
            self.digits |= 1 << digit;
        }
        &mut self.children[rank]
    }

    pub fn remove(&mut self, digit: usize) {
        let mut children = std::mem::take(&mut self.children).into_vec();
        children.remove(self.rank(digit));
        self.children = children.into();
        self.digits &= !(1 << digit);
    }

    pub fn widened(&mut self) -> Wide<C> {
        let children =
            std::array::from_fn(|digit| self.get_mut(digit).map(std::mem::take).unwrap_or_default());
        Wide { children, ..Wide::default() }
    }
}
