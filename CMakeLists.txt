# tino as part of a game that builds with CMake; docs/install.md has the lines to write. tino itself builds with make.
#   tino::core      needs only a C11 compiler
#   tino::formats   these three exist if TINO_LUA names the target of the game's Lua, and are built if it links them
#   tino::lua
#   tino::inspect

cmake_minimum_required(VERSION 3.16)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  message(FATAL_ERROR "Build tino with make. This file is for a game's add_subdirectory: see docs/install.md.")
endif()
project(tino LANGUAGES C)

# The library tino::NAME, from the folders of src/ that follow.
function(tino_add_library name)
  list(TRANSFORM ARGN REPLACE "(.+)" "src/\\1/*.c" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(tino_${name} STATIC EXCLUDE_FROM_ALL ${sources})
  add_library(tino::${name} ALIAS tino_${name})
  set_target_properties(tino_${name} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_include_directories(tino_${name} PUBLIC src/include PRIVATE src)
  target_compile_definitions(tino_${name} PRIVATE _POSIX_C_SOURCE=200809L)
  # Whatever the game's own flags are, a run stays the same bit for bit, and infinity and NaN keep their meanings.
  target_compile_options(tino_${name} PRIVATE
    "$<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-fno-fast-math;-ffp-contract=off;-fno-math-errno>")
endfunction()

# Builds the files that follow into tino::NAME as `symbol`, each under its path from `folder`.
function(tino_embed name symbol folder)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/${folder}/" OUTPUT_VARIABLE paths)
  list(TRANSFORM ARGN REPLACE "(.+)" "\\1=\\1" OUTPUT_VARIABLE pairs)
  set(source "${PROJECT_BINARY_DIR}/${symbol}.c")
  add_custom_command(
    OUTPUT "${source}"
    COMMAND "${TINO_LUA_PROGRAM}" "${PROJECT_SOURCE_DIR}/tools/embed.lua" ${symbol} ${pairs} > "${source}"
    DEPENDS tools/embed.lua ${paths}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/${folder}"
    VERBATIM)
  target_sources(tino_${name} PRIVATE "${source}")
endfunction()

tino_add_library(core base expr world behaviour learn path rail race)
target_link_libraries(tino_core PUBLIC $<$<BOOL:${UNIX}>:m>)

if(NOT TINO_LUA)
  return()
endif()
set(TINO_LUA_PROGRAM lua5.4 CACHE STRING "A Lua interpreter, which turns tino's Lua files into C")
set(TINO_FORMAT_LIBS jansson csv stb CACHE STRING "The libraries or targets of jansson, libcsv and stb")
set(TINO_INSPECT_LIBS microhttpd CACHE STRING "The library or target of libmicrohttpd")

tino_add_library(formats formats)
target_link_libraries(tino_formats PUBLIC tino_core ${TINO_FORMAT_LIBS})

tino_add_library(lua bind embed)
target_link_libraries(tino_lua PUBLIC tino_formats ${TINO_LUA})
file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/lua" lua/*.lua)
list(FILTER modules EXCLUDE REGEX "^tino/(cli\\.lua|commands/|host/|types/)")
tino_embed(lua tino_embedded_lua lua ${modules})

tino_add_library(inspect inspect)
target_link_libraries(tino_inspect PUBLIC tino_lua ${TINO_INSPECT_LIBS})
file(GLOB pages CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/src/inspect/web" src/inspect/web/*.*)
tino_embed(inspect tino_embedded_web src/inspect/web ${pages})
