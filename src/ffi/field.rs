//! Named fields

use super::prelude::*;
use super::types::type_info;
use crate::api::{Field, FieldKind};
use crate::base::limits::{MAX_COMPONENT_BYTES, MAX_FIELDS, check_size};

/// The kind of a field: int8_t.
pub const TV_FIELD_I8: u32 = 1;
/// int16_t.
pub const TV_FIELD_I16: u32 = 2;
/// int32_t.
pub const TV_FIELD_I32: u32 = 3;
/// int64_t.
pub const TV_FIELD_I64: u32 = 4;
/// uint8_t.
pub const TV_FIELD_U8: u32 = 5;
/// uint16_t.
pub const TV_FIELD_U16: u32 = 6;
/// uint32_t.
pub const TV_FIELD_U32: u32 = 7;
/// uint64_t.
pub const TV_FIELD_U64: u32 = 8;
/// float.
pub const TV_FIELD_F32: u32 = 9;
/// double.
pub const TV_FIELD_F64: u32 = 10;
/// A bool of one byte.
pub const TV_FIELD_BOOL: u32 = 11;
/// A tv_entity, which loads repair as a link.
pub const TV_FIELD_ENTITY: u32 = 12;
/// An array of char that ends at its first NUL, or else with the array.
pub const TV_FIELD_TEXT: u32 = 13;
/// Any bytes.
pub const TV_FIELD_BYTES: u32 = 14;

/// One field of a fixed value, or of each element of a list.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_field {
    /// In an array, this is also the distance to the next.
    pub struct_size: usize,
    /// The name by which saves know the field.
    pub name: *const c_char,
    /// The name that older saves have for it, or NULL.
    pub old_name: *const c_char,
    /// One of TV_FIELD_*.
    pub kind: u32,
    pub offset: u32,
    /// The elements of an array, or the size of a text or of bytes. 0 means 1.
    pub count: u32,
    /// Must be 0.
    pub reserved: u32,
}

impl Growing for tv_field {
    const FIRST_SIZE: usize = args::size_through!(reserved);
}

/// Like tv_type_register, for a type with up to 1024 named fields. Its links follow from them. Bytes that are in no
/// field are padding, and are stored as 0. An update merges its fixed components field by field.
///
/// When the layout changes, a load matches fields by name and converts numbers. A value that does not fit is
/// TV_ERROR_DOES_NOT_FIT. New fields are taken from defaults, which is one whole value, or NULL for zeros. For a value
/// of an older version, info's migrate is used instead if it has one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_type_register_described(
    world: tv_world,
    info: *const tv_type_info,
    fields: *const tv_field,
    field_count: usize,
    defaults: *const c_void,
    out: *mut tv_type,
) -> tv_status {
    guard(|| {
        let (info, out) = (args::read_struct(info, "info")?, Out::new(out, "out")?);
        let mut described = type_info(info)?;
        ensure!(
            field_count <= MAX_FIELDS,
            TooLarge,
            "a type has at most {MAX_FIELDS} fields, not {field_count}"
        );
        for given in args::structs(fields, field_count, "fields")? {
            described = described.field(field(given)?);
        }
        if !defaults.is_null() {
            check_size("a component type's value", info.size as usize, MAX_COMPONENT_BYTES)?;
            described =
                described.default_bytes(args::slice(defaults.cast(), info.size as usize, "defaults")?);
        }
        out.set(handles::world(world)?.register_type(described)?.handle())
    })
}

unsafe fn field(given: tv_field) -> Result<Field> {
    args::check_reserved(given.reserved, "a field's")?;
    let name = args::text(given.name, "a field's name")?;
    let kind = args::known(FieldKind::from_number(given.kind), given.kind, "TV_FIELD_*")
        .map_err(|error| error.within(format_args!("field {name:?}")))?;
    let mut field = Field::new(name, kind, given.offset as usize).count(given.count.max(1) as usize);
    field.old_name = args::optional_text(given.old_name, "a field's old_name")?.map(Into::into);
    Ok(field)
}
