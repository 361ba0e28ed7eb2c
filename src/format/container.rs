//! The framing of a save: a magic number, then segments, each followed by the checksum of all up to there.

use super::bytes::{Input, Put};
use super::floor_fields::WITH_GENERATED;
use super::seal::no_key;
use super::types::WITH_FIELDS;
use crate::base::error::{Result, ensure, error};
use crate::base::limits::with_capacity;
use crate::grid::kernels::prefetch;
use crate::state::Carried;
use std::borrow::Cow;

pub const MAGIC: &[u8; 4] = b"TVLT";
pub const PATCH_MAGIC: &[u8; 4] = b"TVpa";
pub const REPLAY_MAGIC: &[u8; 4] = b"TVre";
pub const FORMAT_VERSION: u8 = 1;
/// The version that a segment has, unless it needs a later one.
pub const FIRST_VERSION: u32 = 1;
pub const CHECKSUM_BYTES: usize = 4;
/// A required segment of type 18, which holds the other segments of a sealed save.
const SEALED_TAG: u8 = 18 << 1 | 1;
/// The longest varints of a tag, a version and a size.
const MAX_HEADER_BYTES: usize = 5 + 5 + 10;
/// Small enough that the checksum still finds in the cache what was just written.
const WRITE_STEP_BYTES: usize = 64 << 10;

/// The segments that this version knows, in the order in which they stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SegmentType {
    Head = 1,
    Scope,
    Whole,
    Shipped,
    Floors,
    Variables,
    Sections,
    Entities,
    Events,
    Tracking,
    Rules,
    Aside,
    Receipts,
    Aliases,
    Objects,
    Keys,
    Maps,
}

impl SegmentType {
    pub fn of(tag: u32, version: u32) -> Option<Self> {
        use SegmentType::*;
        let all = [
            Head, Scope, Whole, Shipped, Floors, Variables, Sections, Entities, Events, Tracking, Rules,
            Aside, Receipts, Aliases, Objects, Keys, Maps,
        ];
        let known = all.into_iter().find(|known| known.tag() == tag)?;
        let latest = match known {
            Entities | Events => WITH_FIELDS,
            Floors | Whole => WITH_GENERATED,
            _ => FIRST_VERSION,
        };
        [FIRST_VERSION, latest].contains(&version).then_some(known)
    }

    /// Version 1.0 passes over these, and repeats them wherever it likes.
    pub fn is_optional(self) -> bool {
        self > Self::Aside
    }

    fn tag(self) -> u32 {
        (self as u32) << 1 | u32::from(!self.is_optional())
    }
}

/// A segment to write. Its contents are `body` and then `tail`, which is borrowed so as to be copied only once.
pub struct Outgoing<'a> {
    tag: u32,
    version: u32,
    body: Vec<u8>,
    pub tail: Vec<Cow<'a, [u8]>>,
}

impl<'a> Outgoing<'a> {
    pub fn new(of: SegmentType, body: Vec<u8>) -> Self {
        Self { tag: of.tag(), version: FIRST_VERSION, body, tail: Vec::new() }
    }

    #[must_use]
    pub fn in_version(self, version: u32) -> Self {
        Self { version, ..self }
    }

    pub fn carrying(carried: &'a Carried) -> Self {
        Self {
            tag: carried.tag,
            version: carried.version,
            body: Vec::new(),
            tail: vec![Cow::from(&*carried.bytes)],
        }
    }

    pub fn sealed(body: Vec<u8>) -> Self {
        Self { tag: SEALED_TAG.into(), version: FIRST_VERSION, body, tail: Vec::new() }
    }

    /// The bytes that [`Self::sealed`] takes in a save, if its body has this many.
    pub fn framed_length_of_sealed(size: usize) -> usize {
        header_of(SEALED_TAG.into(), FIRST_VERSION, size).len() + size + CHECKSUM_BYTES
    }

    /// A segment whose contents are `body` and then other segments, which have no checksums of their own.
    pub fn nesting(of: SegmentType, mut body: Vec<u8>, segments: &[Outgoing]) -> Result<Self> {
        segments.iter().try_for_each(|segment| segment.put_nested(&mut body))?;
        Ok(Self::new(of, body))
    }

    /// Writes the segment without a checksum.
    pub fn put_nested(&self, out: &mut Vec<u8>) -> Result {
        crate::base::limits::reserve(out, self.size() + MAX_HEADER_BYTES)?;
        out.put(&self.header());
        self.pieces().for_each(|piece| out.put(piece));
        Ok(())
    }

    /// The contents of a segment that has no tail.
    pub fn into_body(self) -> Vec<u8> {
        self.body
    }

    fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        std::iter::once(&self.body[..]).chain(self.tail.iter().map(|piece| &**piece))
    }

    fn size(&self) -> usize {
        self.pieces().map(<[u8]>::len).sum()
    }

    fn header(&self) -> Vec<u8> {
        header_of(self.tag, self.version, self.size())
    }
}

fn header_of(tag: u32, version: u32, size: usize) -> Vec<u8> {
    let mut header = Vec::with_capacity(MAX_HEADER_BYTES);
    header.put_varint(tag);
    header.put_varint(version);
    header.put_count(size);
    header
}

fn start_of_save(head: &Outgoing) -> Vec<u8> {
    [&MAGIC[..], &[FORMAT_VERSION], &head.header()].concat()
}

/// A save's bytes up to its second segment, from the contents of its first.
pub fn head_with_checksum(contents: Vec<u8>) -> Vec<u8> {
    let head = Outgoing::new(SegmentType::Head, contents);
    let mut bytes = [start_of_save(&head), head.body].concat();
    bytes.put(&crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// A save that knows its length, and has yet to be copied out.
pub struct Encoded<'a> {
    segments: Vec<(Vec<u8>, Outgoing<'a>)>,
    length: usize,
}

impl<'a> Encoded<'a> {
    /// `head` gives the first segment's contents, from the number of bytes that follow that segment.
    pub fn new(head: impl FnOnce(usize) -> Vec<u8>, rest: Vec<Outgoing<'a>>) -> Self {
        let framed = |(header, segment): &(Vec<u8>, Outgoing)| header.len() + segment.size() + CHECKSUM_BYTES;
        let mut segments = Vec::with_capacity(rest.len() + 1);
        segments.extend(rest.into_iter().map(|segment| (segment.header(), segment)));
        let following = segments.iter().map(framed).sum();
        let head = Outgoing::new(SegmentType::Head, head(following));
        segments.insert(0, (start_of_save(&head), head));
        Self { length: framed(&segments[0]) + following, segments }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn write(&self, mut sink: impl FnMut(&[u8]) -> Result) -> Result {
        let mut checksum = crc32fast::Hasher::new();
        for (header, segment) in &self.segments {
            let mut ahead = segment.tail.iter();
            for piece in std::iter::once(&header[..]).chain(segment.pieces()) {
                // The pieces of the tail lie all over memory, so the CPU cannot guess which comes next.
                if let Some(later) = ahead.next() {
                    prefetch(&**later);
                }
                for step in piece.chunks(WRITE_STEP_BYTES) {
                    sink(step)?;
                    checksum.update(step);
                }
            }
            sink(&checksum.clone().finalize().to_le_bytes())?;
        }
        Ok(())
    }

    pub fn to_vec(&self) -> Result<Vec<u8>> {
        let mut bytes = with_capacity(self.length)?;
        self.write(|piece| {
            bytes.put(piece);
            Ok(())
        })?;
        Ok(bytes)
    }
}

#[derive(Clone, Copy)]
pub struct Incoming<'a> {
    pub tag: u32,
    pub version: u32,
    pub bytes: &'a [u8],
    /// Where its header starts, in the save or in the segment that holds it.
    pub offset: usize,
}

impl<'a> Incoming<'a> {
    fn take(input: &mut Input<'a>, offset: usize) -> Result<Self> {
        let mut take =
            || Ok(Self { tag: input.varint()?, version: input.varint()?, bytes: input.blob()?, offset });
        take().map_err(|error: crate::base::error::Error| {
            error.within(format_args!("the save is cut short or damaged at byte {offset}"))
        })
    }

    pub fn nested(mut input: Input<'a>) -> Result<Vec<Self>> {
        let mut segments = Vec::new();
        let length = input.0.len();
        while !input.0.is_empty() {
            let offset = length - input.0.len();
            crate::base::limits::reserve(&mut segments, 1)?;
            segments.push(Self::take(&mut input, offset)?);
        }
        Ok(segments)
    }

    /// `None` for an optional segment of a later version.
    pub fn known_type(&self) -> Result<Option<SegmentType>> {
        if self.is_sealed() {
            return Err(no_key());
        }
        let known = SegmentType::of(self.tag, self.version);
        ensure!(
            known.is_some() || self.tag & 1 == 0,
            NewerFormat,
            "the save needs a newer tilevault: it has a required chunk of type {}, version {}",
            self.tag >> 1,
            self.version
        );
        Ok(known)
    }

    fn is_sealed(&self) -> bool {
        (self.tag, self.version) == (SEALED_TAG.into(), FIRST_VERSION)
    }

    pub fn name(&self) -> String {
        if self.is_sealed() {
            return "sealed".into();
        }
        let known = SegmentType::of(self.tag, self.version);
        known.map_or_else(
            || format!("type {}", self.tag >> 1),
            |known| format!("{known:?}").to_ascii_lowercase(),
        )
    }

    pub fn to_carried(self) -> Carried {
        Carried { tag: self.tag, version: self.version, bytes: self.bytes.into() }
    }

    /// Reads the contents, which `read` must use up exactly, and says in an error which segment it was.
    pub fn read<T>(&self, read: impl FnOnce(&mut Input<'a>) -> Result<T>) -> Result<T> {
        let mut input = Input(self.bytes);
        let result = read(&mut input).and_then(|value| input.finish().map(|()| value));
        result
            .map_err(|error| error.within(format_args!("the {} chunk at byte {}", self.name(), self.offset)))
    }
}

/// Reads a save's segments one by one, and checks each.
pub struct Reader<'a> {
    bytes: &'a [u8],
    pub offset: usize,
    checksum: crc32fast::Hasher,
}

impl<'a> Reader<'a> {
    /// Gives the first segment too.
    pub fn open(bytes: &'a [u8]) -> Result<(Self, Incoming<'a>)> {
        ensure!(!bytes.starts_with(PATCH_MAGIC), WrongType, "this is a patch, not a save");
        ensure!(!bytes.starts_with(REPLAY_MAGIC), WrongType, "this is a replay, not a save");
        ensure!(
            bytes.len() > MAGIC.len() && bytes.starts_with(MAGIC),
            Damaged,
            "these {} bytes are no tilevault save, or its start is damaged",
            bytes.len()
        );
        let mut reader = Self { bytes, offset: MAGIC.len() + 1, checksum: crc32fast::Hasher::new() };
        reader.checksum.update(&bytes[..reader.offset]);
        let first = reader.next_segment()?;
        // Only now, with the checksum right, can another version be told from damage.
        let version = bytes[MAGIC.len()];
        ensure!(
            version == FORMAT_VERSION,
            NewerFormat,
            "the save needs a newer tilevault: it is in format {version}"
        );
        Ok((reader, first))
    }

    /// Whether the next segment is the one of a sealed save.
    pub fn is_at_sealed(&self) -> bool {
        self.bytes[self.offset..].starts_with(&[SEALED_TAG, FIRST_VERSION as u8])
    }

    /// Where the next segment and its checksum end, if its header is there to say.
    pub fn end_of_segment(bytes: &[u8], offset: usize) -> Option<usize> {
        let mut input = Input(bytes.get(offset..)?);
        let [_, _, size] = [input.varint().ok()?, input.varint().ok()?, input.varint::<usize>().ok()?];
        Some((bytes.len() - input.0.len() + CHECKSUM_BYTES).saturating_add(size))
    }

    pub fn next_segment(&mut self) -> Result<Incoming<'a>> {
        let mut input = Input(&self.bytes[self.offset..]);
        let segment = Incoming::take(&mut input, self.offset)?;
        let end = self.bytes.len() - input.0.len();
        self.checksum.update(&self.bytes[self.offset..end]);
        if input.array().ok().map(u32::from_le_bytes) != Some(self.checksum.clone().finalize()) {
            let name = segment.name();
            let start = self.offset;
            return Err(error!(
                Damaged,
                "the save is damaged: the {name} chunk, bytes {start} to {}, fails its checksum",
                end + CHECKSUM_BYTES - 1
            ));
        }
        self.offset = end + CHECKSUM_BYTES;
        Ok(segment)
    }
}
