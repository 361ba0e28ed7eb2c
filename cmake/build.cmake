# Runs Cargo, optimised whatever the build type, and puts the results in ${built}.
# It runs in the source folder, so that .cargo/config.toml applies.

find_program(TILEVAULT_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT TILEVAULT_CARGO)
    message(FATAL_ERROR "Building tilevault needs Rust. Install it, or set TILEVAULT_CARGO to cargo's path.")
endif()

set(rust_target "${TILEVAULT_RUST_TARGET}")
if(NOT rust_target AND CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "Set TILEVAULT_RUST_TARGET to cross-compile, such as to aarch64-unknown-linux-gnu.")
elseif(NOT rust_target)
    execute_process(COMMAND "${TILEVAULT_CARGO}" -vV OUTPUT_VARIABLE about COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE ".*host: ([^\r\n]+).*" "\\1" rust_target "${about}")
endif()

set(built "${PROJECT_BINARY_DIR}/built")
file(MAKE_DIRECTORY "${built}")
set(cargo_folder "${PROJECT_BINARY_DIR}/cargo")
if(DEFINED ENV{CARGO_TARGET_DIR})
    get_filename_component(cargo_folder "$ENV{CARGO_TARGET_DIR}" ABSOLUTE BASE_DIR "${CMAKE_BINARY_DIR}")
endif()
set(profile release)
if(TILEVAULT_SMALL)
    set(profile small)
endif()
set(from "${cargo_folder}/${rust_target}/${profile}")

# Make names a job server in MAKEFLAGS, but does not let this command reach it.
set(cargo "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS)
if(CMAKE_CROSSCOMPILING AND NOT MSVC)
    string(MAKE_C_IDENTIFIER "${rust_target}" lower)
    string(TOUPPER "${lower}" upper)
    list(APPEND cargo "CC_${lower}=${CMAKE_C_COMPILER}" "CARGO_TARGET_${upper}_LINKER=${CMAKE_C_COMPILER}")
endif()
list(APPEND cargo "${TILEVAULT_CARGO}")
set(cargo_flags --locked --target-dir "${cargo_folder}" --no-default-features)
if(TILEVAULT_SEAL)
    list(APPEND cargo_flags --features seal)
endif()
if(TILEVAULT_SQLITE)
    list(APPEND cargo_flags --features sqlite)
endif()
if(TILEVAULT_POSTGRES)
    list(APPEND cargo_flags --features postgres)
endif()

set(static_name "${CMAKE_STATIC_LIBRARY_PREFIX}tilevault${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(link_name "libtilevault${CMAKE_SHARED_LIBRARY_SUFFIX}")
set(import_name "")
set(import_library "")
set(rustc_flags -Cstrip=symbols)
if(WIN32)
    set(link_name tilevault.dll)
    set(shared_name tilevault.dll)
    set(import_name "${CMAKE_STATIC_LIBRARY_PREFIX}tilevault.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
    set(import_library "${built}/${import_name}")
    set(system_libraries ntdll userenv ws2_32 dbghelp)
    set(tls_libraries advapi32 bcrypt crypt32 ncrypt secur32)
    set(copy_import COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${from}/${import_name}" "${built}")
elseif(APPLE)
    set(shared_name "libtilevault.${PROJECT_VERSION_MAJOR}.dylib")
    set(system_libraries "")
    set(tls_libraries "-Wl,-framework,Security,-framework,CoreFoundation,-framework,SystemConfiguration")
    list(APPEND rustc_flags "-Clink-arg=-Wl,-install_name,@rpath/${shared_name}")
else()
    set(shared_name "${link_name}.${PROJECT_VERSION_MAJOR}")
    set(system_libraries pthread dl m)
    set(tls_libraries ssl crypto)
    list(APPEND rustc_flags "-Clink-arg=-Wl,-soname,${shared_name}")
endif()
if(TILEVAULT_POSTGRES)
    list(PREPEND system_libraries ${tls_libraries})
endif()

# Cargo optimises at link time only if no rlib is among the crate types. --target keeps this build apart from the
# command's, which writes files of the same names.
set(cargo_archive "${PROJECT_BINARY_DIR}/${static_name}")
add_custom_target(tilevault_cargo ALL
    COMMAND ${cargo} rustc ${cargo_flags} --profile ${profile} -p tilevault --lib
            --crate-type cdylib,staticlib --target "${rust_target}" -- ${rustc_flags}
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${from}/${link_name}" "${built}/${shared_name}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${from}/${static_name}" "${cargo_archive}"
    ${copy_import}
    BYPRODUCTS "${built}/${shared_name}" "${cargo_archive}" ${import_library}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL VERBATIM)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    include("${CMAKE_CURRENT_LIST_DIR}/hide_symbols.cmake")
    tilevault_hide_symbols("${cargo_archive}" "${built}/${static_name}")
else()
    add_custom_command(OUTPUT "${built}/${static_name}" DEPENDS "${cargo_archive}" VERBATIM
                       COMMAND "${CMAKE_COMMAND}" -E copy "${cargo_archive}" "${built}")
endif()
add_custom_target(tilevault_archive ALL DEPENDS "${built}/${static_name}")
add_dependencies(tilevault_archive tilevault_cargo)

if(TILEVAULT_COMMAND)
    set(command_name "tilevault${CMAKE_EXECUTABLE_SUFFIX}")
    add_custom_target(tilevault_command ALL
        COMMAND ${cargo} build ${cargo_flags} --release -p tilevault-cli
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${cargo_folder}/release/${command_name}" "${built}"
        BYPRODUCTS "${built}/${command_name}"
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL VERBATIM)
    add_executable(tilevault::command IMPORTED GLOBAL)
    set_target_properties(tilevault::command PROPERTIES IMPORTED_LOCATION "${built}/${command_name}")
    add_dependencies(tilevault::command tilevault_command)
endif()
