//! Collects the pages of a save, and hands them to the engine in batches.

use super::Page;
use super::pages::{Pages, Pin};
use crate::base::SealKey;
use crate::base::error::Result;
use crate::base::limits::Budget;
use crate::format::Level;
use crate::format::pages::{PageId, PageRef, encode_page};
use std::sync::atomic::Ordering::Relaxed;

/// A save with fewer new bytes than this is one transaction.
const BATCH_BYTES: usize = 4 << 20;

/// Whoever makes one has the store's turn.
pub struct Writer<'a> {
    pub pages: &'a Pages,
    pub level: Level,
    /// That of the pages, but for what must stay readable without it.
    key: Option<SealKey>,
    batch: Vec<Page>,
    batch_bytes: usize,
}

impl<'a> Writer<'a> {
    pub fn new(pages: &'a Pages, level: Level) -> Self {
        Self { pages, level, key: pages.key, batch: Vec::new(), batch_bytes: 0 }
    }

    fn add(&mut self, id: PageId, bytes: Vec<u8>) -> Result {
        if self.batch_bytes >= BATCH_BYTES {
            self.pages.store.engine().put_pages(&self.take_batch())?;
        }
        self.batch_bytes += bytes.len();
        self.batch.push(Page { id, bytes });
        Ok(())
    }

    /// An engine is given each page once, and in order, which keeps two writers from waiting for each other.
    fn take_batch(&mut self) -> Vec<Page> {
        self.pages.store.bytes_written.fetch_add(std::mem::take(&mut self.batch_bytes) as u64, Relaxed);
        let mut batch = std::mem::take(&mut self.batch);
        batch.sort_by_key(|page| page.id);
        batch.dedup_by_key(|page| page.id);
        batch
    }

    /// Compresses the payload, unless the level is NONE.
    pub fn page(&mut self, children: &[PageRef], payload: &[u8]) -> Result<PageRef> {
        self.page_at(children, payload, (self.level != Level::None).then_some(3))
    }

    pub fn page_at(
        &mut self,
        children: &[PageRef],
        payload: &[u8],
        zstd_level: Option<i32>,
    ) -> Result<PageRef> {
        let bytes = encode_page(children, payload, zstd_level, self.key.as_ref())?;
        let page = PageRef::to(&bytes, children);
        self.add(page.id, bytes).map(|()| page)
    }

    pub fn unsealed_blob(&mut self, bytes: &[u8]) -> Result<PageRef> {
        let key = self.key.take();
        let blob = self.blob(bytes);
        self.key = key;
        blob
    }

    /// Writes a region's page or a cluster's blob anew, which was sealed in another way.
    pub fn reseal(&mut self, old: &Pages, root: &PageRef) -> Result<PageRef> {
        let budget = &mut Budget::default();
        match root.has_children {
            true => self.blob(&old.blob(root, budget)?),
            false => self.page(&[], &old.fetch(&root.id, budget)?.payload),
        }
    }

    /// Makes sure that the store has a tree under a pin, which may be another store's.
    pub fn take_over(&mut self, pin: &Pin, root: &PageId) -> Result {
        if pin.holds_in(self.pages) {
            Ok(())
        } else {
            pin.pages.store.walk(root, |id, bytes| self.add(id, bytes))
        }
    }

    /// Gives false if the name no longer has the root that is expected.
    pub fn commit(mut self, name: &str, expected: Option<&PageId>, root: &PageId) -> Result<bool> {
        self.pages.store.engine().swap_root(name, expected, Some(root), &self.take_batch())
    }
}
