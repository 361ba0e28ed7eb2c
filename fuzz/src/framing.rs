//! Inputs as loose pieces, which become a save with the right sizes and checksums and no compression.
//!
//! The first piece is the head without its length. In each other, the first byte says what the rest is.

use tilevault::internals::base::limits::Budget;
use tilevault::internals::format::block::take_block;
use tilevault::internals::format::bytes::{Input, Put};
use tilevault::internals::format::container::{Incoming, SegmentType};
use tilevault::internals::format::{Level, check};

pub const SEPARATOR: &[u8] = b"\n==\n";
/// Below this, the tag of a segment that starts here. From here, this plus the tag of a nested one.
const NESTED: u8 = 64;
/// The tags of whole floors, floors, entities and events, each with its later version.
const LATER_VERSIONS: [[u8; 2]; 4] = [[7, 3], [11, 3], [17, 2], [19, 2]];
/// This plus one of those tags stands for that version.
const LATER: u8 = 32;
const BLOCK: u8 = 128;
const RAW: u8 = 192;
/// The cell codec that has blocks of its own.
const PACKED: u8 = 2;

pub fn pieces(mut input: &[u8]) -> Vec<&[u8]> {
    let mut pieces = Vec::new();
    while let Some(end) = input.windows(SEPARATOR.len()).position(|bytes| bytes == SEPARATOR) {
        pieces.push(&input[..end]);
        input = &input[end + SEPARATOR.len()..];
    }
    pieces.push(input);
    pieces
}

fn framed(tag: u8, contents: &[u8]) -> Vec<u8> {
    let later = LATER_VERSIONS.into_iter().find(|[its, _]| its + LATER == tag);
    let mut segment = later.unwrap_or([tag, 1]).to_vec();
    segment.put_blob(contents);
    segment
}

/// Each with its header.
fn segments(pieces: &[&[u8]]) -> Vec<Vec<u8>> {
    let mut flat = Vec::<(u8, Vec<u8>)>::new();
    for (&what, bytes) in pieces.iter().filter_map(|piece| piece.split_first()) {
        match (what, flat.last_mut()) {
            (..BLOCK, _) => flat.push((what, bytes.to_vec())),
            (BLOCK..RAW, Some((_, contents))) => {
                contents.put_count(2 * bytes.len());
                contents.put(bytes);
            }
            (_, Some((_, contents))) => contents.put(bytes),
            _ => {}
        }
    }
    let mut segments = Vec::new();
    for run in flat.chunk_by(|_, (what, _)| *what >= NESTED) {
        let nested = run[1..].iter().flat_map(|(what, contents)| framed(what - NESTED, contents));
        segments.push(framed(run[0].0, &Vec::from_iter(run[0].1.iter().copied().chain(nested))));
    }
    segments
}

/// Here the first piece is the block of a patch's own pieces.
pub fn to_patch_body(input: &[u8]) -> Vec<u8> {
    let (pieces, mut body) = (pieces(input), Vec::new());
    body.put_count(2 * pieces[0].len());
    [body, pieces[0].to_vec(), segments(&pieces[1..]).concat()].concat()
}

/// The reverse of [`to_patch_body`], for seeds.
pub fn from_patch_body(body: &[u8]) -> Vec<u8> {
    let mut input = Input(body);
    let mut pieces = vec![take_block(&mut input, &mut Budget::default()).unwrap().to_vec()];
    Incoming::nested(input).unwrap().iter().for_each(|segment| loosen(segment, 0, false, &mut pieces));
    pieces.join(SEPARATOR)
}

pub fn to_save(input: &[u8]) -> Vec<u8> {
    let pieces = pieces(input);
    let mut segments = segments(&pieces[1..]);
    let (start, rest) = pieces[0].split_at(pieces[0].len().min(3));
    let mut head = start.to_vec();
    head.put_count(segments.iter().map(|segment| segment.len() + 4).sum());
    head.put(rest);
    segments.insert(0, [&b"TVLT\x01"[..], &framed(3, &head)].concat());
    let (mut save, mut checksum) = (Vec::new(), crc32fast::Hasher::new());
    for segment in segments {
        checksum.update(&segment);
        save.put(&segment);
        save.put(&checksum.clone().finalize().to_le_bytes());
    }
    save
}

/// The reverse of [`to_save`], for seeds. Gives nothing for a save of a later format.
pub fn from_save(save: &[u8]) -> Option<Vec<u8>> {
    let (head, segments) = check(save).ok()?;
    let mut rest = Input(&segments[0].bytes[3..]);
    rest.varint::<u64>().ok()?;
    let mut pieces = vec![[&segments[0].bytes[..3], rest.0].concat()];
    let alone = head.stamp.is_none() && head.kind as u8 == 0;
    segments[1..]
        .iter()
        .for_each(|segment| loosen(segment, 0, alone && head.level == Level::High, &mut pieces));
    Some(pieces.join(SEPARATOR))
}

fn loosen(segment: &Incoming, depth: u8, may_be_packed: bool, pieces: &mut Vec<Vec<u8>>) {
    let (known, mut input) = (SegmentType::of(segment.tag, segment.version), Input(segment.bytes));
    let version = if known.is_some() && segment.version > 1 { LATER } else { 0 };
    pieces.push(vec![depth + version + segment.tag as u8 % NESTED]);
    // The lengths of the raw pieces, with 0 for a block.
    let layout: &[usize] = match known {
        None | Some(SegmentType::Whole | SegmentType::Shipped) => &[],
        Some(SegmentType::Aside) => &[17],
        Some(SegmentType::Floors) if may_be_packed && first_after_a_block(input) == PACKED => &[0, 1, 0, 0],
        Some(SegmentType::Entities) => &[0, 0],
        Some(_) => &[0],
    };
    for length in layout {
        pieces.push(match length {
            0 => [&[BLOCK], &*take_block(&mut input, &mut Budget::default()).unwrap()].concat(),
            _ => [&[RAW], input.take(*length).unwrap()].concat(),
        });
    }
    if matches!(known, Some(SegmentType::Shipped | SegmentType::Aside)) {
        Incoming::nested(input).unwrap().iter().for_each(|inner| loosen(inner, NESTED, false, pieces));
    } else {
        pieces.push([&[RAW], input.0].concat());
    }
}

fn first_after_a_block(mut input: Input) -> u8 {
    take_block(&mut input, &mut Budget::default()).and_then(|_| input.u8()).unwrap()
}
