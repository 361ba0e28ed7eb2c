# Installs the headers, the libraries, the command and the package files. All paths in them are relative, so the
# prefix can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(FILES include/tilevault.h include/tilevault.hpp TYPE INCLUDE)
install(DIRECTORY include/tilevault TYPE INCLUDE)
install(FILES "${built}/${static_name}" ${import_library} TYPE LIB)
install(FILES LICENSE-APACHE LICENSE-MIT DESTINATION "${CMAKE_INSTALL_DATADIR}/licenses/tilevault")
if(WIN32)
    set(shared_folder "${CMAKE_INSTALL_BINDIR}")
else()
    set(shared_folder "${CMAKE_INSTALL_LIBDIR}")
endif()
if(shared_name AND NOT shared_name STREQUAL link_name)
    file(CREATE_LINK "${shared_name}" "${built}/${link_name}" SYMBOLIC)
    install(FILES "${built}/${link_name}" TYPE LIB)
endif()
install(PROGRAMS ${shared_library} DESTINATION "${shared_folder}")
if(TILEVAULT_COMMAND)
    install(PROGRAMS "${built}/${command_name}" TYPE BIN)
endif()

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tilevault")
configure_package_config_file(cmake/tilevault-config.cmake.in tilevault-config.cmake
    INSTALL_DESTINATION "${package_folder}"
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_BINDIR shared_folder)
write_basic_package_version_file(tilevault-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/targets.cmake "${PROJECT_BINARY_DIR}/tilevault-config.cmake"
              "${PROJECT_BINARY_DIR}/tilevault-config-version.cmake"
        DESTINATION "${package_folder}")

file(RELATIVE_PATH pc_to_headers "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM system_libraries PREPEND -l REGEX "^[^-]" OUTPUT_VARIABLE pc_private)
list(JOIN pc_private " " pc_private)
configure_file(cmake/tilevault.pc.in tilevault.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/tilevault.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
