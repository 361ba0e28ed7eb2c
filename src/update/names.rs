//! Converts saved keys, links and clusters to the names that the baseline uses.
//!
//! A link holds only a key's hash, so it can follow a rename only if the entity that it leads to is there.
//! Otherwise an alias remembers the id and its release, for a later load that has the entity.

use super::changed_ids::ChangedIds;
use super::keys::floors_in_key;
use super::records::Records;
use super::rekeying::{KnownKeys, Rekeyed, Rekeying};
use crate::base::digest::Digest;
use crate::base::limits::MAX_NAME_BYTES;
use crate::base::{Name, Release};
use crate::entity::{EntityChunk, Id, IdMap};
use crate::state::{Aliases, ChunkDelta, Fate, IdInRelease, State};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// This is added to the names of the player's entities on a floor whose id another floor has taken.
const DISPLACED: &str = "~displaced";

/// The names of a chunk that the player made.
#[derive(Clone)]
pub(super) struct Naming {
    pub number: u64,
    pub key: Option<Name>,
    pub cluster: Name,
}

pub(super) struct Names<'a> {
    records: &'a Records<'a>,
    shipped: &'a State,
    /// The world that a part is loaded into.
    live: Option<&'a State>,
    /// The clusters that are known to have been floors in the save's own release.
    pub saved_floors: BTreeSet<Name>,
    saved_aliases: Aliases,
    pub aliases: Aliases,
    made: BTreeMap<IdInRelease, Naming>,
    made_ids: BTreeMap<IdInRelease, Id>,
    made_keys: BTreeMap<Id, Name>,
    /// For each id that a saved link holds, the releases that such links come from.
    linked_in: BTreeMap<Id, BTreeSet<Release>>,
    rekeyings: HashMap<Release, Rekeying>,
}

impl<'a> Names<'a> {
    pub fn new(
        records: &'a Records<'a>,
        shipped: &'a State,
        live: Option<&'a State>,
        aliases: Aliases,
    ) -> Self {
        let mut names = Self {
            records,
            shipped,
            live,
            saved_floors: BTreeSet::new(),
            saved_aliases: aliases.clone(),
            aliases,
            made: BTreeMap::new(),
            made_ids: BTreeMap::new(),
            made_keys: BTreeMap::new(),
            linked_in: BTreeMap::new(),
            rekeyings: HashMap::new(),
        };
        for (state, (here, origin)) in
            live.iter().flat_map(|state| state.kept.aliases.iter().map(move |pair| (state, pair)))
        {
            if here.release == records.present() && state.entities.has_chunk(here.id.0) {
                names.made_ids.insert(*origin, here.id);
            }
        }
        names
    }

    /// Adds the aliases of the live world, whose waiting edits may use them.
    pub fn add_aliases(&mut self, aliases: &Aliases) {
        for (id, origin) in aliases {
            self.saved_aliases.entry(*id).or_insert(*origin);
        }
    }

    fn origin(&self, saved: IdInRelease) -> IdInRelease {
        self.saved_aliases.get(&saved).copied().unwrap_or(saved)
    }

    /// Names the chunks that the player made. This comes first, as links and edits may lead to them.
    pub fn add_made(&mut self, release: Release, chunks: &[ChunkDelta], was_floor: impl Fn(&Name) -> bool) {
        for delta in chunks.iter().filter(|delta| delta.fate == Fate::New) {
            let saved = IdInRelease { release, id: Id(delta.number) };
            let origin = self.origin(saved);
            let body = &delta.body;
            let (naming, is_displaced) = self.name_made(delta.number, body, origin.release, &was_floor);
            let here = IdInRelease { release: self.records.present(), id: Id(naming.number) };
            if is_displaced || self.records.route(origin.release).is_guess {
                self.aliases.insert(here, origin);
            } else {
                self.aliases.remove(&here);
            }
            if let Some(key) = &naming.key {
                self.made_ids.insert(origin, here.id);
                self.made_keys.insert(here.id, key.clone());
            }
            self.made.insert(saved, naming);
        }
    }

    /// Notes the ids that the links of these chunks hold.
    pub fn add_links(&mut self, release: Release, chunks: &[ChunkDelta]) {
        for delta in chunks {
            EntityChunk::clone(&delta.body).relink(&mut |id| {
                if id.is_keyed() {
                    let origin = self.origin(IdInRelease { release, id });
                    self.linked_in.entry(origin.id).or_default().insert(origin.release);
                }
                None
            });
        }
    }

    /// Gives a chunk its names in this release, and tells whether another floor has taken the id of its floor.
    fn name_made(
        &self,
        number: u64,
        chunk: &EntityChunk,
        release: Release,
        was_floor: impl Fn(&Name) -> bool,
    ) -> (Naming, bool) {
        let route = self.records.route(release);
        let as_saved = |name: &Name| Name::from(name.replacen(DISPLACED, "", 1));
        let cluster = as_saved(&chunk.cluster);
        let key = chunk.key.as_ref().map(as_saved);
        let is_lost = |floor: &Name| route.floor(floor).is_none();
        let was_displaced = cluster != chunk.cluster || key != chunk.key;

        let displaced_cluster = (is_lost(&cluster) && (was_displaced || was_floor(&cluster)))
            .then(|| format!("{cluster}{DISPLACED}"));
        let displaced_key =
            key.as_ref().filter(|key| route.key(key, &self.shipped.floors).is_none()).and_then(|key| {
                let (floor, rest) = floors_in_key(key).find(|(floor, _)| is_lost(floor))?;
                let has_namesake = self.shipped.entities.has_chunk(Id::of_key(key).chunk());
                (was_displaced || was_floor(&floor) || has_namesake)
                    .then(|| format!("{floor}{DISPLACED}{rest}"))
            });
        let is_displaced = displaced_cluster.is_some() || displaced_key.is_some();
        let (new_cluster, new_key) = match is_displaced {
            true => (displaced_cluster.map(Name::from), displaced_key.map(Name::from)),
            false => {
                (route.floor(&cluster), key.as_ref().and_then(|key| route.key(key, &self.shipped.floors)))
            }
        };
        let fits = |name: &Name| name.len() <= MAX_NAME_BYTES;
        let cluster = new_cluster.filter(fits).unwrap_or(cluster);
        let key = new_key.filter(fits).or(key);
        let number = key.as_ref().map_or(number, |key| Id::of_key(key).chunk());
        (Naming { number, key, cluster }, is_displaced)
    }

    /// Converts the name of a cluster that an entity of the chunk `saved` has moved to.
    pub fn destination(&self, saved: IdInRelease, cluster: &str) -> Name {
        let cluster = Name::from(cluster);
        // A chunk from a guess may name the floor as a later release does, and then that floor is the right one.
        let (origin, was_floor) = (self.origin(saved), self.saved_floors.contains(&cluster));
        let displaced =
            || (was_floor && origin == saved).then(|| Name::from(format!("{cluster}{DISPLACED}")));
        let named_in = if was_floor { saved.release } else { origin.release };
        let new = self.records.route(named_in).floor(&cluster).or_else(displaced);
        new.filter(|name| name.len() <= MAX_NAME_BYTES).unwrap_or(cluster)
    }

    /// The new names of a chunk that the player made, or `None` if they stay as they are.
    pub fn made(&self, release: Release, number: u64) -> Option<&Naming> {
        self.made.get(&IdInRelease { release, id: Id(number) })
    }

    /// The number that a saved chunk has here, whether or not it is there. `None` if another took its key.
    pub fn number(&self, release: Release, number: u64, key: Option<&Name>) -> Option<u64> {
        let Some(key) = key else { return Some(number) };
        let origin = self.origin(IdInRelease { release, id: Id(number) });
        let followed =
            || self.records.route(release).key(key, &self.shipped.floors).map(|key| Id::of_key(&key));
        self.made_ids.get(&origin).copied().or_else(followed).map(Id::chunk)
    }

    /// Whether any link of this release can need another id or an alias.
    pub fn can_change_links(&self, release: Release) -> bool {
        let route = self.records.route(release);
        route.is_guess || route.changes_keys() || !self.saved_aliases.is_empty()
    }

    /// Converts the id in a link. The next save will list the link under the release `kept_in`.
    pub fn link(&mut self, saved: IdInRelease, kept_in: Release) -> Id {
        if !saved.id.is_keyed() {
            return saved.id;
        }
        let origin = self.origin(saved);
        // A guess does not know which ids its release uses, so a new alias could capture another link.
        if kept_in != self.records.present() && origin != saved {
            self.aliases.insert(saved, origin);
            return saved.id;
        }
        let (mut id, is_found) = self.follow(origin);
        if !is_found && self.may_mean_another(IdInRelease { release: kept_in, id }, origin) {
            id = unused_id(origin);
        }
        if !is_found || self.records.terms(origin.release) != kept_in {
            self.aliases.insert(IdInRelease { release: kept_in, id }, origin);
        }
        id
    }

    /// Whether another link holds the same id, and may mean another entity by it.
    fn may_mean_another(&self, kept: IdInRelease, origin: IdInRelease) -> bool {
        let in_world = self.live.and_then(|live| live.kept.aliases.get(&kept));
        let mut releases = self.linked_in.get(&kept.id).into_iter().flatten();
        in_world.is_some_and(|other| *other != origin) || releases.any(|release| *release != origin.release)
    }

    /// Converts the id of a shipped entity itself. Aliases are for links, so none is used and none is made.
    pub fn id(&mut self, saved: IdInRelease) -> Id {
        if saved.id.is_keyed() { self.follow(saved).0 } else { saved.id }
    }

    /// Converts an id, and tells whether the result is sure to mean the same entity.
    fn follow(&mut self, origin: IdInRelease) -> (Id, bool) {
        if let Some(id) = self.made_ids.get(&origin) {
            return (*id, true);
        }
        if !self.records.route(origin.release).changes_keys() {
            return (origin.id, true);
        }
        let known = KnownKeys { records: self.records, live: self.live, made: &self.made_keys };
        let by_all_keys = || {
            self.rekeyings
                .entry(origin.release)
                .or_insert_with(|| known.rekeying(origin.release))
                .of(origin.id)
        };
        match known.look_up(origin).unwrap_or_else(by_all_keys) {
            Rekeyed::To(id) => (id, true),
            // The link must not lead to the entity that has its id now, so it gets an id that none has.
            Rekeyed::Taken => (unused_id(origin), false),
            Rekeyed::Not => (origin.id, self.has_entity(origin.id)),
        }
    }

    fn has_entity(&self, id: Id) -> bool {
        let mut states = self.live.into_iter().chain([self.shipped]);
        self.made_keys.contains_key(&id) || states.any(|state| state.entities.has_chunk(id.chunk()))
    }

    /// The ids of `release` that have changed. `moved` has those that the baseline now uses for others.
    pub fn changed_ids(&self, release: Release, mut moved: IdMap) -> ChangedIds {
        let made = self
            .made
            .iter()
            .filter(|(saved, naming)| saved.release == release && saved.id.0 != naming.number);
        let mut ids: IdMap = made.map(|(saved, naming)| (saved.id, Id(naming.number))).collect();
        ids.append(&mut moved);
        if !self.records.route(release).changes_keys() {
            return ids.into();
        }
        ChangedIds::with_rekeyed(
            ids,
            release,
            &KnownKeys { records: self.records, live: self.live, made: &self.made_keys },
        )
    }
}

/// An id that no entity has, and that no link with another origin gets.
fn unused_id(origin: IdInRelease) -> Id {
    Id::of_key(&format!(
        "{DISPLACED}{:x}",
        Digest(origin.release.maps ^ u64::from(origin.release.objects)).number(origin.id.0).0
    ))
}
