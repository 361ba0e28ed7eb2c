# Cargo's archive defines the symbols of Rust's runtime, of zstd and of SQLite. They would clash with another Rust
# library's, and a game's own zstd or SQLite could take the place of ours and change what is saved. This links the
# archive into one ELF object in which only the tv_* functions are global.
function(tilevault_hide_symbols archive hidden)
    set(header "${PROJECT_SOURCE_DIR}/include/tilevault.h")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
    file(READ "${header}" declarations)
    string(REGEX MATCHALL "tv_[a-z0-9_]+\\(" roots "${declarations}")
    list(TRANSFORM roots REPLACE "(.+)\\(" "--undefined=\\1")

    # The linker would merge a section group with another library's group of the same name, so groups go too.
    add_custom_command(OUTPUT "${hidden}" DEPENDS "${archive}" VERBATIM
        COMMAND "${CMAKE_LINKER}" -r --gc-sections ${roots} "${archive}" -o tilevault.o
        COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=tv_* --strip-debug
                --remove-section=.group --remove-section=.llvmbc --remove-section=.llvmcmd tilevault.o
        COMMAND "${CMAKE_AR}" rcsD "${hidden}" tilevault.o)
endfunction()
