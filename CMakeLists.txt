# Has Cargo build the library, and gives tilevault::tilevault and tilevault::static. See docs/engines.md.
cmake_minimum_required(VERSION 3.22)

file(STRINGS Cargo.toml version_line REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(tilevault VERSION ${version} LANGUAGES C
        DESCRIPTION "Keeps a tile game's world and saves only what the player changed")

include(CMakeDependentOption)
cmake_dependent_option(TILEVAULT_COMMAND "Build the tilevault command" ${PROJECT_IS_TOP_LEVEL}
                       "NOT CMAKE_CROSSCOMPILING" OFF)
option(TILEVAULT_INSTALL "Add tilevault's install rules" ${PROJECT_IS_TOP_LEVEL})
option(TILEVAULT_SMALL "Optimise the library for size instead of speed" OFF)
option(TILEVAULT_SEAL "Let games encrypt and authenticate their saves" ON)
option(TILEVAULT_SQLITE "Bundle SQLite, for stores in a file; it does nothing for WebAssembly" ON)
option(TILEVAULT_POSTGRES "Add stores in PostgreSQL, with the system's TLS" OFF)
set(TILEVAULT_RUST_TARGET "" CACHE STRING "The Rust target to build for; empty means the C compiler's")

include(cmake/build.cmake)
include(cmake/targets.cmake)

tilevault_add_targets("${PROJECT_SOURCE_DIR}/include" "${built}/${shared_name}" "${import_library}"
                      "${built}/${static_name}" "${system_libraries}" GLOBAL)
add_dependencies(tilevault::tilevault tilevault_cargo)
add_dependencies(tilevault::static tilevault_archive)

if(TILEVAULT_INSTALL)
    include(cmake/install.cmake)
endif()
