std = "luajit"
max_line_length = 120
read_globals = { "love" }
files["tilevault_raw.lua"] = { max_line_length = false }
files["tests/love"] = { globals = { "love" } }
