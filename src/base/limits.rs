//! The limits on every size that a caller or a file controls.

use crate::base::error::{Error, Result, ensure, error};

/// The id of a floor, or the name of a layer, variable, section, type, cluster or key.
pub const MAX_NAME_BYTES: usize = 1024;
/// The width or the height of a dense layer, in cells.
pub const MAX_LAYER_SIDE: u32 = 1 << 20;
/// The cells of one dense layer.
pub const MAX_LAYER_CELLS: u64 = 1 << 28;
/// The floors of one world.
pub const MAX_FLOORS: u64 = 1 << 20;
/// The layers of one floor.
pub const MAX_LAYERS_PER_FLOOR: usize = 4096;
/// One variable, section, event or slot description.
pub const MAX_VALUE_BYTES: usize = 1 << 30;
/// One entity's value of one component; a chunk's worth stays below 4 GiB.
pub const MAX_COMPONENT_BYTES: usize = 1 << 23;
/// The component types of one world.
pub const MAX_COMPONENT_TYPES: usize = 4096;
/// The fields of one type.
pub const MAX_FIELDS: usize = 1024;
/// The rectangles to which one patch is limited.
pub const MAX_PATCH_AREAS: usize = 256;
pub const MAX_SEGMENT_NESTING: usize = 64;
pub const DEFAULT_DECODED_BYTES: u64 = if usize::BITS > 32 { 4 << 30 } else { 1 << 30 };

/// What one load may build. The caller can change each field.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The memory that the decoded save may take.
    pub decoded_bytes: u64,
    /// The cells of one dense layer.
    pub layer_cells: u64,
    /// The floors in the save.
    pub floors: u64,
    /// The entities in the save.
    pub entities: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            decoded_bytes: DEFAULT_DECODED_BYTES,
            layer_cells: MAX_LAYER_CELLS,
            floors: MAX_FLOORS,
            entities: u64::MAX,
        }
    }
}

/// Counts the memory that a decoder is about to take, before it takes it.
pub struct Budget {
    pub limits: Limits,
    spent: u64,
    probed: u64,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self { limits, spent: 0, probed: 0 }
    }

    /// For work on a copy that can be thrown away. It only checks that the memory is there.
    pub fn unlimited() -> Self {
        Self::new(Limits { decoded_bytes: u64::MAX, ..Limits::default() })
    }

    #[inline]
    pub fn spend_bytes(&mut self, bytes: usize) -> Result {
        self.spend(1, bytes)
    }

    #[inline(always)]
    pub fn spend(&mut self, count: u64, bytes_each: usize) -> Result {
        self.spent = self.spent.saturating_add(count.saturating_mul(bytes_each as u64));
        if self.spent > self.limits.decoded_bytes.min(self.probed + PROBE_STEP) {
            self.check()
        } else {
            Ok(())
        }
    }

    /// Checks that as much as was spent can be had again, to build a state from what was decoded.
    pub fn probe_again(&self) -> Result {
        probe(self.spent)
    }

    #[cold]
    fn check(&mut self) -> Result {
        ensure!(
            self.spent <= self.limits.decoded_bytes,
            TooLarge,
            "the save decodes to more than the limit of {} bytes; raise max_decoded_bytes if you trust it",
            self.limits.decoded_bytes
        );
        probe(self.spent - self.probed + PROBE_STEP)?;
        self.probed = self.spent;
        Ok(())
    }
}

impl Budget {
    pub fn of_bytes(bytes: usize) -> Self {
        Self::new(Limits { decoded_bytes: bytes as u64, ..Limits::default() })
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}

/// Less than this is taken unchecked.
const PROBE_STEP: u64 = 256 << 10;
/// What a check leaves over, for the small allocations that come before the next one.
const SPARE_BYTES: u64 = 1 << 20;

/// Checks that `bytes` can be had, ahead of allocations whose failure would abort.
#[inline]
pub fn probe(bytes: u64) -> Result {
    if bytes > PROBE_STEP { take_and_free(bytes) } else { Ok(()) }
}

/// Like [`probe`], for `count` things of one size.
#[inline]
pub fn probe_each(count: usize, bytes_each: usize) -> Result {
    probe((count as u64).saturating_mul(bytes_each as u64))
}

#[inline(never)]
fn take_and_free(bytes: u64) -> Result {
    let mut room = Vec::<u8>::new();
    let wanted = usize::try_from(bytes.saturating_add(SPARE_BYTES)).unwrap_or(usize::MAX);
    room.try_reserve_exact(wanted).map_err(|_| out_of_memory(bytes))?;
    std::hint::black_box(room);
    Ok(())
}

#[cold]
fn out_of_memory(bytes: u64) -> Error {
    error!(OutOfMemory, "out of memory for {bytes} bytes")
}

#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result {
    if more <= items.capacity() - items.len() { Ok(()) } else { grow(items, more) }
}

fn grow<T>(items: &mut Vec<T>, more: usize) -> Result {
    // A vector at least doubles.
    let bytes = (more.max(items.capacity()) as u64).saturating_mul(size_of::<T>() as u64);
    probe(bytes)?;
    items.try_reserve(more).map_err(|_| out_of_memory(bytes))
}

pub fn with_capacity<T>(count: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, count)?;
    Ok(items)
}

/// Unlike [`with_capacity`], it never rounds a small count up.
pub fn with_exact_capacity(bytes: usize) -> Result<Vec<u8>> {
    let mut items = Vec::new();
    probe(bytes as u64)?;
    items.try_reserve_exact(bytes).map_err(|_| out_of_memory(bytes as u64))?;
    Ok(items)
}

pub fn check_size(what: &str, size: usize, limit: usize) -> Result {
    ensure!(size <= limit, TooLarge, "{what} has {size} bytes; the limit is {limit}");
    Ok(())
}
