//! A replay: a header, and then a record for each step. `docs/format-patch.md` is the specification.

use super::bytes::{Input, Put};
use super::container::{CHECKSUM_BYTES, FORMAT_VERSION, MAGIC, PATCH_MAGIC, REPLAY_MAGIC};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{Budget, reserve};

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
pub struct Checksum(u32);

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

    /// Starts a replay whose first step has this number.
    pub fn put_header(out: &mut Vec<u8>, first_step: u64) -> Result<Self> {
        let mut header = vec![FORMAT_VERSION];
        header.put_varint(first_step);
        out.put(REPLAY_MAGIC);
        Self(0).put_frame(out, &header)
    }

    pub fn put_record(self, out: &mut Vec<u8>, record: Record) -> Result<Self> {
        let Record { digest, data, patch, key_frame } = record;
        let mut contents = Vec::new();
        reserve(&mut contents, data.len() + patch.len() + key_frame.len() + 32)?;
        contents.put(&digest.to_le_bytes());
        contents.put_blob(data);
        contents.put_blob(patch);
        contents.put(key_frame);
        self.put_frame(out, &contents)
    }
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
    bytes: Vec<u8>,
    /// The number of the first.
    pub first: u64,
    /// Where each one's frame starts.
    starts: Vec<usize>,
    /// The indexes of those with a key frame. The first has one.
    pub key_frames: Vec<usize>,
    /// How many bytes follow the last whole step.
    pub unread: usize,
}

impl Steps {
    /// It checks every checksum, and decodes no patch.
    pub fn read(bytes: Vec<u8>, budget: &mut Budget) -> Result<Self> {
        ensure!(!bytes.starts_with(MAGIC), WrongType, "this is a save, not a replay");
        ensure!(!bytes.starts_with(PATCH_MAGIC), WrongType, "this is a patch, not a replay");
        let (mut input, mut checksum) =
            (Input(bytes.strip_prefix(REPLAY_MAGIC).unwrap_or_default()), Checksum(0));
        let no_replay = || {
            error!(Damaged, "these {} bytes are no tilevault replay, or its start is damaged", bytes.len())
        };
        let mut header = Input(checksum.take_frame(&mut input).ok_or_else(no_replay)?);
        let version = header.u8()?;
        ensure!(
            version == FORMAT_VERSION,
            NewerFormat,
            "the replay needs a newer tilevault: it is in format {version}"
        );
        let first = header.varint::<i64>()? as u64;
        header.finish()?;

        let (mut starts, mut key_frames) = (Vec::new(), Vec::new());
        loop {
            let start = bytes.len() - input.0.len();
            let Some(contents) = checksum.take_frame(&mut input) else { break };
            let record = Record::of(Input(contents))
                .map_err(|error| error.within(format_args!("the step at byte {start}")))?;
            budget.spend(2, size_of::<usize>())?;
            reserve(&mut starts, 1).and(reserve(&mut key_frames, 1))?;
            key_frames.extend((!record.key_frame.is_empty()).then_some(starts.len()));
            starts.push(start);
        }
        ensure!(
            key_frames.first() == Some(&0),
            Damaged,
            "the replay is cut short or damaged in its first step"
        );
        Ok(Self { unread: input.0.len(), bytes, first, starts, key_frames })
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn get(&self, index: usize) -> Record<'_> {
        let contents = Input(&self.bytes[self.starts[index]..]).blob();
        contents.map(Input).and_then(Record::of).expect("every step was checked when it was read")
    }
}
