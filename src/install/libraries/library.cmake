# What a row of the table in CMakeLists.txt means.
#
# library(NAME PACKAGE ...) makes the static library PkgConfig::NAME from a Debian source package. Paths are in it.
#   FILES      patterns of the files to compile; with none, the row gives only headers
#   EXCEPT     expressions that match files to leave out
#   HEADERS    folders that those who use it search
#   TEMPLATES  pairs of a template and the name to give it, filled in from SETTINGS: NAME=VALUE, or NAME for 1
#   DEFINES, OPTIONS, USES   for the compiler and the linker
#   RARE       seldom runs, so is compiled for size
#   UNITY      is compiled many files at a time, which reads C++ headers less often
#   LGPL       users must be able to replace it: its source goes beside its licence, and on Windows it is a DLL
#   LICENCES   files that go beside Debian's copyright file into licences/PACKAGE

function(fetch package)
  if(NOT IS_DIRECTORY ${SOURCES}/${package})
    execute_process(COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fetch.sh ${SOURCES} ${package} RESULT_VARIABLE failed)
    if(failed)
      message(FATAL_ERROR "cannot build without the source of ${package}")
    endif()
  endif()
endfunction()

function(fill_templates from to settings templates)
  foreach(setting IN LISTS settings)
    if(setting MATCHES "^([^=]+)=(.*)$")
      set(${CMAKE_MATCH_1} "${CMAKE_MATCH_2}")
    else()
      set(${setting} 1)
    endif()
  endforeach()
  while(templates)
    list(POP_FRONT templates template name)
    configure_file(${from}/${template} ${to}/${name})
  endwhile()
endfunction()

function(gather_licences package files)
  set(to ${CMAKE_BINARY_DIR}/licences/${package})
  foreach(file debian/copyright ${files})
    get_filename_component(name ${file} NAME_WE)
    configure_file(${SOURCES}/${package}/${file} ${to}/${name}.txt COPYONLY)
  endforeach()
  file(STRINGS ${SOURCES}/${package}/debian/changelog entry LIMIT_COUNT 1)
  string(REGEX MATCH "\\((.*)\\)" _ "${entry}")
  set_property(GLOBAL APPEND_STRING PROPERTY versions "${package} ${CMAKE_MATCH_1}\n")
endfunction()

function(pack_source package)
  set(archive ${CMAKE_BINARY_DIR}/licences/${package}/source.tar.xz)
  if(NOT EXISTS ${archive})
    execute_process(COMMAND tar -cJf ${archive} -C ${SOURCES} --exclude=.pc --exclude=*.po ${package}
                    RESULT_VARIABLE status)
    if(status)
      file(REMOVE ${archive})
      message(FATAL_ERROR "cannot pack the source of ${package}, which its licence asks for")
    endif()
  endif()
endfunction()

# It is loaded at its first use, so that a program that was copied without it can still start and explain.
function(add_dll name file sources)
  add_library(${name} SHARED ${sources})
  set_target_properties(${name} PROPERTIES PREFIX "" OUTPUT_NAME ${file})
  target_link_options(${name} PRIVATE -s -static-libgcc LINKER:--output-def,${file}.def)
  add_custom_command(TARGET ${name} POST_BUILD COMMAND ${CMAKE_DLLTOOL} --input-def ${file}.def --dllname ${file}.dll
                                                       --output-delaylib $<TARGET_LINKER_FILE:${name}>)
endfunction()

function(library name package)
  cmake_parse_arguments(PARSE_ARGV 2 row "RARE;UNITY;LGPL" ""
                        "FILES;EXCEPT;HEADERS;TEMPLATES;SETTINGS;DEFINES;OPTIONS;USES;LICENCES")
  fetch(${package})
  set(from ${SOURCES}/${package})
  set(made ${CMAKE_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${made})
  fill_templates(${from} ${made} "${row_SETTINGS}" "${row_TEMPLATES}")
  gather_licences(${package} "${row_LICENCES}")
  set_property(GLOBAL APPEND PROPERTY libraries ${name})
  list(TRANSFORM row_HEADERS PREPEND ${from}/)
  if(NOT row_FILES)
    add_library(${name} INTERFACE)
    target_include_directories(${name} INTERFACE ${made} ${row_HEADERS})
    return()
  endif()

  list(TRANSFORM row_FILES PREPEND ${from}/)
  file(GLOB files ${row_FILES})
  foreach(expression IN LISTS row_EXCEPT)
    list(FILTER files EXCLUDE REGEX "/[^/]*(${expression})[^/]*$")
  endforeach()
  if(row_LGPL)
    pack_source(${package})
  endif()
  if(row_LGPL AND WIN32)
    add_dll(${name} ${package} "${files}")
  else()
    add_library(${name} STATIC ${files})
  endif()
  target_include_directories(${name} PUBLIC ${made} ${row_HEADERS})
  target_compile_definitions(${name} PRIVATE ${row_DEFINES})
  target_compile_options(${name} PRIVATE $<IF:$<BOOL:${row_RARE}>,-Os,-O2> ${row_OPTIONS})
  target_link_libraries(${name} PUBLIC ${row_USES})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${row_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Gives a library a file that its own build would have made.
function(generate name file content)
  file(GENERATE OUTPUT ${CMAKE_BINARY_DIR}/include/${name}/${file} CONTENT "${content}")
endfunction()

# Writes libraries.cmake, which noisebox's build includes in place of asking pkg-config.
function(finish_libraries)
  get_property(libraries GLOBAL PROPERTY libraries)
  export(TARGETS ${libraries} NAMESPACE PkgConfig:: FILE libraries.cmake)
  get_property(versions GLOBAL PROPERTY versions)
  file(GENERATE OUTPUT licences/versions.txt CONTENT "Built from these Debian source packages:\n\n${versions}")
endfunction()
