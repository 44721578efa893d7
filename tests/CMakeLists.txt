# c/ holds cmocka programs, lua/ checks run by the host, cli/ and window/ shell scripts that drive the program.

pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  message(STATUS "cmocka was not found, so the tests are left out")
  return()
endif()

file(GLOB programs CONFIGURE_DEPENDS c/test_*.c)
pkg_check_modules(MPFR IMPORTED_TARGET mpfr)
if(NOT MPFR_FOUND)
  message(STATUS "MPFR was not found, so the test c/math_accuracy is left out")
  list(FILTER programs EXCLUDE REGEX "test_math_accuracy")
endif()
foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE nb_bind PkgConfig::CMOCKA)
  target_compile_definitions(${name} PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
  string(REPLACE "test_" "c/" label ${name})
  add_test(NAME ${label} COMMAND ${name})
endforeach()
target_sources(test_path_syntax PRIVATE ${PROJECT_SOURCE_DIR}/src/platform/windows/spelling.c)
if(MPFR_FOUND)
  target_link_libraries(test_math_accuracy PRIVATE PkgConfig::MPFR)
endif()

# What an earlier run saved must not be found by the next.
add_test(NAME lua/clear COMMAND ${CMAKE_COMMAND} -E rm -rf ${CMAKE_CURRENT_BINARY_DIR}/out)
set_tests_properties(lua/clear PROPERTIES FIXTURES_SETUP empty_out)

file(GLOB checks CONFIGURE_DEPENDS lua/test_*.lua)
foreach(source IN LISTS checks)
  get_filename_component(name ${source} NAME_WE)
  string(REPLACE "test_" "lua/" label ${name})
  add_test(NAME ${label} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND noisebox check ${source} --timeout 1200 --out ${CMAKE_CURRENT_BINARY_DIR}/out/${name})
  set_tests_properties(${label} PROPERTIES FIXTURES_REQUIRED empty_out)
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/test_*.sh window/test_*.sh)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "test_(.*)\\.sh" "\\1" label ${script})
  add_test(NAME ${label} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} $<TARGET_FILE:noisebox>)
  set_tests_properties(${label} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

add_subdirectory(bench)
add_subdirectory(fuzz)

# The window tests drop files with this, and skip that without it.
pkg_check_modules(X11 IMPORTED_TARGET x11)
if(X11_FOUND)
  add_executable(drop window/drop.c)
  target_link_libraries(drop PRIVATE PkgConfig::X11)
endif()
