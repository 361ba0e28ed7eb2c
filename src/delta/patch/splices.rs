//! The difference between two runs of bytes, such as two versions of a section.

use crate::base::error::{Result, error};
use crate::base::limits::{reserve, with_capacity};

/// Fewer equal bytes than this between two changes cost less than a splice of their own.
const MIN_GAP: usize = 4;

/// Keeps some of the old bytes, passes over some, and adds new ones. What is left after the last splice is kept.
#[derive(Clone, Debug)]
pub struct Splice {
    pub keep: usize,
    pub remove: usize,
    pub insert: Vec<u8>,
}

fn common_length<'a>(ours: impl Iterator<Item = &'a u8>, theirs: impl Iterator<Item = &'a u8>) -> usize {
    ours.zip(theirs).take_while(|(ours, theirs)| ours == theirs).count()
}

impl Splice {
    /// It finds any number of bytes that changed in place, and one place where bytes came or went.
    pub(super) fn list(old: &[u8], new: &[u8]) -> Result<Vec<Self>> {
        let same_end = common_length(old.iter().rev(), new.iter().rev());
        let (mut old, mut new) = (&old[..old.len() - same_end], &new[..new.len() - same_end]);
        let mut splices = Vec::new();
        while !(old.is_empty() && new.is_empty()) {
            let keep = common_length(old.iter(), new.iter());
            (old, new) = (&old[keep..], &new[keep..]);
            let gap =
                old.windows(MIN_GAP).zip(new.windows(MIN_GAP)).position(|(ours, theirs)| ours == theirs);
            let (remove, inserted) = gap.map_or((old.len(), new.len()), |gap| (gap, gap));
            let mut insert = with_capacity(inserted)?;
            insert.extend_from_slice(&new[..inserted]);
            reserve(&mut splices, 1)?;
            splices.push(Self { keep, remove, insert });
            (old, new) = (&old[remove..], &new[inserted..]);
        }
        Ok(splices)
    }

    pub(super) fn apply(splices: &[Self], mut old: &[u8]) -> Result<Vec<u8>> {
        let mut new =
            with_capacity(old.len() + splices.iter().map(|splice| splice.insert.len()).sum::<usize>())?;
        let past_end = || error!(Damaged, "a change reaches past the end of its value");
        for Self { keep, remove, insert } in splices {
            new.extend_from_slice(old.split_off(..*keep).ok_or_else(past_end)?);
            old.split_off(..*remove).ok_or_else(past_end)?;
            new.extend_from_slice(insert);
        }
        new.extend_from_slice(old);
        Ok(new)
    }
}
