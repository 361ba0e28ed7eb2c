//! One opening of a store: its saves by name, and what it has last seen of each.

use super::blob::Pieces;
use super::kept::{NewSave, keep_aside, keep_if_unreadable};
use super::open_save::{Root, no_such_save};
use super::page_out::PagedOut;
use super::pages::{OpenStore, Pages, Pin};
use super::writer::Writer;
use super::{OpenSave, Reclaimed, StoreEngine, StoreOptions, engines};
use crate::base::SealKey;
use crate::base::closing::{Closer, close_waiting};
use crate::base::error::{Kind, Result, ensure, error};
use crate::base::limits::Budget;
use crate::format::pages::PageId;
use crate::format::seal::key_for;
use crate::format::{Head, Level, Save, check, encode, head, unseal_save};
use crate::state::{Adoption, Snapshot};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

/// The stores that this process has open. All handles of one share its pins, so none reclaims what another needs.
static OPEN: Mutex<Vec<(String, Weak<OpenStore>)>> = Mutex::new(Vec::new());

/// A save's description and its size.
type Described = Result<(Head, u64)>;

#[derive(Default)]
struct Seen {
    /// One of these is the name's root unless another has changed it. A save that failed may have got through.
    roots: Vec<Option<PageId>>,
    /// This game could not load it, so it is kept under another name before it is replaced.
    is_unreadable: bool,
}

/// The pieces of a head that the store has.
struct Known {
    pin: Pin,
    pieces: Pieces,
    /// A page that has failed since may be one of these, and must then be written again.
    failed_reads: u64,
}

impl Known {
    fn new(pin: Pin, pieces: Pieces) -> Option<Arc<Self>> {
        Some(Arc::new(Self { failed_reads: pin.pages.store.failed_reads.load(Relaxed), pin, pieces }))
    }

    fn holds_in(&self, pages: &Pages) -> bool {
        self.pin.holds_in(pages) && self.failed_reads == pages.store.failed_reads.load(Relaxed)
    }
}

pub struct Handle {
    store: Arc<OpenStore>,
    key: Mutex<Option<SealKey>>,
    seen: Mutex<HashMap<String, Seen>>,
    /// The pieces of the last head that was written or read.
    known: Mutex<Option<Arc<Known>>>,
    _closer: Closer,
}

impl Handle {
    pub fn open(location: &str, options: &StoreOptions) -> Result<Self> {
        close_waiting();
        let identity =
            || engines::identity(location, options).map(|store| format!("{} {store}", this_process()));
        let find = |open: &[(String, Weak<OpenStore>)], wanted: &Option<String>| {
            open.iter().filter(|(its, _)| Some(its) == wanted.as_ref()).find_map(|(_, store)| store.upgrade())
        };
        let wanted = identity();
        if let Some(store) = find(&OPEN.lock(), &wanted) {
            return Ok(Self::of(store));
        }
        // Opening can take long, so another thread may be quicker.
        let (engine, wanted) = (engines::open(location, options)?, identity());
        let mut open = OPEN.lock();
        open.retain(|(_, store)| store.strong_count() > 0);
        Ok(Self::of(find(&open, &wanted).unwrap_or_else(|| {
            let store = OpenStore::new(engine);
            open.extend(wanted.map(|identity| (identity, Arc::downgrade(&store))));
            store
        })))
    }

    pub fn with_engine(engine: Box<dyn StoreEngine>) -> Self {
        Self::of(OpenStore::new(engine))
    }

    fn of(store: Arc<OpenStore>) -> Self {
        Self {
            store,
            key: Mutex::default(),
            seen: Mutex::default(),
            known: Mutex::default(),
            _closer: Closer,
        }
    }

    pub fn set_key(&self, key: Option<SealKey>) {
        *self.key.lock() = key;
    }

    /// The handle's own key counts, and otherwise that of the world which saves or loads.
    fn pages(&self, worlds_key: Option<SealKey>) -> Pages {
        Pages::new(&self.store, self.key.lock().or(worlds_key))
    }

    /// The bytes of the pages that this process has read, and of those that it has written.
    pub fn traffic(&self) -> [u64; 2] {
        [&self.store.bytes_read, &self.store.bytes_written].map(|bytes| bytes.load(Relaxed))
    }

    fn pin_root(&self, name: &str, pages: &Pages) -> Result<(Pin, PageId)> {
        self.store.in_turn(|_| {
            let id = self.store.engine().get_root(name)?.ok_or_else(no_such_save)?;
            Ok((Pin::new(pages, [id]), id))
        })
    }

    /// Gives each save's description and size, by name.
    pub fn list(&self) -> Result<Vec<(String, Described)>> {
        let (mut roots, _pin) = self.store.in_turn(|_| {
            let roots = self.store.engine().list_roots()?;
            let pin = Pin::new(&self.pages(None), roots.iter().map(|(_, id)| *id));
            Ok((roots, pin))
        })?;
        roots.sort();
        let describe = |(name, id)| match Root::read(&self.store, id, &mut Budget::default()) {
            Err(error)
                if !matches!(
                    error.kind(),
                    Kind::Damaged | Kind::NewerFormat | Kind::TooLarge | Kind::BadSeal
                ) =>
            {
                Err(error)
            }
            root => Ok((name, root.map(|root| (root.description, root.size)))),
        };
        roots.into_iter().map(describe).collect()
    }

    pub fn open_save(&self, name: &str, budget: &mut Budget) -> Result<OpenSave> {
        let (pin, id) = self.pin_root(name, &self.pages(None))?;
        OpenSave::read(pin, id, budget)
    }

    /// Runs `load` on a save, and remembers it for the next save under that name.
    pub fn load<R>(
        &self,
        name: &str,
        budget: &mut Budget,
        worlds_key: Option<SealKey>,
        is_preview: bool,
        load: impl FnOnce(&OpenSave) -> Result<R>,
    ) -> Result<R> {
        let pinned = self.pin_root(name, &self.pages(worlds_key));
        let root = pinned.as_ref().ok().map(|(_, id)| *id);
        let result = pinned.and_then(|(pin, id)| {
            let mut save = OpenSave::read(pin, id, budget)?;
            *self.known.lock() =
                Known::new(save.pin.within([save.head_page()]), std::mem::take(&mut save.pieces));
            load(&save)
        });
        let failure = result.as_ref().err().map(|error| error.kind());
        let is_unreadable = matches!(
            failure,
            Some(Kind::NewerFormat | Kind::Version | Kind::Damaged | Kind::DoesNotFit | Kind::BadSeal)
        );
        if is_unreadable || !is_preview && matches!(failure, None | Some(Kind::NotFound)) {
            self.seen.lock().insert(name.into(), Seen { roots: vec![root], is_unreadable });
        }
        result
    }

    /// `select` makes the head of the state without what has pages. With `is_paged` false, nothing gets any.
    pub fn save(
        &self,
        name: &str,
        snapshot: &Snapshot,
        level: Level,
        is_paged: bool,
        select: impl FnOnce(&Snapshot) -> Result<Save>,
    ) -> Result<Adoption> {
        self.write(name, &self.pages(snapshot.seal_key), level, |writer| {
            let mut rest = snapshot.clone();
            let out = match is_paged {
                true => writer.page_out(&mut rest.state, snapshot.baseline.as_deref())?,
                false => PagedOut::default(),
            };
            let mut save = Save { is_raw: true, ..select(&rest)? };
            // The details change with each save, and the head's pages should not.
            let description = Head { details: save.head.details.take(), ..save.head.clone() };
            let head = encode(&save)?.to_vec()?;
            if !self.seen.lock().contains_key(name) {
                let new = NewSave { head: &head, directory: &out.directory, versions: &snapshot.versions };
                keep_if_unreadable(writer.pages, name, &new)?;
            }
            let root = self.write_root(writer, &description, &head, &out)?;
            Ok((root, out.adoption))
        })
    }

    /// Stores an ordinary save as it is. It gets pages for its regions and clusters when a game saves it again.
    pub fn import(&self, name: &str, bytes: &[u8]) -> Result {
        let pages = self.pages(None);
        let bytes = &*unseal_save(bytes, pages.key.as_ref())?;
        let (description, _) = check(bytes)?;
        key_for(description.is_sealed, None)?;
        self.write(name, &pages, Level::Low, |writer| {
            Ok((self.write_root(writer, &description, bytes, &PagedOut::default())?, ()))
        })
    }

    fn write_root(
        &self,
        writer: &mut Writer,
        description: &Head,
        head: &[u8],
        out: &PagedOut,
    ) -> Result<PageId> {
        let known = self.known.lock().clone().filter(|known| known.holds_in(writer.pages));
        let mut pieces = Pieces::new();
        let head = writer.blob_after(
            head,
            known.as_ref().map_or(&Pieces::new(), |known| &known.pieces),
            &mut pieces,
        )?;
        let blobs = [
            writer.unsealed_blob(&head::encode(description, 0))?,
            head,
            writer.blob(&out.directory.encode())?,
        ];
        *self.known.lock() = Known::new(Pin::new(writer.pages, [head.id]), pieces);
        Ok(writer.page(&[&blobs[..], &out.indexes].concat(), &[])?.id)
    }

    /// Gives a name the root that `build` writes, unless another has changed that name since this handle last saw it.
    fn write<R>(
        &self,
        name: &str,
        pages: &Pages,
        level: Level,
        build: impl FnOnce(&mut Writer) -> Result<(PageId, R)>,
    ) -> Result<R> {
        const CHANGED: &str = "another writer has changed the save since it was loaded or saved here; load it again, \
                               or save under another name";
        self.store.in_turn(|_| {
            let old = self.store.engine().get_root(name)?;
            let seen = self.seen.lock().get(name).map(|seen| (seen.roots.contains(&old), seen.is_unreadable));
            let (is_as_seen, is_unreadable) = seen.unwrap_or((true, false));
            ensure!(is_as_seen, Conflict, "{CHANGED}");
            if let Some(old) = old.filter(|_| is_unreadable) {
                keep_aside(&self.store, name, &old)?;
            }
            let mut writer = Writer::new(pages, level);
            let written = build(&mut writer).and_then(|(root, result)| {
                self.seen
                    .lock()
                    .insert(name.into(), Seen { roots: vec![old, Some(root)], is_unreadable: false });
                ensure!(writer.commit(name, old.as_ref(), &root)?, Conflict, "{CHANGED}");
                self.seen.lock().insert(name.into(), Seen { roots: vec![Some(root)], is_unreadable: false });
                Ok(result)
            });
            // The pieces of a save that failed may not have reached the store.
            written.inspect_err(|_| *self.known.lock() = None)
        })
    }

    /// Copies a save to a name in any store, whatever that name held. Its pages stay sealed as they are.
    pub fn copy(&self, name: &str, to: &Self, new_name: &str) -> Result {
        let (pin, root) = self.pin_root(name, &Pages::new(&self.store, None))?;
        to.seen.lock().retain(|name, seen| name != new_name || seen.is_unreadable);
        to.write(new_name, &Pages::new(&to.store, None), Level::None, |writer| {
            writer.take_over(&pin, &root).map(|()| (root, ()))
        })
    }

    pub fn delete(&self, name: &str) -> Result {
        self.store.in_turn(|_| {
            // Another process may save under the name just then, but hardly this often.
            for _ in 0..1000 {
                let old = self.store.engine().get_root(name)?.ok_or_else(no_such_save)?;
                if self.store.engine().swap_root(name, Some(&old), None, &[])? {
                    self.seen.lock().remove(name);
                    return Ok(());
                }
            }
            Err(error!(Conflict, "another writer keeps changing the save"))
        })
    }

    pub fn reclaim(&self, most: usize) -> Result<Reclaimed> {
        // The pieces may be those of a save that is deleted.
        *self.known.lock() = None;
        self.store.reclaim(most)
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.store.engine().tidy();
    }
}

/// A child that is forked must not take over its parent's connections.
fn this_process() -> u32 {
    if cfg!(target_family = "wasm") { 0 } else { std::process::id() }
}
