-- Writers and readers, which lay numbers and strings out as bytes in the same way in every language.
local ffi = require("ffi")
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local classes = require(root .. "_classes")
local raw = require(root .. "_raw")
local results = require(root .. "_results")
local values = require(root .. "_values")

local tv, Reader, Writer = classes.tv, classes.Reader, classes.Writer
local call = calls.call

function tv.writer() return calls.create(Writer, raw.tv_writer_create) end
function tv.reader(bytes) return calls.create(Reader, raw.tv_reader_create, values.bytes(bytes)) end

-- Each row makes a pair of methods, such as Writer:put_u8 and Reader:get_u8.
local numbers = {
    u8 = { ctype = "uint8_t", put = raw.tv_writer_put_u8, get = raw.tv_reader_get_u8 },
    u16 = { ctype = "uint16_t", put = raw.tv_writer_put_u16, get = raw.tv_reader_get_u16 },
    u32 = { ctype = "uint32_t", put = raw.tv_writer_put_u32, get = raw.tv_reader_get_u32 },
    u64 = { ctype = "uint64_t", put = raw.tv_writer_put_u64, get = raw.tv_reader_get_u64 },
    i8 = { ctype = "int8_t", put = raw.tv_writer_put_i8, get = raw.tv_reader_get_i8 },
    i16 = { ctype = "int16_t", put = raw.tv_writer_put_i16, get = raw.tv_reader_get_i16 },
    i32 = { ctype = "int32_t", put = raw.tv_writer_put_i32, get = raw.tv_reader_get_i32 },
    i64 = { ctype = "int64_t", put = raw.tv_writer_put_i64, get = raw.tv_reader_get_i64 },
    f32 = { ctype = "float", put = raw.tv_writer_put_f32, get = raw.tv_reader_get_f32, is_float = true },
    f64 = { ctype = "double", put = raw.tv_writer_put_f64, get = raw.tv_reader_get_f64, is_float = true },
}

for name, number in pairs(numbers) do
    Writer["put_" .. name] = function(writer, value)
        call(number.put, writer, number.is_float and value or values.checked_integer(number.ctype, value, name))
    end
    Reader["get_" .. name] = function(reader) return values.narrow(results.ask(number.ctype, number.get, reader)) end
end

function Writer:put_string(text) call(raw.tv_writer_put_string, self, text) end
function Writer:put_bytes(bytes) call(raw.tv_writer_put_bytes, self, values.bytes(bytes)) end
function Writer:put_raw(bytes) call(raw.tv_writer_put_raw, self, values.bytes(bytes)) end
function Writer:begin_chunk(chunk_type, version) call(raw.tv_writer_begin_chunk, self, chunk_type, version) end
function Writer:end_chunk() call(raw.tv_writer_end_chunk, self) end
function Writer:bytes() return results.string(raw.tv_writer_get_bytes, self) end

function Reader:remaining() return results.number("size_t", raw.tv_reader_get_remaining, self) end
function Reader:get_string() return results.string(raw.tv_reader_get_string, self) end
function Reader:get_bytes() return results.string(raw.tv_reader_get_bytes, self) end

-- Gives the chunk's type and version, or nil if nothing is left.
function Reader:begin_chunk()
    return results.several(raw.TV_ERROR_END, 2, "uint32_t", raw.tv_reader_begin_chunk, self)
end

function Reader:end_chunk() call(raw.tv_reader_end_chunk, self) end

-- Without a length, it gives all that remains.
function Reader:get_raw(length)
    length = length or self:remaining()
    local bytes = ffi.new("uint8_t[?]", length)
    call(raw.tv_reader_get_raw, self, bytes, length)
    return ffi.string(bytes, length)
end
