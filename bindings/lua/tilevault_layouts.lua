-- Derives from one declaration of fields an FFI struct, its description for the library, and its Lua tables.
-- A field is { name, kind }, and may have a `count`, a `default` and an `old_name`.
local ffi = require("ffi")
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local classes = require(root .. "_classes")
local raw = require(root .. "_raw")
local values = require(root .. "_values")

local Layout, layouts = classes.Layout, {}

local function integer_kind(number, ctype)
    local function to_c(value, name) return values.checked_integer(ctype, value, name) end
    return { number = number, ctype = ctype, to_c = to_c, to_lua = values.narrow }
end

local function plain_kind(number, ctype, lua_type)
    local function to_c(value, name)
        if type(value) ~= lua_type then error(("%s takes a %s, not a %s"):format(name, lua_type, type(value)), 0) end
        return value
    end
    return { number = number, ctype = ctype, to_c = to_c, to_lua = function(value) return value end }
end

local function string_kind(number, to_c, to_lua)
    return { number = number, ctype = "char", is_string = true, to_c = to_c, to_lua = to_lua }
end

local kinds = {
    i8 = integer_kind(raw.TV_FIELD_I8, "int8_t"),
    i16 = integer_kind(raw.TV_FIELD_I16, "int16_t"),
    i32 = integer_kind(raw.TV_FIELD_I32, "int32_t"),
    i64 = integer_kind(raw.TV_FIELD_I64, "int64_t"),
    u8 = integer_kind(raw.TV_FIELD_U8, "uint8_t"),
    u16 = integer_kind(raw.TV_FIELD_U16, "uint16_t"),
    u32 = integer_kind(raw.TV_FIELD_U32, "uint32_t"),
    u64 = integer_kind(raw.TV_FIELD_U64, "uint64_t"),
    f32 = plain_kind(raw.TV_FIELD_F32, "float", "number"),
    f64 = plain_kind(raw.TV_FIELD_F64, "double", "number"),
    bool = plain_kind(raw.TV_FIELD_BOOL, "bool", "boolean"),
    entity = { number = raw.TV_FIELD_ENTITY, ctype = "tv_entity", to_c = values.id, to_lua = values.entity },
    text = string_kind(raw.TV_FIELD_TEXT, calls.text, function(bytes) return bytes:match("^%Z*") end),
    bytes = string_kind(raw.TV_FIELD_BYTES, values.to_string, tostring),
}

local function parse_field(declared)
    values.refuse_unknown(declared, "1 2 count default old_name", "a field")
    local name, kind, count = declared[1], kinds[declared[2]], declared.count
    if type(name) ~= "string" or not kind then error('a field is a name and a kind, such as { "hp", "i32" }', 0) end
    if (count or kind.is_string) and not (type(count) == "number" and count >= 1 and count % 1 == 0) then
        error(name .. " needs a count of 1 or more", 0)
    end
    return { name = calls.text(name), kind = kind, count = count, old_name = calls.text(declared.old_name) }
end

-- LuaJIT never frees a type and has room for 65,536, so equal declarations share one.
local known_structs = {}

local function struct_of(fields)
    local members, names = {}, {}
    for i, field in ipairs(fields) do
        members[i] = field.kind.ctype .. (field.count and (" $[%d];"):format(field.count) or " $;")
        names[i] = field.name
    end
    local declaration = "struct {" .. table.concat(members) .. "}"
    local key = declaration .. table.concat(names, "\0")
    if not known_structs[key] then
        local ctype = ffi.typeof(declaration, unpack(names))
        known_structs[key] = { ctype = ctype, array_type = ffi.typeof("$[?]", ctype) }
    end
    return known_structs[key].ctype, known_structs[key].array_type
end

local function write_field(struct, field, value)
    local name, kind, count = field.name, field.kind, field.count
    if not count then
        struct[name] = kind.to_c(value, name)
        return
    end
    if kind.is_string then value = kind.to_c(value) end
    local expected = kind.is_string and "string" or "table"
    if type(value) ~= expected then error(("%s takes a %s, not a %s"):format(name, expected, type(value)), 0) end
    if #value > count then
        error(("TV_ERROR_DOES_NOT_FIT: %s has room for %d, not %d"):format(name, count, #value), 0)
    end
    if kind.is_string then
        ffi.fill(struct[name], count)
        ffi.copy(struct[name], value, #value)
    else
        for i = 1, #value do struct[name][i - 1] = kind.to_c(value[i], name) end
    end
end

local function read_field(struct, field)
    local stored, kind = struct[field.name], field.kind
    if not field.count then return kind.to_lua(stored) end
    if kind.is_string then return kind.to_lua(ffi.string(stored, field.count)) end
    local list = {}
    for i = 1, field.count do list[i] = kind.to_lua(stored[i - 1]) end
    return list
end

-- Takes a declaration, or a layout that was made of one.
function layouts.of(declaration)
    if getmetatable(declaration) == Layout then return declaration end
    if #declaration == 0 then error('fields are a list, such as { { "hp", "i32" } }', 0) end
    local layout = setmetatable({ _fields = {}, _fields_by_name = {} }, Layout)
    for i, declared in ipairs(declaration) do
        local field = parse_field(declared)
        if layout._fields_by_name[field.name] then
            error("TV_ERROR_DUPLICATE: two fields are named " .. field.name, 0)
        end
        layout._fields[i], layout._fields_by_name[field.name] = field, field
    end
    layout.ctype, layout.array_type = struct_of(layout._fields)
    layout.size, layout._defaults = ffi.sizeof(layout.ctype), layout.ctype()
    for i, declared in ipairs(declaration) do
        if type(declared.default) ~= "nil" then write_field(layout._defaults, layout._fields[i], declared.default) end
    end
    return layout
end

-- Gives the arguments of tv_type_register_described that describe a layout.
function layouts.describe(layout)
    local described, count = values.array("tv_field", layout._fields, function(field)
        return values.struct("tv_field", {
            name = field.name,
            old_name = field.old_name,
            kind = field.kind.number,
            offset = ffi.offsetof(layout.ctype, field.name),
            count = field.count,
        })
    end)
    return described, count, layout._defaults
end

-- Gives an FFI struct. What the table leaves out, of the fields or of an array, has its default.
function Layout:new(fields)
    if type(fields or {}) ~= "table" then error("a value must be a table or its type's own struct", 0) end
    local struct = self.ctype(self._defaults)
    for name, value in pairs(fields or {}) do
        write_field(struct, self._fields_by_name[name] or error("there is no field " .. tostring(name), 0), value)
    end
    return struct
end

-- Gives the bytes of a table or an FFI struct.
function Layout:encode(value)
    return ffi.string(ffi.istype(self.ctype, value) and value or self:new(value), self.size)
end

function Layout:decode_struct(bytes)
    bytes = values.to_string(bytes)
    if #bytes ~= self.size then error(("TV_ERROR_WRONG_TYPE: %d bytes are not %d"):format(#bytes, self.size), 0) end
    local struct = self.ctype()
    ffi.copy(struct, bytes, self.size)
    return struct
end

function Layout:decode(bytes)
    local struct, fields = self:decode_struct(bytes), {}
    for _, field in ipairs(self._fields) do fields[field.name] = read_field(struct, field) end
    return fields
end

return layouts
