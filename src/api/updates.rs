//! Update records, and the edits that loads set aside.

use super::arguments::{check_name, check_text, name};
use super::report::Report;
use super::snapshot::Snapshot;
use super::transport::Origin;
use super::vault::Access;
use super::world::World;
use crate::base::Release;
use crate::base::error::{Result, ensure};
use crate::base::limits::Budget;
use crate::format::{decode_update, encode_update};
use crate::update::{self, Action, Doubt, RecordedObjects, Records, Rule};
use std::path::Path;

/// An update record: the rules that lead from one release of the maps to the next.
///
/// ```
/// use tilevault::{Action, Level, Rule, Update, World};
///
/// let release = |floor: &str| {
///     let world = World::new()?;
///     world.create_floor(floor)?.create_layer(0, 8, 8)?;
///     world.set_baseline(&world.snapshot()?).map(|()| world)
/// };
/// let (old, new) = (release("cellar")?, release("vault")?);
/// let mut update = Update::new(old.release()?, new.release()?);
/// update.add_rule(Rule::new(Action::RenameFloor("vault".into())).floor("cellar"))?;
/// new.add_update(&update)?;
///
/// old.floor("cellar")?.layer(0)?.set(1, 1, 7)?;
/// new.load(&old.save(Level::Low)?)?;
/// assert_eq!(new.floor("vault")?.layer(0)?.get(1, 1)?, 7);
/// # Ok::<(), tilevault::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Update(update::Update);

impl Rule {
    /// A rule for every floor and layer.
    pub fn new(action: Action) -> Self {
        Self { floor: None, layer: None, action }
    }

    /// The same rule for one floor, by its id in the old release.
    #[must_use]
    pub fn floor(self, id: &str) -> Self {
        Self { floor: Some(id.into()), ..self }
    }

    /// The same rule for one layer, by its name in the old release.
    #[must_use]
    pub fn layer(self, name: &str) -> Self {
        Self { layer: Some(name.into()), ..self }
    }
}

impl Update {
    /// A record with no rules, for saves from the release `from`. See [`World::release`].
    pub fn new(from: u64, to: u64) -> Self {
        Self(update::Update::new(from, to))
    }

    /// Reads a record that `tilevault update` or [`Self::save`] wrote.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Self::fetch(Origin::Bytes(bytes))
    }

    /// Like [`Self::load`], from a file.
    pub fn load_file(path: impl AsRef<Path>) -> Result<Self> {
        Self::fetch(Origin::File(path.as_ref()))
    }

    fn fetch(origin: Origin) -> Result<Self> {
        origin.fetch_plain(|bytes| decode_update(bytes, &mut Budget::default())).map(Self)
    }

    /// The record as bytes.
    pub fn save(&self) -> Result<Vec<u8>> {
        encode_update(&self.0)
    }

    /// The release that it leads from.
    pub fn old_release(&self) -> u64 {
        self.0.from
    }

    /// The release that it leads to.
    pub fn new_release(&self) -> u64 {
        self.0.to
    }

    /// The rules, in the order in which they were added.
    pub fn rules(&self) -> &[Rule] {
        &self.0.rules
    }

    /// Adds a rule. Where several concern one thing, the most particular holds.
    pub fn add_rule(&mut self, rule: Rule) -> Result {
        rule.floor.iter().try_for_each(|id| check_name("floor", id))?;
        rule.layer.iter().try_for_each(|name| check_name("layer", name))?;
        if let Action::RenameFloor(name) | Action::RenameLayer(name) = &rule.action {
            check_name("the new name", name)?;
        }
        self.0.rules.push(rule.checked()?);
        Ok(())
    }

    /// Sets the bits of a tile that renumbering leaves alone. The default is Tiled's, `0xF000_0000`.
    pub fn set_flip_mask(&mut self, mask: u32) {
        self.0.flip_mask = mask;
    }

    /// Says that the entity with this key in the old release has another key now, or with `None` that it is gone,
    /// whatever has its key. Both are whole keys. Its edits and the links to it follow.
    pub fn rename_key(&mut self, old: &str, new: Option<&str>) -> Result {
        self.0.keys.add(name("key", old)?, new.map(|new| name("the new key", new)).transpose()?)
    }

    /// What [`Self::rename_key`] was told, by rising old key.
    pub fn renamed_keys(&self) -> impl ExactSizeIterator<Item = (&str, Option<&str>)> {
        self.0.keys.iter().map(|(old, new)| (&**old, new.as_deref()))
    }

    /// Ties the record to the objects of its two releases, and declares that each object without a key rule keeps
    /// its key. With that, a record can lead between two releases that have the same maps.
    pub fn record_objects(&mut self, old: &Snapshot, new: &Snapshot) -> Result {
        self.check_releases(old, new)?;
        let stamps = [old, new].map(|snapshot| snapshot.0.state.stamp());
        self.0.objects =
            Some(stamps.map(|stamp| RecordedObjects { digest: stamp.release.objects, rest: stamp.rest }));
        Ok(())
    }

    /// Adds a guess that did not become a rule, for loads to report.
    pub fn add_doubt(&mut self, doubt: Doubt) -> Result {
        let names = [&doubt.floor, &doubt.layer, &doubt.key].into_iter().flatten();
        names.into_iter().try_for_each(|name| check_name("a name in the doubt", name))?;
        check_text("the doubt's text", &doubt.text)?;
        self.0.doubts.push(doubt);
        Ok(())
    }

    fn check_releases(&self, old: &Snapshot, new: &Snapshot) -> Result {
        let releases = (old.release(), new.release());
        ensure!(
            releases == (self.0.from, self.0.to),
            InvalidArgument,
            "the snapshots are of the releases {releases:x?}, not the update's"
        );
        Ok(())
    }

    /// Stores the old release's tiles as a delta from the new one's, so that loads can report conflicts. Call it
    /// after the last rule. The snapshots must be of the record's two releases.
    pub fn record_releases(&mut self, old: &Snapshot, new: &Snapshot) -> Result {
        self.check_releases(old, new)?;
        self.0.record_old_release(&old.0.state.floors, &new.0.state.floors);
        Ok(())
    }

    /// How many cells [`Self::record_releases`] found changed, beside what the rules explain.
    pub fn changed_cells(&self) -> u64 {
        self.0.before.iter().map(|floor| floor.cell_count()).sum()
    }
}

impl World {
    /// Gives the world a copy of a record. A load follows the records from the save's release to the baseline's.
    /// At most one may lead from each release. Add them all before the first load.
    pub fn add_update(&self, update: &Update) -> Result {
        let update = update.0.clone();
        self.key.with(|vault| vault.setup_mut().updates.add(update))
    }

    /// Whether this is the baseline's release, or the world's records lead from it to the baseline.
    pub fn has_records_from(&self, release: u64) -> Result<bool> {
        let (baseline, setup) = (self.baseline()?, self.key.with(|vault| Ok(vault.setup.clone()))?);
        Ok(Records::new(&setup.updates, &baseline).lead_to_baseline(Release::of_maps(release)))
    }

    /// Reports the edits that loads have set aside, and the data of newer versions, which saves carry along.
    pub fn list_aside(&self) -> Result<Report> {
        let (state, baseline, setup) = self
            .key
            .with(|vault| Ok((vault.live.state.clone(), vault.live.baseline.clone(), vault.setup.clone())))?;
        Ok(Report(update::list_aside(&state, baseline.as_deref(), &setup.updates)))
    }

    /// Discards for good what is set aside: all of it, or the edits to one floor, by its saved id, and to the
    /// entities of the cluster of that name.
    pub fn discard_aside(&self, floor: Option<&str>) -> Result {
        self.change(|live| update::discard_aside(&mut live.state.kept, floor))
    }
}
