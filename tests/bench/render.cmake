# The renderer against Mesa's llvmpipe, where OSMesa is installed: a test of agreement, and the target bench_render.
pkg_check_modules(OSMESA IMPORTED_TARGET osmesa)
if(NOT OSMESA_FOUND)
  message(STATUS "OSMesa was not found, so the comparisons with llvmpipe are left out")
  return()
endif()

add_executable(peer_llvmpipe ../c/peer_llvmpipe.c llvmpipe.c llvmpipe_gl.c)
target_link_libraries(peer_llvmpipe PRIVATE nb_render PkgConfig::OSMESA PkgConfig::CMOCKA)
add_test(NAME c/llvmpipe COMMAND peer_llvmpipe)
# Mesa never frees its compiler.
set_tests_properties(c/llvmpipe PROPERTIES ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)

get_target_property(program_libraries noisebox LINK_LIBRARIES)
add_executable(noisebox_llvmpipe EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/src/main.c llvmpipe_renderer.c llvmpipe.c llvmpipe_gl.c)
target_link_libraries(noisebox_llvmpipe PRIVATE ${program_libraries} PkgConfig::OSMESA)
target_compile_definitions(noisebox_llvmpipe PRIVATE $<TARGET_PROPERTY:noisebox,COMPILE_DEFINITIONS>)
add_custom_target(bench_render USES_TERMINAL WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
                  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/render.sh $<TARGET_FILE:noisebox> $<TARGET_FILE:noisebox_llvmpipe>
                  DEPENDS noisebox noisebox_llvmpipe)
