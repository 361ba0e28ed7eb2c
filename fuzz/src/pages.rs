//! The pages of a store, with the right ids and no compression. The last byte of an input chooses the circumstances.
//!
//! Each piece of the rest is a page, and the last is the root. It has the number of its children, a byte for each
//! that says how many pages back that is, and its payload.

use crate::framing::{SEPARATOR, pieces};
use crate::game::key;
use crate::memory::Memory;
use tilevault::internals::base::limits::Budget;
use tilevault::internals::format::pages::{CheckedPage, PageRef, encode_page};
use tilevault::*;

const MOST_BYTES: u64 = 4 << 20;
const CLUSTERS: [&str; 3] = ["west", "east", "title"];

/// Gives the size of the save too. The pages from `first_sealed` on are sealed.
pub fn to_store(input: &[u8], first_sealed: Option<usize>) -> (Store, u64) {
    let (memory, mut pages) = (Memory::default(), Vec::<PageRef>::new());
    for (count, rest) in pieces(input).into_iter().filter_map(|piece| piece.split_first()) {
        let (distances, payload) = rest.split_at(rest.len().min(usize::from(*count)));
        let earlier = |distance: &u8| pages.iter().rev().nth(usize::from(*distance)).copied();
        let children = Vec::from_iter(distances.iter().filter_map(earlier));
        let key = first_sealed.filter(|first| pages.len() >= *first).map(|_| key());
        let bytes = encode_page(&children, payload, None, key.as_ref()).unwrap();
        pages.push(PageRef::to(&bytes, &children));
        memory.contents().pages.insert(pages[pages.len() - 1].id, bytes);
    }
    memory.contents().roots.extend(pages.last().map(|root| ("game".into(), root.id)));
    let store = Store::with_engine(memory);
    store.set_seal_key(first_sealed.map(|_| key()));
    (store, pages.last().map_or(0, |root| root.size))
}

/// The reverse of [`to_store`], for a page and all below it. It gives the page's number.
fn loosen(memory: &Memory, id: &PageId, pieces: &mut Vec<Vec<u8>>) -> usize {
    let page = CheckedPage::new(id, memory.contents().pages[id].clone(), &mut Budget::default()).unwrap();
    let (payload, children) = (page.payload(None, &mut Budget::default()).unwrap(), page.children);
    let numbers = Vec::from_iter(children.iter().map(|child| loosen(memory, &child.id, pieces)));
    let distances = numbers.iter().map(|number| u8::try_from(pieces.len() - 1 - number).unwrap());
    pieces.push([children.len() as u8].into_iter().chain(distances).chain(payload).collect());
    pieces.len() - 1
}

/// Release 0 has no baseline.
fn new_game(release: u32) -> Result<World> {
    let world = World::new()?;
    world.create_floor("title")?.create_layer(0, release + 1, 1)?;
    world.create_floor(if release < 3 { "land" } else { "moon" })?.create_generated_layer(0, Keep::Edits)?;
    if release > 0 {
        world.set_baseline(&world.snapshot()?)?;
    }
    world.register::<u32>("gold").map(|_| world)
}

/// Each step may fail, and the others go on.
fn play(world: &World, regions: i32, number: u32) {
    let gold = world.find_type("gold").unwrap();
    for layer in world.floors().unwrap().into_iter().flat_map(|floor| floor.layers().unwrap()) {
        for rect in (0..regions).map(|column| Rect::new(64 * column - 64, 0, 4, 4)) {
            let _ = layer.supply(rect, &[1; 16]).and_then(|()| layer.set(rect.x + 1, 1, number));
            let _ = layer.pin(Rect::new(rect.x, 0, 2, 1)).and(layer.evict(rect));
        }
    }
    for cluster in CLUSTERS {
        let made = [world.supply_entity(cluster, cluster), world.create_entity(cluster)];
        let all = made.into_iter().flatten().chain(world.loaded_entities(Some(cluster)).unwrap_or_default());
        all.for_each(|entity| _ = gold.set_bytes(entity, &number.to_le_bytes()));
    }
    let _ = world.find_entity("east").and_then(|walker| world.set_entity_cluster(walker, "west"));
    CLUSTERS[..2].iter().for_each(|cluster| world.evict_cluster(cluster).unwrap());
}

/// A game in a store, as an input without its last byte. With many regions, its index has branches.
pub fn stored_game(release: u32, regions: i32, level: Level) -> Vec<u8> {
    let (world, memory, mut pieces) = (new_game(release).unwrap(), Memory::default(), Vec::new());
    play(&world, regions, 7);
    world.save_store(&Store::with_engine(memory.clone()), "game", level).unwrap();
    let root = memory.contents().roots["game"];
    loosen(&memory, &root, &mut pieces);
    pieces.join(SEPARATOR)
}

/// Gives whether the save was loaded.
pub fn pages(input: &[u8]) -> bool {
    let Some((&choice, input)) = input.split_last() else { return false };
    // A save's description comes first, and is never sealed.
    let first_sealed = usize::from(choice >> 6).checked_sub(1);
    let (release, (store, size)) = (u32::from(choice % 4), to_store(input, first_sealed));
    let mut limits = Limits::default();
    limits.decoded_bytes = MOST_BYTES;
    let (world, options) = (new_game(release).unwrap(), LoadOptions::new().limits(limits));
    // These take no limits.
    if size < MOST_BYTES {
        let _ = (store.list(), store.verify("game"), store.copy_to("game", &to_store(&[], None).0, "copy"));
        let _ = store.export("game").and_then(|save| new_game(release)?.load_with(&save, &options));
    }
    let (before, hash) = (world.snapshot().unwrap(), world.hash().unwrap());
    if world.load_store(&store, "game", &options).is_err() {
        assert_eq!(world.hash().unwrap(), hash, "the world changed");
        return false;
    }
    world.changes_since(&before).unwrap();
    for round in 0..2 {
        if choice & 4 << round != 0 {
            play(&world, 3, 8 + round);
        }
        let _ = world.save_store(&store, "game", Level::Low).and_then(|()| store.reclaim(usize::MAX));
        if choice & 16 << round != 0 {
            let _ = world.discard_damaged();
        }
    }
    if let Ok(whole) = world.snapshot().unwrap().read_all() {
        let other = new_game(release).unwrap();
        other.load(&whole.save(Level::Low).unwrap()).unwrap();
        assert_eq!(other.hash().unwrap(), whole.hash(), "the save is of another state");
    }
    true
}
