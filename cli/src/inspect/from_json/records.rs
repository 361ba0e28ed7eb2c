//! What a save records for later releases of the maps.

use anyhow::Result;
use tilevault::internals::base::Release;
use tilevault::internals::entity::Id;
use tilevault::internals::format::Save;
use tilevault::internals::state::{Holding, IdInRelease, KnownObject, Likeness, Receipt};
use tilevault::internals::update::unloaded_digest;

use super::entities::chunk_number;
use super::node::{Members, Node};
use crate::output;

/// The save must have its stamp and its delta.
pub fn add_records(save: &mut Save, members: &mut Members) -> Result<()> {
    let (objects, rest) =
        (members.or_default("objects", Node::whole)?, members.or_default("rest", Node::whole)?);
    if let Some(stamp) = &mut save.head.stamp {
        (stamp.release.objects, stamp.rest) = (objects, rest);
    }
    save.head.has_rules = members.or_default("has_rules", Node::flag)?;
    let extras = &mut save.extras;
    extras.inhabited = members.list("inhabited", Node::name)?;
    extras.parts_with_copies = members.list("parts_with_copies", Node::hex)?;
    extras.likenesses = members.list("likenesses", likeness)?;
    extras.aliases = members.list("aliases", |alias| {
        let [saved, origin] = alias.tuple()?;
        Ok((id_in_release(saved)?, id_in_release(origin)?))
    })?;
    extras.holdings = members.list::<_, Vec<_>>("receipts", |node| node.object(holdings))?.concat();
    let are_unloaded_the_same = members.or_default("unloaded", Node::hex)? == unloaded_digest(&save.delta);
    if !are_unloaded_the_same && !std::mem::take(&mut extras.holdings).is_empty() {
        output::warn("other entities are unloaded now, so the save no longer knows which parts hold them");
    }
    Ok(())
}

fn release(node: Node) -> Result<Release> {
    let [maps, objects] = node.tuple()?;
    Ok(Release { maps: maps.hex()?, objects: objects.whole()? })
}

fn id_in_release(node: Node) -> Result<IdInRelease> {
    let [its_release, id] = node.tuple()?;
    Ok(IdInRelease { release: release(its_release)?, id: Id(id.hex()?) })
}

fn holdings(members: &mut Members) -> Result<Vec<Holding>> {
    let receipt = Receipt {
        sequence: members.required("after_batches")?.whole()?,
        release: release(members.required("release")?)?,
        digest: members.maybe("digest", Node::hex)?,
        is_of_single_entities: members.required("single_entities")?.flag()?,
    };
    members.list("holdings", |holding| {
        let [number, key, slots] = holding.tuple()?;
        let key = key.present().map(Node::name).transpose()?;
        Ok(Holding { receipt, number: chunk_number(number)?, key, slots: slots.slots()?, number_here: None })
    })
}

fn likeness(node: Node) -> Result<(IdInRelease, KnownObject)> {
    let [id, key, cluster, digests] = node.tuple()?;
    let [class, name, looks, position, kin_count, kin_positions, earlier_twins] = digests.tuple()?;
    let likeness = Likeness {
        class: class.whole()?,
        name: name.whole()?,
        looks: looks.whole()?,
        position: position.whole()?,
        kin_count: kin_count.whole()?,
        kin_positions: kin_positions.whole()?,
        earlier_twins: earlier_twins.whole()?,
    };
    Ok((id_in_release(id)?, KnownObject { key: key.name()?, cluster: cluster.name()?, likeness }))
}
