cmake_minimum_required(VERSION 3.22)
project(game C)
add_executable(game ../first_save.c)

find_package(tilevault 1.0 REQUIRED)
target_link_libraries(game PRIVATE tilevault::tilevault)

add_executable(static_game ../first_save.c)
target_link_libraries(static_game PRIVATE tilevault::static)

if(PACK_MAPS)
    add_custom_target(maps ALL COMMAND tilevault::command pack ${CMAKE_SOURCE_DIR}/../maps -o maps.tv)
endif()
