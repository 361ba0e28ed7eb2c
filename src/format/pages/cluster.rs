//! The page with those entities of one cluster that no baseline has.

use crate::base::Name;
use crate::base::error::{Result, ensure};
use crate::base::limits::Budget;
use crate::delta::unshelve;
use crate::entity::ClusterPage;
use crate::format::Level;
use crate::format::bytes::{Input, Put};
use crate::format::container::{Outgoing, SegmentType};
use crate::format::contents::{Contents, push_delta};
use crate::format::floors::Storing;
use crate::state::{ChunkDelta, Delta, Fate, State};
use crate::update::Extras;

/// It is not compressed, so that a large one is cut into the same pieces as before where it has not changed.
pub fn encode_cluster(page: &ClusterPage, shipped: &State) -> Result<Vec<u8>> {
    let entities =
        page.chunks.iter().map(|(number, chunk)| ChunkDelta::of_new(*number, chunk.clone())).collect();
    let delta = Delta { entities, ..Delta::default() };
    let (mut out, inhabited) = (Vec::new(), Extras::inhabited_floors(shipped, &delta));
    out.put_text(&page.name);
    out.put_count(inhabited.len());
    inhabited.iter().for_each(|floor| out.put_text(&floor.id));
    let mut nested = Vec::new();
    push_delta(&mut nested, &delta, Level::None, Storing::Usual)?;
    Ok(Outgoing::nesting(SegmentType::Entities, out, &nested)?.into_body())
}

/// Also gives the baseline's floors that the entities inhabit.
pub fn decode_cluster(payload: &[u8], budget: &mut Budget) -> Result<(ClusterPage, Vec<Name>)> {
    let mut input = Input(payload);
    let (name, inhabited) = (input.name()?, input.list(budget, |input, _| input.name())?);
    let mut entities = Contents::nested(&mut input, budget)?.delta.entities;
    unshelve(&mut entities)?;
    let belongs = |chunk: &ChunkDelta| chunk.fate == Fate::New && chunk.body.paged_cluster() == Some(&*name);
    ensure!(
        !entities.is_empty() && entities.iter().all(belongs),
        Damaged,
        "its entities are not those of cluster {name:?}"
    );
    let chunks = entities.into_iter().map(|chunk| (chunk.number, chunk.body)).collect();
    Ok((ClusterPage { name, chunks }, inhabited))
}
