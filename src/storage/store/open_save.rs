//! A save in a store whose root has been read.

use super::blob::Pieces;
use super::pages::{OpenStore, Pages, Pin};
use super::salvage::{check_clusters, check_regions};
use super::sources::{ClusterIndex, RegionIndex};
use crate::base::Release;
use crate::base::error::{Error, Kind, Result, ensure, error};
use crate::base::limits::{Budget, Limits};
use crate::entity::{Arrivals, ClusterPages, Paging};
use crate::format::bytes::Input;
use crate::format::pages::{CheckedPage, Directory, PageId, PageRef, page_id};
use crate::format::seal::key_for;
use crate::format::{Head, check, decode, head};
use crate::grid::{Grid, Region, RegionPages};
use crate::state::{SaveKind, State};
use crate::update::{NoteCode, Report};
use std::sync::Arc;

/// A root's first children are three blobs: the save's description, its head and its directory.
pub const BLOBS: usize = 3;

/// The part of a save that a load menu needs, which takes no key.
pub struct Root {
    pub description: Head,
    /// Of all its pages, shared or not.
    pub size: u64,
    page: CheckedPage,
}

impl Root {
    pub fn read(store: &Arc<OpenStore>, id: PageId, budget: &mut Budget) -> Result<Self> {
        let page = store.checked(&id, budget)?;
        if !page.is_sealed {
            check_is_empty(&page.payload(None, budget)?)?;
        }
        ensure!(
            page.children.len() >= BLOBS,
            Damaged,
            "the root of a save has {} children",
            page.children.len()
        );
        let description = Pages::new(store, None).blob(&page.children[0], budget)?;
        let mut input = Input(&description);
        let description = Head { is_sealed: page.is_sealed, ..head::decode(&mut input)?.0 };
        input.finish()?;
        Ok(Self { description, size: PageRef::to(&page.bytes, &page.children).size, page })
    }

    /// Gives the pin to read the save by. A page is named by its hash, so the root's seal vouches for all below it.
    fn authenticate(&self, mut pin: Pin, budget: &mut Budget) -> Result<Pin> {
        // Anyone can write an unsealed root, so it must not lead into sealed pages.
        pin.pages.key = key_for(self.page.is_sealed, pin.pages.key.as_ref())?.copied();
        check_is_empty(&self.page.payload(pin.pages.key.as_ref(), budget)?).map(|()| pin)
    }
}

fn check_is_empty(payload_of_root: &[u8]) -> Result {
    ensure!(payload_of_root.is_empty(), NewerFormat, "the save needs a newer tilevault");
    Ok(())
}

/// All but the regions and the clusters.
pub struct OpenSave {
    pub(super) pin: Pin,
    root: Root,
    /// An ordinary save of all that has no page.
    pub head: Vec<u8>,
    pub(super) pieces: Pieces,
    pub directory: Directory,
    limits: Limits,
}

impl OpenSave {
    pub(super) fn read(pin: Pin, id: PageId, budget: &mut Budget) -> Result<Self> {
        let root = Root::read(&pin.pages.store, id, budget)?;
        let pin = root.authenticate(pin, budget)?;
        let (pages, mut pieces) = (&pin.pages, Pieces::new());
        let head = pages.blob_with_pieces(&root.page.children[1], budget, |piece, page| {
            _ = pieces.insert(page_id(piece), page)
        })?;
        let directory = Directory::decode(&pages.blob(&root.page.children[2], budget)?, budget)?;
        let indexes = directory.index_count();
        let fits = root.page.children.len() == BLOBS + indexes
            && (indexes == 0 || root.description.kind == SaveKind::World);
        ensure!(fits, Damaged, "the save's directory does not fit its root");
        let (its, _) = check(&head)?;
        let is_described = its.kind == root.description.kind && its.stamp == root.description.stamp;
        ensure!(is_described, Damaged, "the save's description does not fit its head");
        Ok(Self { pin, root, head, pieces, directory, limits: budget.limits })
    }

    pub fn description(&self) -> &Head {
        &self.root.description
    }

    pub(super) fn head_page(&self) -> PageId {
        self.root.page.children[1].id
    }

    pub(super) fn regions(&self, layer: usize, release: Option<Release>) -> RegionIndex {
        let (root, shape) = (self.root.page.children[BLOBS + layer], self.directory.layers[layer].shape);
        RegionIndex { pin: self.pin.within([root.id]), root: Some(root), shape, release }
    }

    pub(super) fn clusters(&self, release: Option<Release>) -> Option<ClusterIndex> {
        let [clusters, chunks] =
            *self.root.page.children[BLOBS + self.directory.layers.len()..].first_chunk()?;
        let pin = self.pin.within([clusters.id, chunks.id]);
        let schemas = self.directory.clusters.as_ref()?.schemas.iter().cloned().collect();
        Some(ClusterIndex {
            schemas,
            pin,
            clusters: Some(clusters),
            chunks: Some(chunks),
            limits: self.limits,
            release,
        })
    }

    /// Whether a layer of the directory has a page for one of these regions.
    pub fn has_any(&self, layer: usize, regions: &[Region]) -> Result<bool> {
        let index = self.regions(layer, None);
        regions
            .iter()
            .try_fold(false, |has_any, region| Ok(has_any || index.read(*region)?.totals().pages > 0))
    }

    /// `release` is that of the world's baseline.
    pub fn attach_layer(&self, layer: usize, grid: &mut Grid, unpaged: &[Region], release: Option<Release>) {
        grid.attach(Arc::new(self.regions(layer, release)), self.directory.layers[layer].totals, unpaged);
    }

    /// Reads the clusters that were in use. One that is damaged stays away.
    pub fn attach_clusters(
        &self,
        state: &mut State,
        release: Option<Release>,
        report: &mut Report,
        budget: &mut Budget,
    ) -> Result {
        let Some((entry, index)) = self.directory.clusters.as_ref().zip(self.clusters(release)) else {
            return Ok(());
        };
        let mut pages = Vec::new();
        for key in entry.in_use.iter().copied() {
            let found = index.pin.pages.find(index.clusters, key);
            match found.and_then(|page| page.map(|page| index.read_page(key, page, budget)).transpose()) {
                Ok(page) => pages.extend(page.map(|(page, _)| page)),
                Err(error) if error.kind() == Kind::Damaged => {
                    report.note(
                        NoteCode::PageDamaged,
                        1,
                        format!("a cluster that was in use cannot be read: {error}"),
                    );
                }
                Err(error) => return Err(error),
            }
        }
        let source: Arc<dyn ClusterPages> = Arc::new(index);
        state.paging = Paging::attached(&state.entities, source.clone(), entry.totals);
        state.entities.away = entry.chunks.clone();
        entry.schemas.iter().for_each(|schema| state.entities.note_schema(schema));
        state.paging.receive(&mut state.entities, &mut Arrivals::of(&source, pages));
        state.paging.evicted = Default::default();
        Ok(())
    }
}

pub fn no_such_save() -> Error {
    error!(NotFound, "the store has no save of this name")
}

impl OpenSave {
    /// Reads and decodes every page, and keeps none. It gives what is damaged.
    pub fn verify(&self) -> Result<Vec<Error>> {
        decode(&self.head, &mut Budget::default())?;
        let mut damage = Vec::new();
        for (layer, entry) in self.directory.layers.iter().enumerate() {
            let found = check_regions(&self.regions(layer, None))?.into_iter();
            damage.extend(
                found.map(|error| error.within(format_args!("floor {:?}, z {}", entry.floor, entry.z))),
            );
        }
        damage.extend(self.clusters(None).as_ref().map(check_clusters).transpose()?.into_iter().flatten());
        Ok(damage)
    }
}
