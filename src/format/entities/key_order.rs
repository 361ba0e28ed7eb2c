//! Puts the entities with a key in the order of those keys, so that each can share its start with the last.

use crate::base::error::Result;
use crate::base::limits::reserve;
use crate::delta::ChunkDelta;

#[derive(Clone, Copy)]
pub struct Keyed<'a> {
    pub key: &'a [u8],
    pub chunk: &'a ChunkDelta,
    pub index: usize,
}

/// The entities that the delta of a shelf, or of a chunk with a key, speaks of.
fn keyed_in(chunk: &ChunkDelta) -> impl Iterator<Item = Keyed<'_>> {
    let alone = chunk.body.key.iter().map(|key| (0, key.as_bytes()));
    let shelved = chunk.body.keys.iter().flat_map(|keys| keys.values());
    let listed = shelved.filter(|(index, _)| chunk.slots.has(*index));
    alone.chain(listed).map(move |(index, key)| Keyed { key, chunk, index })
}

/// A floor's keys mostly start alike and share their shelves. So only the shelves whose keys interleave are sorted
/// together, and by the first eight bytes in which they differ.
pub fn visit_by_key<'a>(chunks: &'a [ChunkDelta], mut visit: impl FnMut(Keyed<'a>) -> Result) -> Result {
    let mut spans: Vec<_> = chunks.iter().filter_map(|chunk| Some((span_of_keys(chunk)?, chunk))).collect();
    spans.sort_unstable_by_key(|([lowest, _], _)| *lowest);
    let mut spans = spans.into_iter().peekable();
    let (mut entities, mut order) = (Vec::new(), Vec::new());
    while let Some(([lowest, mut highest], chunk)) = spans.next() {
        entities.clear();
        keyed_in(chunk).for_each(|entity| entities.push(entity));
        while let Some(([_, its_highest], chunk)) =
            spans.next_if(|([its_lowest, _], _)| *its_lowest < highest)
        {
            highest = highest.max(its_highest);
            reserve(&mut entities, chunk.slots.count())?;
            keyed_in(chunk).for_each(|entity| entities.push(entity));
        }
        let shared = lowest.iter().zip(highest).take_while(|(a, b)| a == b).count();
        order.clear();
        reserve(&mut order, entities.len())?;
        order
            .extend(entities.iter().enumerate().map(|(at, entity)| (first_bytes(&entity.key[shared..]), at)));
        order.sort_unstable_by_key(|(start, _)| *start);
        for tied in order.chunk_by_mut(|a, b| a.0 == b.0).filter(|tied| tied.len() > 1) {
            tied.sort_unstable_by_key(|(_, at)| entities[*at].key);
        }
        order.iter().try_for_each(|(_, at)| visit(entities[*at]))?;
    }
    Ok(())
}

fn span_of_keys(chunk: &ChunkDelta) -> Option<[&[u8]; 2]> {
    let spans = keyed_in(chunk).map(|entity| [entity.key; 2]);
    spans.reduce(
        |[lowest, highest], [key, _]| if key > highest { [lowest, key] } else { [lowest.min(key), highest] },
    )
}

/// They sort as the keys do, since a key has no zero byte.
#[inline]
fn first_bytes(key: &[u8]) -> u64 {
    key.iter().zip((0..8).rev()).fold(0, |bytes, (byte, place)| bytes | u64::from(*byte) << (8 * place))
}
