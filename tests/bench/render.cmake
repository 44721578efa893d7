# The renderer against Mesa's llvmpipe, where OSMesa is installed: a test of agreement, and the target bench_render.
pkg_check_modules(OSMESA IMPORTED_TARGET osmesa)
if(NOT OSMESA_FOUND)
  message(STATUS "OSMesa was not found, so the comparisons with llvmpipe are left out")
  return()
endif()

add_library(llvmpipe STATIC EXCLUDE_FROM_ALL llvmpipe.c llvmpipe_gl.c)
target_link_libraries(llvmpipe PUBLIC nb_bind PkgConfig::OSMESA)

add_executable(peer_llvmpipe ../c/peer_llvmpipe.c)
target_link_libraries(peer_llvmpipe PRIVATE llvmpipe PkgConfig::CMOCKA)
add_test(NAME c/llvmpipe COMMAND peer_llvmpipe)
# Mesa never frees its compiler.
set_tests_properties(c/llvmpipe PROPERTIES ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
