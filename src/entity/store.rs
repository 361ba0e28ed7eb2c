//! All chunks of a world, with the counts and indexes that follow from them.

use super::{Column, EntityChunk, Id, SchemaRef};
use crate::base::error::{Result, error};
use crate::base::{Mask, Name, NameMap, Trie};
use triomphe::Arc;

/// Whether an entity exists, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Presence {
    /// It was destroyed, or never existed.
    Stale = 0,
    /// It is in memory.
    Loaded = 1,
    /// It exists, but only in a part that was saved and unloaded.
    Unloaded = 2,
}

/// How many entities there are in all, and how many of them are loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub all: u64,
    pub loaded: u64,
}

impl Counts {
    fn of(chunk: &EntityChunk) -> Self {
        Self { all: chunk.occupied.count() as u64, loaded: chunk.loaded().count() as u64 }
    }

    pub fn unloaded(self) -> u64 {
        self.all - self.loaded
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cluster {
    chunks: Trie<()>,
    /// The chunks with a vacancy.
    pub(super) open: Trie<()>,
}

#[derive(Clone, Debug, Default)]
pub struct Entities {
    chunks: Trie<Arc<EntityChunk>>,
    pub(super) clusters: NameMap<Cluster>,
    /// By key, every schema that a column may have. It lets a load see at once that nothing needs migrating.
    schemas: NameMap<Vec<SchemaRef>>,
    count: u64,
    loaded: u64,
}

impl Entities {
    pub fn chunks(&self) -> &Trie<Arc<EntityChunk>> {
        &self.chunks
    }

    #[inline]
    pub fn chunk(&self, number: u64) -> Option<&Arc<EntityChunk>> {
        self.chunks.get(number)
    }

    pub fn counts(&self) -> Counts {
        Counts { all: self.count, loaded: self.loaded }
    }

    pub fn cluster_names(&self) -> Vec<Name> {
        self.clusters.names()
    }

    /// The chunks of one cluster, or of all, by rising number.
    pub fn chunks_in(&self, cluster: Option<&str>) -> Vec<(u64, &Arc<EntityChunk>)> {
        let Some(name) = cluster else { return self.chunks.iter().collect() };
        let numbers = self.clusters.get(name).into_iter().flat_map(|cluster| cluster.chunks.iter());
        numbers.filter_map(|(number, ())| Some((number, self.chunk(number)?))).collect()
    }

    pub fn schemas(&self) -> impl Iterator<Item = &SchemaRef> {
        self.schemas.sorted().into_iter().flat_map(|(_, schemas)| schemas)
    }

    fn note_schema(&mut self, schema: &SchemaRef) {
        if !self.schemas.get(&schema.key).is_some_and(|known| known.contains(schema)) {
            self.schemas.get_or_insert(&schema.key, Vec::new).push(schema.clone());
        }
    }

    /// Inserts or replaces a chunk, or removes it when given `None`.
    pub fn put(&mut self, number: u64, chunk: Option<Arc<EntityChunk>>) {
        if let Some(old) = self.chunks.remove(number) {
            self.count -= old.occupied.count() as u64;
            self.loaded -= old.loaded().count() as u64;
            let cluster = self.clusters.get_or_insert(&old.cluster, Cluster::default);
            cluster.chunks.remove(number);
            cluster.open.remove(number);
            if cluster.chunks.is_empty() {
                self.clusters.remove(&old.cluster);
            }
        }
        let Some(chunk) = chunk else { return };
        self.count += chunk.occupied.count() as u64;
        self.loaded += chunk.loaded().count() as u64;
        let cluster = self.clusters.get_or_insert(&chunk.cluster, Cluster::default);
        cluster.chunks.insert(number, ());
        if chunk.has_vacancy() {
            cluster.open.insert(number, ());
        }
        for column in &chunk.columns {
            self.note_schema(&column.schema);
        }
        self.chunks.insert(number, chunk);
    }

    /// Changes a chunk that exists. `change` must keep its cluster and bring no new schema.
    pub fn edit<R>(&mut self, number: u64, change: impl FnOnce(&mut EntityChunk) -> R) -> R {
        let chunk = Arc::make_mut(self.chunks.get_mut(number).expect("callers find the chunk first"));
        let before = Counts::of(chunk);
        let was_open = chunk.has_vacancy();
        let result = change(chunk);
        let after = Counts::of(chunk);
        let is_open = chunk.has_vacancy();
        self.count = self.count - before.all + after.all;
        self.loaded = self.loaded - before.loaded + after.loaded;
        if was_open != is_open {
            let open = &mut self.clusters.get_or_insert(&chunk.cluster, Cluster::default).open;
            if is_open {
                open.insert(number, ());
            } else {
                open.remove(number);
            }
        }
        result
    }

    /// The chunk of an entity that is loaded or unloaded.
    #[inline]
    pub fn chunk_of(&self, id: Id) -> Result<&Arc<EntityChunk>> {
        self.find(id).ok_or_else(|| error!(StaleEntity, "{id} was destroyed, or never was in this world"))
    }

    #[inline]
    fn find(&self, id: Id) -> Option<&Arc<EntityChunk>> {
        self.chunk(id.chunk()).filter(|chunk| chunk.holds(id))
    }

    pub fn presence(&self, id: Id) -> Presence {
        match self.find(id) {
            None => Presence::Stale,
            Some(chunk) if chunk.unloaded.has(id.index()) => Presence::Unloaded,
            Some(_) => Presence::Loaded,
        }
    }

    #[inline]
    pub fn loaded_chunk_of(&self, id: Id) -> Result<&Arc<EntityChunk>> {
        let chunk = self.chunk_of(id)?;
        if chunk.unloaded.has(id.index()) {
            return Err(error!(
                Unloaded,
                "{id} is unloaded; load the part of cluster {:?} that holds it", chunk.cluster
            ));
        }
        Ok(chunk)
    }

    /// A loaded entity's value of a type, if it has one.
    #[inline]
    pub fn get(&self, id: Id, schema: &SchemaRef) -> Result<Option<&[u8]>> {
        Ok(self.loaded_chunk_of(id)?.column(schema).and_then(|column| column.get(id.index())))
    }

    /// The entity must be loaded, and the value of a length that the schema allows.
    pub fn set(&mut self, id: Id, schema: &SchemaRef, value: &[u8]) -> &mut Column {
        if self.chunk(id.chunk()).is_some_and(|chunk| chunk.column(schema).is_none()) {
            self.note_schema(schema);
        }
        let chunk = self.chunks.get_mut(id.chunk()).expect("callers check that the entity is loaded");
        Arc::make_mut(chunk).set(id.index(), schema, value)
    }

    /// Removes every component of a key, and gives the columns with the chunks that they were in.
    pub fn take_type(&mut self, key: &str) -> Vec<(u64, Arc<Column>)> {
        if self.schemas.remove(key).is_none() {
            return Vec::new();
        }
        let taken: Vec<_> = self.columns_of(key).map(|(number, column)| (number, column.clone())).collect();
        for (number, _) in &taken {
            self.edit(*number, |chunk| chunk.remove(Mask::ALL, Some(key)));
        }
        taken
    }

    pub fn columns_of(&self, key: &str) -> impl Iterator<Item = (u64, &Arc<Column>)> {
        self.chunks
            .iter()
            .flat_map(move |(number, chunk)| chunk.columns_of(key).map(move |column| (number, column)))
    }

    /// Sets a column's values on loaded entities of a chunk that exists.
    pub fn lay(&mut self, number: u64, column: &Arc<Column>) {
        self.note_schema(&column.schema);
        self.edit(number, |chunk| chunk.lay(column, Mask::ALL));
    }

    pub fn digest(&self) -> u64 {
        self.chunks.digest(&|number, chunk| chunk.digest(number))
    }
}
