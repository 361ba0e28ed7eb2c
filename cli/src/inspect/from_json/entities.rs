//! Entities, gathered into their chunks.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use tilevault::Object;
use tilevault::internals::base::{Mask, Name};
use tilevault::internals::delta::{ChunkDelta, Fate};
use tilevault::internals::entity::{
    CHUNKS, EDITS, EntityChunk, Id, MAX_REUSES, MOVES, Retired, SchemaRef, reserved_type,
};
use tilevault::internals::format::object::object_components;
use tilevault::internals::state::EditedFields;

use super::floors::fate;
use super::node::{Members, Node};
use super::types::Types;
use super::values::values;

/// A chunk while its entities are read.
struct Draft {
    /// If it is not stated, the chunk is new unless it has a shipped entity.
    fate: Option<Fate>,
    body: EntityChunk,
    slots: Mask,
    shipped: Mask,
    reborn: Mask,
    toggled: Mask,
    moved: bool,
    removed: BTreeMap<Name, Mask>,
    fields: BTreeMap<SchemaRef, EditedFields>,
}

#[derive(Default)]
struct Drafts(BTreeMap<u64, Draft>);

pub fn entities(members: &mut Members, types: &mut Types) -> Result<Vec<ChunkDelta>> {
    let mut drafts = Drafts::default();
    for node in members.or_default("entities", Node::items)? {
        node.object(|members| drafts.add_entity(node, members, types))?;
    }
    for node in members.or_default("destroyed_keys", Node::items)? {
        node.object(|members| {
            let (key, cluster) = (members.required("key")?.name()?, members.required("cluster")?.name()?);
            let draft = drafts.of(node, Id::of_key(&key).0, Some(key), &cluster)?;
            draft.claim(node, 0)?;
            draft.free(0, 1);
            Ok(())
        })?;
    }
    for node in members.or_default("entity_chunks", Node::items)? {
        node.object(|members| drafts.named(node, members)?.complete(members))?;
    }
    let chunks = drafts.0.into_iter().map(|(number, draft)| draft.finish(number));
    // Such a chunk is left when all its entities were taken out of the text.
    let says_nothing =
        |chunk: &ChunkDelta| chunk.fate == Fate::Changed && chunk.slots.is_empty() && !chunk.moved;
    Ok(chunks.filter(|chunk| !says_nothing(chunk)).collect())
}

pub fn dropped_chunks(node: Node) -> Result<Retired> {
    let runs: Vec<_> = node.each(|run| {
        run.object(|members| {
            let [first, count] =
                [members.required("first")?.whole::<u32>()?, members.required("count")?.whole()?]
                    .map(u64::from);
            run.ensure(count > 0 && first + count <= CHUNKS, "these chunk numbers are out of range")
                .map(|()| first..first + count)
        })
    })?;
    let mut retired = Retired::default();
    retired.add(runs);
    Ok(retired)
}

/// A number, or the id of an entity with a key.
pub fn chunk_number(node: Node) -> Result<u64> {
    let number = if node.is_text() { node.hex()? } else { node.whole()? };
    node.ensure(number < CHUNKS || Id(number).is_keyed(), "no chunk has this number").map(|()| number)
}

impl Drafts {
    fn of(&mut self, node: Node, number: u64, key: Option<Name>, cluster: &Name) -> Result<&mut Draft> {
        let fits_key = key.as_ref().map_or(number < CHUNKS, |key| Id::of_key(key).0 == number);
        node.ensure(fits_key, "the id is not that of the key; an entity with a key needs no id")?;
        let draft = self.0.entry(number).or_insert_with(|| Draft::new(EntityChunk::new(cluster, false, key)));
        let home = &draft.body.cluster;
        node.ensure(
            home == cluster,
            format_args!(
                "its chunk is in the cluster {home:?}; to move an entity, give that as its \"home\""
            ),
        )?;
        Ok(draft)
    }

    /// The chunk that an object names, with the fate that it gives.
    fn named(&mut self, node: Node, members: &mut Members) -> Result<&mut Draft> {
        let (number, key) = (chunk_number(members.required("chunk")?)?, members.maybe("key", Node::name)?);
        let draft = self.of(node, number, key, &members.required("cluster")?.name()?)?;
        let fate = fate(members.required("change")?)?;
        node.ensure(
            fate != Fate::Removed || draft.slots.is_empty(),
            "a chunk that is removed has no entities",
        )?;
        draft.fate = Some(fate);
        Ok(draft)
    }

    fn add_entity(&mut self, node: Node, members: &mut Members, types: &mut Types) -> Result<()> {
        if members.has("chunk") {
            return self.named(node, members).map(drop);
        }
        let key = members.maybe("key", Node::name)?;
        let id = match &key {
            Some(key) if !members.has("id") => Id::of_key(key),
            _ => Id(members.required("id")?.hex()?),
        };
        node.ensure(id.reuses() < MAX_REUSES, "no entity can have this id")?;
        let (cluster, home) = (members.required("cluster")?.name()?, members.maybe("home", Node::name)?);
        let (draft, slot) = (self.of(node, id.chunk(), key, home.as_ref().unwrap_or(&cluster))?, id.index());
        let fate = fate(members.required("change")?)?;
        draft.claim(node, slot)?;
        draft.shipped.set(slot, fate != Fate::New);
        if fate == Fate::Removed {
            // What it had may stay in the text.
            for name in
                ["enabled", "loaded", "foreign", "components", "generated", "object", "float_properties"]
            {
                members.optional(name);
            }
            draft.free(slot, id.reuses() + 1);
            return Ok(());
        }
        draft.reborn.set(slot, fate == Fate::New);
        draft.body.set_reuses(slot, id.reuses());
        if home.is_some() {
            draft.body.set(slot, &MOVES, cluster.as_bytes());
        }
        draft.fill(node, slot, members, types)?;
        draft.toggled = draft.body.disabled & !draft.reborn;
        Ok(())
    }
}

impl Draft {
    fn new(body: EntityChunk) -> Self {
        let (fate, slots, shipped, reborn, toggled, moved, removed, fields) = Default::default();
        Self { fate, body, slots, shipped, reborn, toggled, moved, removed, fields }
    }

    fn claim(&mut self, node: Node, slot: usize) -> Result<()> {
        node.ensure(
            !self.slots.has(slot) && self.fate != Some(Fate::Removed),
            "another entry has this entity's place",
        )?;
        self.slots.set(slot, true);
        Ok(())
    }

    fn free(&mut self, slot: usize, reuses: u32) {
        self.reborn.set(slot, true);
        self.body.set_reuses(slot, reuses);
    }

    /// Reads what an entity that exists has.
    fn fill(&mut self, node: Node, slot: usize, members: &mut Members, types: &mut Types) -> Result<()> {
        let body = &mut self.body;
        body.occupied.set(slot, true);
        body.disabled.set(slot, members.maybe("enabled", Node::flag)? == Some(false));
        body.unloaded.set(slot, members.maybe("loaded", Node::flag)? == Some(false));
        body.foreign |= members.or_default("foreign", Node::flag)?;
        if let Some(given) = members.optional("object") {
            let floats = members.list("float_properties", Node::name)?;
            let object = given.object(|members| object(members, &floats))?;
            for (schema, value) in given.place(object_components(&object))? {
                body.set(slot, schema, &value);
            }
        }
        let is_generated = members.or_default("generated", Node::flag)?;
        node.ensure(!is_generated || body.key.is_some(), "a generated entity needs a key")?;
        let mut removed_by_edits = String::new();
        for (key, given) in members.or_default("components", Node::table)? {
            let key = given.as_name(&key)?;
            given.ensure(reserved_type(&key).is_none(), "this type is the library's own")?;
            match given.present() {
                Some(given) => {
                    given.object(|members| self.add_component(given, slot, &key, members, types))?
                }
                None if is_generated => removed_by_edits += &format!("{key}\0"),
                None => {
                    given.ensure(!self.reborn.has(slot), "a new entity has no component to remove")?;
                    self.removed.entry(key).or_default().set(slot, true);
                }
            }
        }
        if is_generated {
            self.body.set(slot, &EDITS, removed_by_edits.as_bytes());
        }
        Ok(())
    }

    fn add_component(
        &mut self,
        node: Node,
        slot: usize,
        key: &Name,
        members: &mut Members,
        types: &mut Types,
    ) -> Result<()> {
        node.ensure(!self.body.unloaded.has(slot), "an entity that is not loaded has no components")?;
        let schema = types.find(key, node, members)?;
        let value = types.value(&schema, node, members.optional("base64"), members.optional("fields"))?;
        let column = self.body.column_for(slot, &schema).0;
        column.put(slot, Some(&value.bytes));
        column.disabled.set(slot, members.maybe("enabled", Node::flag)? == Some(false));

        let Some(given) = members.optional("edited") else { return Ok(()) };
        let index_of = |name: Node| {
            let text = name.text()?;
            schema
                .fields
                .iter()
                .position(|field| *field.name == text)
                .ok_or_else(|| name.error("the type has no such field"))
        };
        let mut indexes = value.fields;
        given.object(|members| {
            indexes.extend(members.list::<_, Vec<_>>("fields", index_of)?);
            indexes.extend(members.or_default("enabled", Node::flag)?.then_some(schema.fields.len()));
            Ok(())
        })?;
        let edited = self.fields.entry(schema.clone()).or_insert_with(|| EditedFields::none(&schema));
        indexes.into_iter().for_each(|index| edited.slots[index].set(slot, true));
        Ok(())
    }

    /// Reads what is said of the chunk beside its entities. What concerns an entity that was taken out goes with it.
    fn complete(&mut self, members: &mut Members) -> Result<()> {
        self.moved = members.or_default("moved", Node::flag)?;
        self.body.foreign |= members.or_default("foreign", Node::flag)?;
        self.shipped = self.shipped | members.or_default("replaced", Node::slots)? & self.slots;
        let kept = self.slots & !self.reborn;
        let toggled_by_hand = members.or_default("disabled", Node::slots)? ^ self.body.disabled;
        self.toggled = (members.or_default("toggled", Node::slots)? ^ toggled_by_hand) & kept;
        self.removed.insert(MOVES.key.clone(), members.or_default("back_home", Node::slots)? & kept);
        for (key, slots) in members.or_default("removed", Node::table)? {
            let removed = self.removed.entry(slots.as_name(&key)?).or_default();
            *removed = *removed | slots.slots()? & kept;
        }
        for pair in members.or_default("reuses", Node::items)? {
            let [slot, reuses] = pair.tuple()?;
            let (slot, reuses) = (slot.whole::<u8>()?.into(), reuses.whole()?);
            pair.ensure(slot == 0 || self.body.key.is_none(), "an entity with a key has the slot 0")?;
            self.slots.set(slot, true);
            self.reborn = self.reborn | Mask::one(slot) & !self.body.occupied;
            self.body.set_reuses(slot, reuses);
        }
        Ok(())
    }

    fn finish(self, number: u64) -> ChunkDelta {
        let Self { fate, body, slots, shipped, reborn, toggled, moved, removed, fields } = self;
        let fate = fate.unwrap_or(if shipped.is_empty() { Fate::New } else { Fate::Changed });
        let (removed, fields) = (
            removed.into_iter().filter(|(_, slots)| !slots.is_empty()).collect(),
            fields.into_values().collect(),
        );
        ChunkDelta {
            number,
            fate,
            moved,
            slots,
            shipped,
            reborn,
            toggled,
            body: body.into(),
            removed,
            fields,
        }
    }
}

fn object(members: &mut Members, floats: &BTreeSet<Name>) -> Result<Object> {
    let mut object = Object::default();
    for (name, text) in
        [("class", &mut object.class), ("name", &mut object.name), ("layer", &mut object.layer)]
    {
        *text = members.or_default(name, Node::text)?;
    }
    let Object { x, y, width, height, rotation, .. } = &mut object;
    for (name, number) in [("x", x), ("y", y), ("width", width), ("height", height), ("rotation", rotation)] {
        *number = members.or_default(name, Node::float)?;
    }
    object.tile = members.or_default("tile", Node::whole)?;
    object.properties = members
        .or_default("properties", |node| values(node, floats))?
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?)))
        .collect();
    Ok(object)
}
