//! An index: a radix tree of pages from 64-bit keys. A lookup reads one path, and a change writes one.

use super::pages::Pages;
use super::writer::Writer;
use crate::base::error::{Error, Result, ensure};
use crate::format::pages::{DIGIT_BITS, Node, PageRef, Value};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

const MAX_LEAF_ENTRIES: usize = 128;

type Keys = RangeInclusive<u64>;
/// `None` removes the key.
pub type Change = (u64, Option<Value>);

/// The shift of the highest digit in which two keys differ.
fn fork(a: u64, b: u64) -> u32 {
    ((a ^ b) | 1).ilog2() / DIGIT_BITS * DIGIT_BITS
}

fn keys_under(key: u64, shift: u32) -> Keys {
    key..=key | ((1 << shift) - 1)
}

impl Pages {
    /// A node has only keys that its parent leaves to it, and a branch divides them. So no walk is longer than its result.
    fn node_for(&self, page: &PageRef, keys: &Keys) -> Result<Arc<Node>> {
        let node = self.node(&page.id)?;
        let (first, last) = (node.entries[0].0, node.entries[node.entries.len() - 1].0);
        let divides = node.shift.is_none_or(|shift| first != last && fork(first, last) == shift);
        ensure!(
            divides && keys.contains(&first) && keys.contains(&last),
            Damaged,
            "an index has a node out of place"
        );
        Ok(node)
    }

    pub fn find(&self, root: Option<PageRef>, key: u64) -> Result<Option<Value>> {
        let (mut next, mut keys) = (root, 0..=u64::MAX);
        while let Some(page) = next {
            let node = self.node_for(&page, &keys)?;
            let shift = node.shift.unwrap_or(0);
            let found = node.entries.binary_search_by_key(&(key >> shift << shift), |(key, _)| *key).ok();
            let value = found.map(|index| node.entries[index].1);
            if node.shift.is_none() {
                return Ok(value);
            }
            (next, keys) = (value.map(Value::page).transpose()?, keys_under(key >> shift << shift, shift));
        }
        Ok(None)
    }

    pub fn entries(&self, root: Option<PageRef>) -> Result<Vec<(u64, Value)>> {
        self.entries_but(root, Err)
    }

    /// By rising key. `failed` may pass over a node that cannot be read.
    pub fn entries_but(
        &self,
        root: Option<PageRef>,
        mut failed: impl FnMut(Error) -> Result,
    ) -> Result<Vec<(u64, Value)>> {
        let (mut entries, mut unread) = (Vec::new(), Vec::from_iter(root.map(|root| (root, 0..=u64::MAX))));
        while let Some((page, keys)) = unread.pop() {
            match self.node_for(&page, &keys).as_deref() {
                Err(error) => failed(error.clone())?,
                Ok(Node { shift: None, entries: more }) => entries.extend(more),
                Ok(Node { shift: Some(shift), entries: children }) => {
                    for (key, child) in children.iter().rev() {
                        unread.push((child.page()?, keys_under(*key, *shift)));
                    }
                }
            }
        }
        Ok(entries)
    }
}

/// The keys whose values differ in two indexes. It reads the widest nodes first, so it meets those that both have unread.
pub fn differing_keys(sides: [(&Pages, Option<PageRef>); 2]) -> Result<Vec<u64>> {
    let mut unread =
        sides.map(|(_, root)| BTreeMap::from_iter(root.map(|root| (root.id, (root, 0..=u64::MAX)))));
    let (width, mut values) = (|keys: &Keys| keys.end() - keys.start(), BTreeMap::<u64, [_; 2]>::new());
    loop {
        let [ours, theirs] = &mut unread;
        ours.retain(|id, _| theirs.remove(id).is_none());
        let Some(widest) = unread.iter().flat_map(BTreeMap::values).map(|(_, keys)| width(keys)).max() else {
            return Ok(values
                .into_iter()
                .filter(|(_, [ours, theirs])| ours != theirs)
                .map(|(key, _)| key)
                .collect());
        };
        for (side, unread) in unread.iter_mut().enumerate() {
            let (due, later): (BTreeMap<_, _>, _) =
                std::mem::take(unread).into_iter().partition(|(_, (_, keys))| width(keys) == widest);
            *unread = later;
            for (page, keys) in due.into_values() {
                let node = sides[side].0.node_for(&page, &keys)?;
                for &(key, value) in &node.entries {
                    match node.shift {
                        None => values.entry(key).or_default()[side] = Some(value),
                        Some(shift) => {
                            _ = unread.insert(value.page()?.id, (value.page()?, keys_under(key, shift)))
                        }
                    }
                }
            }
        }
    }
}

impl Writer<'_> {
    /// Gives the root of an index that `old` holds, with changes by rising key. An empty index has none.
    pub fn index(
        &mut self,
        old: &Pages,
        root: Option<PageRef>,
        changes: &[Change],
    ) -> Result<Option<PageRef>> {
        self.change_node(old, root, &(0..=u64::MAX), changes)
    }

    fn change_node(
        &mut self,
        old: &Pages,
        page: Option<PageRef>,
        keys: &Keys,
        changes: &[Change],
    ) -> Result<Option<PageRef>> {
        let (Some((first, _)), Some((last, _))) = (changes.first(), changes.last()) else { return Ok(page) };
        let node = page.map(|page| old.node_for(&page, keys)).transpose()?;
        let mut entries = BTreeMap::from_iter(node.iter().flat_map(|node| node.entries.iter().copied()));
        let Some((own_shift, page)) = node.as_ref().and_then(|node| node.shift).zip(page) else {
            for (key, value) in changes {
                match value {
                    Some(value) => entries.insert(*key, *value),
                    None => entries.remove(key),
                };
            }
            return self.build(&Vec::from_iter(entries));
        };
        let some_key = *entries.keys().next().expect("a node is not empty");
        let shift = own_shift.max(fork(some_key, *first)).max(fork(some_key, *last));
        if shift > own_shift {
            entries = [(some_key >> shift << shift, Value::Page(page))].into();
        }
        for group in changes.chunk_by(|a, b| a.0 >> shift == b.0 >> shift) {
            let key = group[0].0 >> shift << shift;
            let child = entries.remove(&key).map(Value::page).transpose()?;
            entries.extend(
                self.change_node(old, child, &keys_under(key, shift), group)?
                    .map(|child| (key, Value::Page(child))),
            );
        }
        match Vec::from_iter(entries) {
            few if few.len() < 2 => few.first().map(|(_, only)| only.page()).transpose(),
            entries => self.node(&Node { shift: Some(shift), entries }).map(Some),
        }
    }

    fn build(&mut self, entries: &[(u64, Value)]) -> Result<Option<PageRef>> {
        if entries.len() <= MAX_LEAF_ENTRIES {
            return (!entries.is_empty())
                .then(|| self.node(&Node { shift: None, entries: entries.to_vec() }))
                .transpose();
        }
        let (shift, mut children) = (fork(entries[0].0, entries[entries.len() - 1].0), Vec::new());
        for group in entries.chunk_by(|a, b| a.0 >> shift == b.0 >> shift) {
            children
                .extend(self.build(group)?.map(|child| (group[0].0 >> shift << shift, Value::Page(child))));
        }
        self.node(&Node { shift: Some(shift), entries: children }).map(Some)
    }

    fn node(&mut self, node: &Node) -> Result<PageRef> {
        let (children, payload) = node.encode();
        self.page_at(&children, &payload, None)
    }
}
