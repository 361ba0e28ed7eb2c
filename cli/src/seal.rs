//! The key for sealed files. It comes from a file or the environment, since others can read a command line.

use std::path::Path;
use std::sync::OnceLock;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use tilevault::{SealKey, World};

const VARIABLE: &str = "TILEVAULT_KEY";

/// It is the same for all that one run of the command reads.
static KEY: OnceLock<SealKey> = OnceLock::new();

pub fn find_key(file: Option<&Path>) -> Result<()> {
    let secret = match (file, env::var_os(VARIABLE).filter(|text| !text.is_empty())) {
        (Some(path), _) => read_key(path).with_context(|| path.display().to_string())?,
        (None, Some(text)) => from_hex(&text.to_string_lossy()).context(VARIABLE)?,
        (None, None) => return Ok(()),
    };
    let key = SealKey::new(secret)?;
    KEY.get_or_init(|| key);
    Ok(())
}

fn read_key(path: &Path) -> Result<[u8; SealKey::BYTES]> {
    let bytes = fs::read(path)?;
    // The decoder follows a byte order mark, as in a file from PowerShell.
    bytes.as_slice().try_into().or_else(|_| from_hex(&encoding_rs::UTF_8.decode(&bytes).0))
}

/// No message repeats the text, which may be a key with one typo.
fn from_hex(text: &str) -> Result<[u8; SealKey::BYTES]> {
    let (text, mut secret) = (text.trim(), [0; SealKey::BYTES]);
    match hex::decode_to_slice(text, &mut secret) {
        Ok(()) => Ok(secret),
        Err(hex::FromHexError::InvalidHexCharacter { index, .. }) => {
            bail!("character {} of the key is no hexadecimal digit", index + 1)
        }
        Err(_) => bail!(
            "a key is 64 hexadecimal digits, or a file of exactly 32 bytes, and this has {} characters",
            text.chars().count()
        ),
    }
}

/// The key that refuses what is not sealed.
pub fn strict_key() -> Option<SealKey> {
    KEY.get().copied()
}

/// The key for reading. Packed maps and older saves have no seal.
pub fn key() -> Option<SealKey> {
    strict_key().map(SealKey::allow_unsealed)
}

/// A world that reads sealed files.
pub fn new_world() -> Result<World> {
    let world = World::new()?;
    world.set_seal_key(key())?;
    Ok(world)
}

/// The key for an output, which is sealed if its input was.
pub fn key_if(is_sealed: bool) -> Result<Option<SealKey>> {
    let missing = || format!("the save is to be sealed; give its key with --key-file or in {VARIABLE}");
    is_sealed.then(|| strict_key().with_context(missing)).transpose()
}
