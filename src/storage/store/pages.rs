//! A store as one process has it open: checked reads of its pages, and which of them are in use.

use super::StoreEngine;
use crate::base::SealKey;
use crate::base::closing::close_later;
use crate::base::error::{Result, ensure, error};
use crate::base::limits::Budget;
use crate::format::pages::{CheckedPage, Node, PageId, PageRef};
use parking_lot::{Mutex, ReentrantMutex};
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// They take at most about 3 MB.
const CACHED_NODES: usize = 512;

/// How far reclaiming has got.
#[derive(Default)]
pub struct Sweep {
    pub needed: HashSet<PageId>,
    /// Needed pages whose children are not listed yet.
    pub unread: Vec<PageId>,
    pub last_visited: Option<PageId>,
    pub has_deleted: bool,
}

pub struct OpenStore {
    /// It is taken only to be closed.
    engine: Option<Box<dyn StoreEngine>>,
    /// How many pins each page has.
    pins: Mutex<HashMap<PageId, usize>>,
    nodes: Mutex<HashMap<PageId, Arc<Node>>>,
    /// Whoever writes, reclaims or follows a name holds this, so no page is reclaimed before it is named or pinned.
    turn: ReentrantMutex<RefCell<Sweep>>,
    pub bytes_read: AtomicU64,
    pub bytes_written: AtomicU64,
    /// How often a page could not be had.
    pub failed_reads: AtomicU64,
}

/// The pages of a store, as one key or none reads and writes them.
#[derive(Clone)]
pub struct Pages {
    pub store: Arc<OpenStore>,
    pub key: Option<SealKey>,
}

/// A page that was read, checked and decoded.
pub struct Fetched {
    pub stored_bytes: usize,
    pub children: Vec<PageRef>,
    pub payload: Vec<u8>,
}

impl OpenStore {
    pub fn new(engine: Box<dyn StoreEngine>) -> Arc<Self> {
        let (pins, nodes, turn, bytes_read, bytes_written, failed_reads) = Default::default();
        Arc::new(Self { engine: Some(engine), pins, nodes, turn, bytes_read, bytes_written, failed_reads })
    }

    pub fn engine(&self) -> &dyn StoreEngine {
        self.engine.as_deref().expect("it is there until the store is dropped")
    }

    pub fn in_turn<R>(&self, work: impl FnOnce(&mut Sweep) -> Result<R>) -> Result<R> {
        let turn = self.turn.lock();
        let sweep = turn.try_borrow_mut();
        work(&mut *sweep.map_err(|_| error!(Busy, "a store's own callback cannot use that store"))?)
    }

    pub fn checked(&self, id: &PageId, budget: &mut Budget) -> Result<CheckedPage> {
        let mut read = || {
            let bytes = self
                .engine()
                .get_page(id)?
                .ok_or_else(|| error!(Damaged, "the store lacks {}", name_of(id)))?;
            self.bytes_read.fetch_add(bytes.len() as u64, Relaxed);
            CheckedPage::new(id, bytes, budget).map_err(|error| error.within(name_of(id)))
        };
        read().inspect_err(|_| _ = self.failed_reads.fetch_add(1, Relaxed))
    }

    pub fn forget_nodes(&self) {
        self.nodes.lock().clear();
    }

    pub fn pinned(&self) -> Vec<PageId> {
        self.pins.lock().keys().copied().collect()
    }

    /// Visits each page of a tree once, in no particular order.
    pub fn walk(&self, root: &PageId, mut visit: impl FnMut(PageId, Vec<u8>) -> Result) -> Result {
        let (mut seen, mut unread) = (HashSet::new(), vec![*root]);
        while let Some(id) = unread.pop() {
            let page = self.checked(&id, &mut Budget::default())?;
            unread.extend(page.children.iter().map(|child| child.id).filter(|id| seen.insert(*id)));
            visit(id, page.bytes)?;
        }
        Ok(())
    }
}

fn name_of(id: &PageId) -> String {
    format!("page {}", String::from_iter(id.iter().map(|byte| format!("{byte:02x}"))))
}

impl Pages {
    pub fn new(store: &Arc<OpenStore>, key: Option<SealKey>) -> Self {
        Self { store: store.clone(), key }
    }

    pub fn seals_like(&self, other: &Self) -> bool {
        SealKey::are_same(self.key.as_ref(), other.key.as_ref())
    }

    pub fn fetch(&self, id: &PageId, budget: &mut Budget) -> Result<Fetched> {
        let page = self.store.checked(id, budget)?;
        let payload = page.payload(self.key.as_ref(), budget).map_err(|error| error.within(name_of(id)))?;
        Ok(Fetched { stored_bytes: page.bytes.len(), children: page.children, payload })
    }

    pub fn node(&self, id: &PageId) -> Result<Arc<Node>> {
        const MOST_BYTES: usize = 64 << 10;
        if let Some(node) = self.store.nodes.lock().get(id) {
            return Ok(node.clone());
        }
        let page = self.fetch(id, &mut Budget::of_bytes(16 * MOST_BYTES))?;
        ensure!(
            page.stored_bytes.max(page.payload.len()) <= MOST_BYTES,
            Damaged,
            "a node of an index is too large"
        );
        let node = Arc::new(Node::decode(&page.children, &page.payload)?);
        let mut nodes = self.store.nodes.lock();
        if nodes.len() >= CACHED_NODES {
            nodes.clear();
        }
        nodes.insert(*id, node.clone());
        Ok(node)
    }
}

impl Drop for OpenStore {
    fn drop(&mut self) {
        close_later(Box::new(self.engine.take()));
    }
}

/// Keeps a store open, and some trees of its pages from being reclaimed.
pub struct Pin {
    pub pages: Pages,
    ids: Vec<PageId>,
    lapses: u64,
}

impl Pin {
    /// The caller has the store's turn, or another pin on these pages.
    pub fn new(pages: &Pages, ids: impl IntoIterator<Item = PageId>) -> Self {
        let pin = Self {
            pages: pages.clone(),
            ids: ids.into_iter().collect(),
            lapses: pages.store.engine().lapses(),
        };
        let mut pins = pages.store.pins.lock();
        pin.ids.iter().for_each(|id| *pins.entry(*id).or_default() += 1);
        pin
    }

    /// Like [`Self::new`], for pages under this pin's.
    pub fn within(&self, ids: impl IntoIterator<Item = PageId>) -> Self {
        let mut pin = Self::new(&self.pages, ids);
        pin.lapses = self.lapses;
        pin
    }

    /// Whether a save to a store can refer to these pages without looking at them.
    pub fn holds_in(&self, pages: &Pages) -> bool {
        Arc::ptr_eq(&self.pages.store, &pages.store)
            && self.pages.seals_like(pages)
            && self.lapses == pages.store.engine().lapses()
    }
}

impl Drop for Pin {
    fn drop(&mut self) {
        let mut pins = self.pages.store.pins.lock();
        for id in &self.ids {
            let count = pins.get_mut(id).expect("each pin is counted");
            *count -= 1;
            if *count == 0 {
                pins.remove(id);
            }
        }
    }
}

impl std::fmt::Debug for Pin {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Pin").finish_non_exhaustive()
    }
}
