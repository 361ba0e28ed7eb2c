//! What a save in a store has in indexes, and what a load must know of that without reading it.

use crate::base::error::{Result, ensure, error};
use crate::base::limits::Budget;
use crate::base::{Name, Totals};
use crate::entity::{CHUNKS, Retired, SchemaRef};
use crate::format::bytes::{Input, Put};
use crate::format::floor_fields::{ShapeKind, put_shape, take_shape};
use crate::format::types::{WITH_FIELDS, put_schema, take_schema};
use crate::grid::Shape;

#[derive(Clone, Debug)]
pub struct LayerEntry {
    pub floor: Name,
    /// Of the baseline's floor, or 0.
    pub fingerprint: u32,
    pub z: i32,
    pub name: Option<Name>,
    pub shape: Shape,
    pub totals: Totals,
}

#[derive(Clone, Debug, Default)]
pub struct ClustersEntry {
    pub totals: Totals,
    /// The numbers of the chunks in pages, without those of entities with a key.
    pub chunks: Retired,
    /// Every type that a page may have.
    pub schemas: Vec<SchemaRef>,
    /// The keys of the clusters that were not evicted, which a load reads at once. They rise.
    pub in_use: Vec<u64>,
}

/// After its first three, a root's children are an index for each layer, and then two for the clusters.
#[derive(Clone, Debug, Default)]
pub struct Directory {
    pub layers: Vec<LayerEntry>,
    pub clusters: Option<ClustersEntry>,
}

fn put_totals(out: &mut Vec<u8>, totals: Totals) {
    out.put_varint(totals.pages);
    out.put_varint(totals.things);
    totals.digests.iter().for_each(|digest| out.put(&digest.to_le_bytes()));
}

fn take_totals(input: &mut Input) -> Result<Totals> {
    let totals =
        Totals { pages: input.varint()?, things: input.varint()?, digests: [input.u64()?, input.u64()?] };
    ensure!(totals.pages > 0, Damaged, "an index has no pages");
    Ok(totals)
}

impl Directory {
    pub fn index_count(&self) -> usize {
        self.layers.len() + 2 * usize::from(self.clusters.is_some())
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut out = Vec::new();
        out.put_count(self.layers.len());
        for layer in &self.layers {
            out.put_text(&layer.floor);
            out.put_varint(layer.fingerprint);
            out.put_signed(layer.z);
            out.put_optional_name(&layer.name);
            put_shape(&mut out, layer.shape);
            put_totals(&mut out, layer.totals);
        }
        out.put_u8(self.clusters.is_some().into());
        if let Some(clusters) = &self.clusters {
            put_totals(&mut out, clusters.totals);
            out.put_count(clusters.chunks.runs().count());
            for run in clusters.chunks.runs() {
                out.put_varint(run.start);
                out.put_varint(run.end - run.start);
            }
            out.put_count(clusters.schemas.len());
            clusters.schemas.iter().for_each(|schema| put_schema(&mut out, schema, WITH_FIELDS));
            out.put_count(clusters.in_use.len());
            clusters.in_use.iter().for_each(|key| out.put(&key.to_le_bytes()));
        }
        out
    }

    pub fn decode(payload: &[u8], budget: &mut Budget) -> Result<Self> {
        let mut input = Input(payload);
        let layers = input.list(budget, |input, budget| {
            Ok(LayerEntry {
                floor: input.name()?,
                fingerprint: input.varint()?,
                z: input.signed()?,
                name: input.optional_name()?,
                shape: take_shape(input, ShapeKind::Generated, budget)?,
                totals: take_totals(input)?,
            })
        })?;
        let clusters = input.boolean()?.then(|| take_clusters(&mut input, budget)).transpose()?;
        input.finish().map(|()| Self { layers, clusters })
    }
}

fn take_clusters(input: &mut Input, budget: &mut Budget) -> Result<ClustersEntry> {
    let mut clusters = ClustersEntry { totals: take_totals(input)?, ..ClustersEntry::default() };
    clusters.chunks.add(input.list(budget, |input, _| {
        let [start, count] = [input.varint::<u32>()?, input.varint()?].map(u64::from);
        let run = Some(start..start + count).filter(|run| !run.is_empty() && run.end <= CHUNKS);
        run.ok_or_else(|| error!(Damaged, "an entity chunk's number is out of range"))
    })?);
    clusters.schemas = input.list(budget, |input, budget| take_schema(input, WITH_FIELDS, budget))?;
    clusters.in_use = input.list(budget, |input, _| input.u64())?;
    ensure!(
        clusters.in_use.is_sorted_by(|a, b| a < b),
        Damaged,
        "the keys of the clusters in use do not rise"
    );
    Ok(clusters)
}
