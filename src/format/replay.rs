//! A replay: a header, and then a record for each step. `docs/format-patch.md` is the specification.

use super::bytes::{Input, Put};
use super::container::{CHECKSUM_BYTES, FORMAT_VERSION, MAGIC, PATCH_MAGIC, REPLAY_MAGIC};
use super::seal::{Sealed, TAG_BYTES, Tag, key_for, split_version_byte, version_byte};
use crate::base::SealKey;
use crate::base::error::{Error, Result, ensure, error};
use crate::base::limits::{Budget, reserve};
use std::ops::Range;

/// One step. A patch here is just its [body](super::patch::put_body).
#[derive(Clone, Copy)]
pub struct Record<'a> {
    /// Stands for the state after the step.
    pub digest: u32,
    /// The game's own bytes.
    pub data: &'a [u8],
    /// From the step before. The first step has none.
    pub patch: &'a [u8],
    /// The two checks and the body of a catch-up patch to this step, or nothing.
    pub key_frame: &'a [u8],
}

/// Frames records, or checks them. Each checksum covers all bytes before it, so no record can stand in another's place.
#[derive(Clone, Copy)]
struct Checksum(u32);

impl Checksum {
    fn after(self, bytes: &[u8]) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.0);
        hasher.update(bytes);
        Self(hasher.finalize())
    }

    /// Appends `contents` as a frame.
    fn put_frame(self, out: &mut Vec<u8>, contents: &[u8]) -> Result<Self> {
        let start = out.len();
        reserve(out, contents.len() + size_of::<u64>() + 2 * CHECKSUM_BYTES)?;
        out.put_blob(contents);
        let checksum = self.after(&out[start..]);
        out.put(&checksum.0.to_le_bytes());
        Ok(checksum)
    }

    /// `None` if the next frame is cut short or damaged, and then it takes nothing.
    fn take_frame<'a>(&mut self, input: &mut Input<'a>) -> Option<&'a [u8]> {
        let mut rest = *input;
        let contents = rest.blob().ok().filter(|contents| !contents.is_empty())?;
        let checksum = self.after(&input.0[..input.0.len() - rest.0.len()]);
        (rest.u32().ok()? == checksum.0).then(|| {
            (*self, *input) = (checksum, rest);
            contents
        })
    }
}

/// What ties the next record to those before it.
#[derive(Clone, Copy)]
pub struct Chain {
    checksum: Checksum,
    /// The key, and the tag of the frame before.
    seal: Option<(SealKey, Tag)>,
}

impl Chain {
    /// Starts a replay whose first step has this number.
    pub fn put_header(out: &mut Vec<u8>, first_step: u64, key: Option<&SealKey>) -> Result<Self> {
        let mut header = vec![version_byte(FORMAT_VERSION, key)];
        header.put_varint(first_step);
        out.put(REPLAY_MAGIC);
        let seal = key.map(|key| (*key, link_of_header(first_step)));
        Ok(Self { checksum: Checksum(0).put_frame(out, &header)?, seal })
    }

    pub fn put_record(mut self, out: &mut Vec<u8>, record: Record) -> Result<Self> {
        let Record { digest, data, patch, key_frame } = record;
        let mut contents = Vec::new();
        reserve(&mut contents, data.len() + patch.len() + key_frame.len() + 32)?;
        contents.put(&digest.to_le_bytes());
        contents.put_blob(data);
        contents.put_blob(patch);
        contents.put(key_frame);
        if let Some((key, link)) = &mut self.seal {
            *link = Sealed::Step.seal(key, link, &mut contents, 0)?;
        }
        Ok(Self { checksum: self.checksum.put_frame(out, &contents)?, ..self })
    }
}

/// Stands in for a tag before the first record, whose seal so vouches for the header.
fn link_of_header(first_step: u64) -> Tag {
    u128::from(first_step).to_le_bytes()
}

impl<'a> Record<'a> {
    fn of(mut contents: Input<'a>) -> Result<Self> {
        Ok(Self {
            digest: contents.u32()?,
            data: contents.blob()?,
            patch: contents.blob()?,
            key_frame: contents.0,
        })
    }
}

/// A replay's bytes, and where its whole steps lie in them.
pub struct Steps {
    /// With the records unsealed.
    bytes: Vec<u8>,
    /// The number of the first.
    pub first: u64,
    /// Where each one's record lies.
    records: Vec<Range<usize>>,
    /// The indexes of those with a key frame. The first has one.
    pub key_frames: Vec<usize>,
    /// How many bytes follow the last whole step.
    pub unread: usize,
    pub is_sealed: bool,
}

impl Steps {
    /// It checks every checksum and every seal, and decodes no patch.
    pub fn read(bytes: Vec<u8>, key: Option<&SealKey>, budget: &mut Budget) -> Result<Self> {
        let mut steps = Self::framed(bytes, budget)?;
        let mut seal = key_for(steps.is_sealed, key)?.map(|key| (key, link_of_header(steps.first)));
        for (index, range) in steps.records.iter_mut().enumerate() {
            let start = range.start;
            let at_step = |error: Error| error.within(format_args!("the step at byte {start}"));
            if let Some((key, link)) = &mut seal {
                *link = Sealed::Step.open(key, link, &mut steps.bytes[range.clone()]).map_err(at_step)?.1;
                range.end -= TAG_BYTES;
            }
            if !Record::of(Input(&steps.bytes[range.clone()])).map_err(at_step)?.key_frame.is_empty() {
                reserve(&mut steps.key_frames, 1)?;
                steps.key_frames.push(index);
            }
        }
        ensure!(steps.key_frames.first() == Some(&0), Damaged, "the replay's first step has no key frame");
        Ok(steps)
    }

    /// Finds the records whose checksums hold, and looks into none.
    fn framed(bytes: Vec<u8>, budget: &mut Budget) -> Result<Self> {
        ensure!(!bytes.starts_with(MAGIC), WrongType, "this is a save, not a replay");
        ensure!(!bytes.starts_with(PATCH_MAGIC), WrongType, "this is a patch, not a replay");
        let (mut input, mut checksum) =
            (Input(bytes.strip_prefix(REPLAY_MAGIC).unwrap_or_default()), Checksum(0));
        let no_replay = || {
            error!(Damaged, "these {} bytes are no tilevault replay, or its start is damaged", bytes.len())
        };
        let mut header = Input(checksum.take_frame(&mut input).ok_or_else(no_replay)?);
        let (version, is_sealed) = split_version_byte(header.u8()?);
        ensure!(
            version == FORMAT_VERSION,
            NewerFormat,
            "the replay needs a newer tilevault: it is in format {version}"
        );
        let first = header.varint::<i64>()? as u64;
        header.finish()?;

        let mut records = Vec::new();
        while let Some(contents) = checksum.take_frame(&mut input) {
            budget.spend(3, size_of::<usize>())?;
            reserve(&mut records, 1)?;
            let end = bytes.len() - input.0.len() - CHECKSUM_BYTES;
            records.push(end - contents.len()..end);
        }
        ensure!(!records.is_empty(), Damaged, "the replay is cut short or damaged in its first step");
        Ok(Self { unread: input.0.len(), bytes, first, records, key_frames: Vec::new(), is_sealed })
    }

    pub fn count(&self) -> usize {
        self.records.len()
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn get(&self, index: usize) -> Record<'_> {
        Record::of(Input(&self.bytes[self.records[index].clone()]))
            .expect("every step was checked when it was read")
    }
}
