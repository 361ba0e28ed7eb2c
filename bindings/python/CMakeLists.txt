# pip runs this to put the library into the package.
cmake_minimum_required(VERSION 3.22)
project(tilevault_python C)

add_subdirectory(../.. library)
install(FILES $<TARGET_FILE:tilevault::tilevault> DESTINATION tilevault RENAME tilevault.bin)
install(FILES ../../LICENSE-APACHE ../../LICENSE-MIT DESTINATION "${SKBUILD_METADATA_DIR}/licenses")
