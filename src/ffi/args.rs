//! Reading the caller's arguments and filling in its results. All that follows a raw pointer is here.

use crate::api::Entity;
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{MAX_VALUE_BYTES, check_size, probe};
use std::ffi::{CStr, CString, c_char};
use std::ptr::NonNull;

#[inline]
fn non_null<T>(pointer: *const T, what: &str) -> Result<NonNull<T>> {
    NonNull::new(pointer.cast_mut()).ok_or_else(|| error!(NullPointer, "{what} is NULL"))
}

/// An out-parameter. It is checked before the call does anything, and written only when the call succeeds.
pub struct Out<T>(NonNull<T>);

impl<T> Out<T> {
    #[inline]
    pub unsafe fn new(pointer: *mut T, what: &str) -> Result<Self> {
        non_null(pointer, what).map(Self)
    }

    pub unsafe fn optional(pointer: *mut T) -> Option<Self> {
        NonNull::new(pointer).map(Self)
    }

    /// For a result that the caller may do without, by passing NULL.
    pub unsafe fn set_if_wanted(pointer: *mut T, make: impl FnOnce() -> Result<T>) -> Result {
        Self::optional(pointer).map_or(Ok(()), |out| out.set(make()?))
    }

    #[inline]
    pub fn set(self, value: T) -> Result {
        // SAFETY: whoever made this `Out` promised a pointer that can be written.
        unsafe { self.0.write_unaligned(value) };
        Ok(())
    }
}

pub unsafe fn text<'a>(pointer: *const c_char, what: &str) -> Result<&'a str> {
    // SAFETY: the caller's strings end in NUL, and last as long as the call.
    let text = unsafe { CStr::from_ptr(non_null(pointer, what)?.as_ptr()) };
    text.to_str().map_err(|cause| error!(InvalidUtf8, "{what} is not UTF-8 at byte {}", cause.valid_up_to()))
}

pub unsafe fn optional_text<'a>(pointer: *const c_char, what: &str) -> Result<Option<&'a str>> {
    (!pointer.is_null()).then(|| text(pointer, what)).transpose()
}

fn checked<T>(pointer: *const T, count: usize, what: &str) -> Result<NonNull<T>> {
    if count == 0 {
        return Ok(NonNull::dangling());
    }
    let pointer = non_null(pointer, what)?;
    ensure!(
        count <= isize::MAX as usize / size_of::<T>(),
        TooLarge,
        "{what} has {count} items, which no memory holds"
    );
    ensure!(pointer.is_aligned(), InvalidArgument, "{what} is not aligned to {} bytes", align_of::<T>());
    Ok(pointer)
}

pub unsafe fn slice<'a, T>(pointer: *const T, count: usize, what: &str) -> Result<&'a [T]> {
    // SAFETY: checked for NULL, alignment and overflow; the caller promised `count` items.
    checked(pointer, count, what)
        .map(|pointer| unsafe { std::slice::from_raw_parts(pointer.as_ptr(), count) })
}

pub unsafe fn slice_mut<'a, T>(pointer: *mut T, count: usize, what: &str) -> Result<&'a mut [T]> {
    // SAFETY: as in `slice`; the items are plain numbers, and are written before they are read.
    checked(pointer, count, what)
        .map(|pointer| unsafe { std::slice::from_raw_parts_mut(pointer.as_ptr(), count) })
}

/// The bytes of one value. A length that no value can have is refused before anything takes it for a slice's.
pub unsafe fn value<'a>(bytes: *const std::ffi::c_void, length: usize) -> Result<&'a [u8]> {
    check_size("the value", length, MAX_VALUE_BYTES)?;
    probe(length as u64)?;
    slice(bytes.cast(), length, "bytes")
}

pub unsafe fn texts<'a>(pointer: *const *const c_char, count: usize, what: &str) -> Result<Vec<&'a str>> {
    slice(pointer, count, what)?.iter().map(|item| text(*item, what)).collect()
}

pub unsafe fn entities<'a>(pointer: *const u64, count: usize) -> Result<&'a [Entity]> {
    slice(pointer.cast(), count, "entities")
}

/// The caller's array for a result of unknown length.
pub struct Buffer<T> {
    items: *mut T,
    capacity: usize,
    length: Option<Out<usize>>,
}

impl<T: Copy> Buffer<T> {
    pub unsafe fn new(items: *mut T, capacity: usize, length: *mut usize) -> Result<Self> {
        checked(items, capacity.min(1), "the buffer")?;
        Ok(Self { items, capacity, length: Out::optional(length) })
    }

    /// For a list, which is of no use without its length.
    pub unsafe fn counted(items: *mut T, capacity: usize, length: *mut usize) -> Result<Self> {
        non_null(length, "the pointer for the length")?;
        Self::new(items, capacity, length)
    }

    /// Reports `length`, and gives the room for it and `extra` more if there is that much.
    pub fn claim<'a>(self, length: usize, extra: usize) -> Result<&'a mut [T]> {
        self.length.map_or(Ok(()), |out| out.set(length))?;
        let (needed, capacity) = (length + extra, self.capacity);
        ensure!(
            needed <= capacity,
            BufferTooSmall,
            "the buffer has room for {capacity}, and {needed} are needed"
        );
        // SAFETY: whoever made this `Buffer` promised room for `capacity` items.
        unsafe { slice_mut(self.items, needed, "the buffer") }
    }

    pub fn fill(self, items: &[T]) -> Result {
        self.claim(items.len(), 0).map(|room| room.copy_from_slice(items))
    }

    pub fn fill_from(self, items: impl ExactSizeIterator<Item = T>) -> Result {
        for (room, item) in self.claim(items.len(), 0)?.iter_mut().zip(items) {
            *room = item;
        }
        Ok(())
    }
}

impl Buffer<u8> {
    pub fn fill_text(self, text: impl AsRef<[u8]>) -> Result {
        let text = text.as_ref();
        let room = self.claim(text.len(), 1)?;
        room[..text.len()].copy_from_slice(text);
        room[text.len()] = 0;
        Ok(())
    }
}

/// A C struct that starts with `struct_size`, and for which all zeros is a valid value.
pub trait Growing: Copy {
    /// The size in the first release that had the struct: the least `struct_size`, and what 0 stands for.
    /// Old programs rely on it, so it stays as it is when the struct grows.
    const FIRST_SIZE: usize;
}

/// The size of `Self` up to the end of one field, on whichever target is being built.
macro_rules! size_through {
    ($field:ident) => {
        std::mem::offset_of!(Self, $field) + $crate::ffi::args::size_of_field(|whole: &Self| &whole.$field)
    };
}

pub(super) use size_through;

pub const fn size_of_field<Whole, Field>(_: fn(&Whole) -> &Field) -> usize {
    size_of::<Field>()
}

/// Far more than any of the structs will have; a larger `struct_size` was never set.
const MAX_STRUCT_SIZE: usize = 4096;

pub unsafe fn struct_size<T: Growing>(pointer: *const T, what: &str) -> Result<usize> {
    // SAFETY: the caller promised a struct, and each starts with its size.
    let size = unsafe { non_null(pointer, what)?.cast::<usize>().read_unaligned() };
    let size = if size == 0 { T::FIRST_SIZE } else { size };
    let plausible = (T::FIRST_SIZE..=MAX_STRUCT_SIZE).contains(&size) && size.is_multiple_of(4);
    ensure!(
        plausible,
        InvalidArgument,
        "the struct_size of {what} is {size}; zero the struct, and set it to its sizeof"
    );
    Ok(size)
}

/// Fields that the caller's version lacks are zero, and so must be those that ours lacks.
pub unsafe fn read_struct<T: Growing>(pointer: *const T, what: &str) -> Result<T> {
    let given = slice(pointer.cast::<std::mem::MaybeUninit<u8>>(), struct_size(pointer, what)?, what)?;
    let (known, unknown) = given.split_at(given.len().min(size_of::<T>()));
    let unknown = slice(unknown.as_ptr().cast::<u8>(), unknown.len(), what)?;
    ensure!(
        unknown.iter().all(|byte| *byte == 0),
        InvalidArgument,
        "{what} sets a field that needs a newer tilevault"
    );
    let mut value = std::mem::MaybeUninit::<T>::zeroed();
    // SAFETY: `known` is no longer than `T`, whose fields are numbers and pointers, valid with any bits.
    unsafe {
        std::ptr::copy_nonoverlapping(known.as_ptr(), value.as_mut_ptr().cast(), known.len());
        Ok(value.assume_init())
    }
}

/// An array of structs, each of which says how far on the next one starts.
pub unsafe fn structs<T: Growing>(mut pointer: *const T, count: usize, what: &str) -> Result<Vec<T>> {
    let mut all = Vec::new();
    for _ in 0..count {
        all.push(read_struct(pointer, what)?);
        pointer = pointer.wrapping_byte_add(struct_size(pointer, what)?);
    }
    Ok(all)
}

pub unsafe fn optional_struct<T: Growing>(pointer: *const T, what: &str) -> Result<Option<T>> {
    (!pointer.is_null()).then(|| read_struct(pointer, what)).transpose()
}

/// Fills in the fields that the caller's version has, and leaves its `struct_size`.
pub unsafe fn write_struct<T: Growing>(pointer: *mut T, value: T) -> Result {
    let (start, end) = (size_of::<usize>(), struct_size(pointer, "out")?.min(size_of::<T>()));
    // SAFETY: both structs have at least `end` bytes.
    unsafe {
        pointer.cast::<u8>().add(start).copy_from((&raw const value).cast::<u8>().add(start), end - start)
    };
    Ok(())
}

pub fn item<T>(items: &[T], index: usize) -> Result<&T> {
    items
        .get(index)
        .ok_or_else(|| error!(OutOfBounds, "the index {index} is not below the count {}", items.len()))
}

/// Checks a number that stands for one of `choices`, which are in the order of their numbers.
pub fn choice<T: Copy>(number: u32, choices: &[T], what: &str) -> Result<T> {
    known(choices.get(number as usize).copied(), number, what)
}

pub fn known<T>(value: Option<T>, number: u32, what: &str) -> Result<T> {
    value.ok_or_else(|| error!(InvalidArgument, "{number} is not one of the {what} values"))
}

pub fn check_reserved(field: u32, whose: &str) -> Result {
    ensure!(field == 0, InvalidArgument, "{whose} reserved field is not 0");
    Ok(())
}

/// Gives a test for each of the `known` flags.
pub fn flags(flags: u32, known: &[u32], what: &str) -> Result<impl Fn(u32) -> bool + use<>> {
    let all = known.iter().fold(0, |all, flag| all | flag);
    ensure!(flags & !all == 0, InvalidArgument, "{:#x} is not among the {what} flags", flags & !all);
    Ok(move |flag| flags & flag != 0)
}

/// Our texts have no NUL in them: they came from C, or were checked when a save was read.
pub fn c_string(text: &str) -> CString {
    CString::new(text).unwrap_or_default()
}

/// Lends a callback a copy of a value that is aligned for any C struct, which a packed column's is not.
pub fn aligned<R>(value: &[u8], callback: impl FnOnce(*const std::ffi::c_void) -> R) -> R {
    let mut words = vec![0u128; value.len().div_ceil(16)];
    bytemuck::cast_slice_mut(&mut words)[..value.len()].copy_from_slice(value);
    callback(words.as_ptr().cast())
}
