//! One page: the pages that it refers to, and its payload. It is named by a hash of its bytes.

use crate::base::error::{Result, ensure};
use crate::base::limits::Budget;
use crate::format::block::{put_block_at, take_block};
use crate::format::bytes::{Input, Put};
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

pub fn encode_page(children: &[PageRef], payload: &[u8], zstd_level: Option<i32>) -> Result<Vec<u8>> {
    let mut out = vec![VERSION];
    out.put_count(children.len());
    for child in children {
        out.put(&child.id);
        out.put_varint(child.size << 1 | u64::from(child.has_children));
    }
    // A frame's own header would outweigh what it gains on less.
    put_block_at(&mut out, payload, zstd_level.filter(|_| payload.len() >= 64))?;
    Ok(out)
}

/// Checks the page against its name, and gives its children and its payload.
pub fn decode_page(id: &PageId, bytes: &[u8], budget: &mut Budget) -> Result<(Vec<PageRef>, Vec<u8>)> {
    ensure!(page_id(bytes) == *id, Damaged, "it fails its checksum");
    let mut input = Input(bytes);
    let version = input.u8()?;
    ensure!(version == VERSION, NewerFormat, "it needs a newer tilevault, as it is of version {version}");
    budget.spend_bytes(bytes.len())?;
    let children = input.list(budget, |input, _| {
        let (id, size): (_, u64) = (input.array()?, input.varint()?);
        Ok(PageRef { id, size: size >> 1, has_children: size & 1 != 0 })
    })?;
    let payload = take_block(&mut input, budget)?.into_owned();
    input.finish().map(|()| (children, payload))
}
