//! One page: the pages that it refers to, and its payload. It is named by a hash of its bytes.

use crate::base::SealKey;
use crate::base::error::{Result, ensure};
use crate::base::limits::Budget;
use crate::format::block::{put_block_at, take_block};
use crate::format::bytes::{Input, Put};
use crate::format::seal::{Sealed, no_key, split_version_byte, version_byte};
use sha2::{Digest, Sha256};

const VERSION: u8 = 1;

/// The name of a page in a store: the first 20 bytes of the SHA-256 of its bytes.
pub type PageId = [u8; 20];

pub fn page_id(bytes: &[u8]) -> PageId {
    Sha256::digest(bytes).as_chunks().0[0]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PageRef {
    pub id: PageId,
    /// The bytes of the page and of all below it.
    pub size: u64,
    /// Reclaiming need not read a page that refers to no other.
    pub has_children: bool,
}

impl PageRef {
    pub fn to(bytes: &[u8], children: &[Self]) -> Self {
        let size = children.iter().fold(bytes.len() as u64, |size, child| size.saturating_add(child.size));
        Self { id: page_id(bytes), size: size.min(u64::MAX / 2), has_children: !children.is_empty() }
    }
}

pub fn encode_page(
    children: &[PageRef],
    payload: &[u8],
    zstd_level: Option<i32>,
    key: Option<&SealKey>,
) -> Result<Vec<u8>> {
    let mut out = vec![version_byte(VERSION, key)];
    out.put_count(children.len());
    for child in children {
        out.put(&child.id);
        out.put_varint(child.size << 1 | u64::from(child.has_children));
    }
    let block_start = out.len();
    // A frame's own header would outweigh what it gains on less.
    put_block_at(&mut out, payload, zstd_level.filter(|_| payload.len() >= 64))?;
    if let Some(key) = key {
        let beside = out[..block_start].to_vec();
        Sealed::Page.seal(key, &beside, &mut out, block_start)?;
    }
    Ok(out)
}

/// A page that is checked against its name. Its children are never sealed, so copying and reclaiming need no key.
pub struct CheckedPage {
    pub bytes: Vec<u8>,
    pub children: Vec<PageRef>,
    pub is_sealed: bool,
    block_start: usize,
}

impl CheckedPage {
    pub fn new(id: &PageId, bytes: Vec<u8>, budget: &mut Budget) -> Result<Self> {
        ensure!(page_id(&bytes) == *id, Damaged, "it fails its checksum");
        let mut input = Input(&bytes);
        let (version, is_sealed) = split_version_byte(input.u8()?);
        ensure!(version == VERSION, NewerFormat, "it needs a newer tilevault, as it is of version {version}");
        budget.spend_bytes(bytes.len())?;
        let children = input.list(budget, |input, _| {
            let (id, size): (_, u64) = (input.array()?, input.varint()?);
            Ok(PageRef { id, size: size >> 1, has_children: size & 1 != 0 })
        })?;
        Ok(Self { block_start: bytes.len() - input.0.len(), bytes, children, is_sealed })
    }

    /// A page that is not sealed is taken with any key, since its parent vouches for it.
    pub fn payload(&self, key: Option<&SealKey>, budget: &mut Budget) -> Result<Vec<u8>> {
        let (beside, block) = self.bytes.split_at(self.block_start);
        let opened = self
            .is_sealed
            .then(|| Sealed::Page.opened(key.ok_or_else(no_key)?, beside, block))
            .transpose()?;
        let mut input = Input(opened.as_deref().unwrap_or(block));
        let payload = take_block(&mut input, budget)?.into_owned();
        input.finish().map(|()| payload)
    }
}
