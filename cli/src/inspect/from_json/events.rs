//! Unread events, and the tracked changes.

use std::collections::BTreeMap;

use anyhow::Result;
use tilevault::Tracked;
use tilevault::internals::base::Name;
use tilevault::internals::entity::{Bytes, Id, Queue, Tracking};

use super::node::{Members, Node};
use super::types::Types;

pub fn queue(node: Node, key: &Name, types: &mut Types) -> Result<Queue> {
    node.object(|members| {
        let schema = types.find(key, node, members)?;
        let (encoded, by_field) =
            (members.or_default("base64", Node::items)?, members.maybe("fields", Node::items)?);
        let count = by_field.as_ref().unwrap_or(&encoded).len();
        node.ensure(count > 0, "it has no events; leave it out")?;
        let event = |index| {
            let fields = by_field.as_ref().map(|events| events[index]);
            Ok(Bytes::from(types.value(&schema, node, encoded.get(index).copied(), fields)?.bytes))
        };
        let events = (0..count).map(event).collect::<Result<_>>()?;
        let mut cursors = BTreeMap::new();
        for (receiver, given) in members.or_default("read", Node::table)? {
            let (receiver, read) = (given.as_name(&receiver)?, given.whole()?);
            given.ensure(read <= count, format_args!("there are only {count} events"))?;
            cursors.extend((read > 0).then_some((receiver, read)));
        }
        Ok(Queue { schema, events, cursors })
    })
}

pub fn tracking(members: &mut Members) -> Result<Tracking> {
    use Tracked::{Added, Changed, Created, Destroyed, Removed};
    let (now, oldest) =
        (members.or_default("tick", Node::whole)?, members.or_default("oldest_tick", Node::whole::<u64>)?);
    let mut tracking = Tracking { oldest: oldest.min(now), ..Tracking::default() };
    for node in members.or_default("tracked", Node::items)? {
        node.object(|members| {
            tracking.tick = members.required("tick")?.whole()?;
            node.ensure(
                (oldest..=now).contains(&tracking.tick),
                format_args!("its tick is not among {oldest} to {now}"),
            )?;
            let change =
                members.required("change")?.one_of(&[Created, Destroyed, Added, Changed, Removed])?;
            let key = members.maybe("component", Node::name)?;
            for id in members.list::<_, Vec<_>>("entities", Node::hex)? {
                tracking.entry(change, key.as_ref()).insert(Id(id));
            }
            Ok(())
        })?;
    }
    Ok(Tracking { tick: now, ..tracking })
}
