cmake_minimum_required(VERSION 3.22)
project(game C)
add_subdirectory(../.. tilevault)
add_compile_options(-std=c99 -O1 -Wall -Wextra -Werror -pedantic)

add_executable(game game.c host.c)
target_link_libraries(game PRIVATE tilevault::tilevault)
if(WIN32)
    add_custom_command(TARGET game POST_BUILD COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_RUNTIME_DLLS:game> .)
endif()

add_executable(static_game game.c host.c)
target_link_libraries(static_game PRIVATE tilevault::static)
