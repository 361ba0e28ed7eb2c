//! Any number of bytes as a tree of pages, whose leaves hold them end to end.
//!
//! They are cut where their content says, so after a change most pieces are those of the save before.

use super::cuts::{LEAST_BYTES, pieces_of};
use super::pages::{Fetched, Pages};
use super::writer::Writer;
use crate::base::error::{Result, ensure};
use crate::base::limits::{Budget, with_capacity};
use crate::format::pages::{PageId, PageRef, page_id};
use std::collections::HashMap;

/// About how many children a page has, and the most that it may.
const USUAL_CHILDREN: u8 = 64;
const MAX_CHILDREN: usize = 1024;
const MAX_DEPTH: u32 = 16;

/// The pages of one blob by a hash of their payload, which spares compressing and sending them again.
pub type Pieces = HashMap<PageId, PageRef>;

impl Writer<'_> {
    pub fn blob(&mut self, bytes: &[u8]) -> Result<PageRef> {
        self.blob_after(bytes, &Pieces::new(), &mut Pieces::new())
    }

    /// The store must have the `known` pieces. All of this blob's are added to `pieces`.
    pub fn blob_after(&mut self, bytes: &[u8], known: &Pieces, pieces: &mut Pieces) -> Result<PageRef> {
        let mut row = Vec::new();
        for piece in pieces_of(bytes) {
            let hash = page_id(piece);
            let page = known.get(&hash).map_or_else(|| self.page(&[], piece), |page| Ok(*page))?;
            pieces.insert(hash, page);
            row.push(page);
        }
        while row.len() != 1 {
            row = self.gather(&row)?;
        }
        Ok(row[0])
    }

    /// Puts a row of pages under fewer. The groups too end where their content says.
    fn gather(&mut self, row: &[PageRef]) -> Result<Vec<PageRef>> {
        let (mut above, mut rest) = (Vec::new(), row);
        while !rest.is_empty() || above.is_empty() {
            let ends_group =
                |(index, page): (usize, &PageRef)| index >= 7 && page.id[0].is_multiple_of(USUAL_CHILDREN);
            let length = rest.iter().enumerate().position(ends_group).map_or(rest.len(), |last| last + 1);
            let (group, after) = rest.split_at(length.min(MAX_CHILDREN));
            above.push(self.page(group, &[])?);
            rest = after;
        }
        Ok(above)
    }
}

impl Pages {
    pub fn blob(&self, root: &PageRef, budget: &mut Budget) -> Result<Vec<u8>> {
        self.blob_with_pieces(root, budget, |_, _| {})
    }

    pub fn blob_with_pieces(
        &self,
        root: &PageRef,
        budget: &mut Budget,
        mut visit: impl FnMut(&[u8], PageRef),
    ) -> Result<Vec<u8>> {
        let mut read = HashMap::new();
        let size = self.measure(root, 0, &mut read, budget)?;
        budget.spend(size.listings, LEAST_BYTES)?;
        budget.spend(size.bytes, 1)?;
        let (mut bytes, mut unread) =
            (with_capacity(size.bytes.try_into().unwrap_or(usize::MAX))?, vec![*root]);
        while let Some(page) = unread.pop() {
            let Measured { children, payload, .. } = &read[&page.id];
            if children.is_empty() {
                visit(payload, page);
                bytes.extend(payload);
            }
            unread.extend(children.iter().rev());
        }
        Ok(bytes)
    }

    /// Reads each page of a tree once. So a few pages that list each other many times are refused before that is done.
    fn measure(
        &self,
        page: &PageRef,
        depth: u32,
        read: &mut HashMap<PageId, Measured>,
        budget: &mut Budget,
    ) -> Result<Size> {
        if let Some(known) = read.get(&page.id) {
            return Ok(known.size);
        }
        let Fetched { children, payload, .. } = self.fetch(&page.id, budget)?;
        ensure!(
            depth <= MAX_DEPTH && (children.is_empty() || payload.is_empty()),
            Damaged,
            "a blob is misshapen"
        );
        let mut size = Size { bytes: payload.len() as u64, listings: 1 };
        for child in &children {
            let more = self.measure(child, depth + 1, read, budget)?;
            size.bytes = size.bytes.saturating_add(more.bytes);
            size.listings = size.listings.saturating_add(more.listings);
        }
        read.insert(page.id, Measured { children, payload, size });
        Ok(size)
    }
}

#[derive(Clone, Copy)]
struct Size {
    bytes: u64,
    /// Of pages, each as often as it is listed.
    listings: u64,
}

struct Measured {
    children: Vec<PageRef>,
    payload: Vec<u8>,
    size: Size,
}
