cmake_minimum_required(VERSION 3.22)
project(game C)
add_executable(game ../first_save.c)

include(FetchContent)
FetchContent_Declare(tilevault GIT_REPOSITORY ${TILEVAULT_URL} GIT_TAG main)
FetchContent_MakeAvailable(tilevault)
target_link_libraries(game PRIVATE tilevault::tilevault)

add_executable(static_game ../first_save.c)
target_link_libraries(static_game PRIVATE tilevault::static)

set_target_properties(game PROPERTIES INSTALL_RPATH $ORIGIN)
install(TARGETS game DESTINATION .)
install(IMPORTED_RUNTIME_ARTIFACTS tilevault::tilevault DESTINATION .)
