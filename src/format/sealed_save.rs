//! A sealed save: the same head, and one segment that holds all the others.

use super::container::{Encoded, Outgoing, head_with_checksum};
use super::head;
use super::save::{Save, check, encode, read_head_of};
use super::seal::{Sealed, TAG_BYTES, broken, key_for};
use crate::base::SealKey;
use crate::base::error::Result;
use crate::base::limits::with_exact_capacity;
use crate::delta::{Fate, FloorDelta};
use std::borrow::Cow;
use std::collections::BTreeSet;

/// Seals the bytes of a save that is not sealed.
pub fn seal_save(mut plain: Vec<u8>, key: &SealKey) -> Result<Encoded<'static>> {
    let (head, head_length) = read_head_of(&plain)?;
    plain.drain(..head_length);
    let following = Outgoing::framed_length_of_sealed(plain.len() + TAG_BYTES);
    Sealed::Save.seal(key, &head_with_checksum(head::encode(&head, following)), &mut plain, 0)?;
    Ok(Encoded::new(|following| head::encode(&head, following), vec![Outgoing::sealed(plain)]))
}

/// The bytes of a save that was decoded, sealed if there is a key.
pub fn encode_decoded(mut save: Save, key: Option<&SealKey>) -> Result<Vec<u8>> {
    // Decoding has taken the floors that are only inhabited out of the delta.
    let listed = BTreeSet::from_iter(save.delta.floors.iter().map(|floor| floor.id.clone()));
    let inhabited = save.extras.inhabited.iter().filter(|id| !listed.contains(*id));
    save.delta.floors.extend(inhabited.map(|id| FloorDelta::blank(id, Fate::Changed, 0)));
    let plain = encode(&save)?.to_vec()?;
    match key {
        Some(key) => seal_save(plain, key)?.to_vec(),
        None => Ok(plain),
    }
}

/// Gives a save as it was before it was sealed. Its checksums come first, so that damage is not taken for tampering.
pub fn unseal_save<'a>(bytes: &'a [u8], key: Option<&SealKey>) -> Result<Cow<'a, [u8]>> {
    // A load checks the checksums anyway, and a world with no key should not pay for them twice.
    let Some(key) = key else { return Ok(bytes.into()) };
    let (head, segments) = check(bytes)?;
    let Some(key) = key_for(head.is_sealed, Some(key))? else { return Ok(bytes.into()) };
    let [_, sealed] = segments[..] else { return Err(broken()) };
    let start = head_with_checksum(head::encode(&head, sealed.bytes.len().saturating_sub(TAG_BYTES)));
    let mut plain = with_exact_capacity(start.len() + sealed.bytes.len())?;
    plain.extend_from_slice(&start);
    plain.extend_from_slice(sealed.bytes);
    let length = Sealed::Save.open(key, &bytes[..sealed.offset], &mut plain[start.len()..])?.0.len();
    plain.truncate(start.len() + length);
    Ok(plain.into())
}
