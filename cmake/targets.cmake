# Defines the library's two targets, for a build from source and for an install alike.
function(tilevault_add_targets headers shared import_library archive system_libraries)
    add_library(tilevault::static STATIC IMPORTED ${ARGN})
    set_target_properties(tilevault::static PROPERTIES
        IMPORTED_LOCATION "${archive}"
        INTERFACE_LINK_LIBRARIES "${system_libraries}"
        INTERFACE_INCLUDE_DIRECTORIES "${headers}")

    if(EMSCRIPTEN)
        add_library(tilevault::tilevault INTERFACE IMPORTED ${ARGN})
        set_target_properties(tilevault::tilevault PROPERTIES INTERFACE_LINK_LIBRARIES tilevault::static)
        return()
    endif()

    get_filename_component(soname "${shared}" NAME)
    if(APPLE)
        set(soname "@rpath/${soname}")
    endif()

    add_library(tilevault::tilevault SHARED IMPORTED ${ARGN})
    set_target_properties(tilevault::tilevault PROPERTIES
        IMPORTED_LOCATION "${shared}"
        IMPORTED_SONAME "${soname}"
        IMPORTED_IMPLIB "${import_library}"
        INTERFACE_INCLUDE_DIRECTORIES "${headers}")
endfunction()
