# The time from a key to its picture, where X11's test and damage libraries are installed: the target bench_typing.
pkg_check_modules(XTEST QUIET IMPORTED_TARGET x11 xtst xdamage)
if(XTEST_FOUND)
  add_executable(key_latency EXCLUDE_FROM_ALL key_latency.c)
  target_link_libraries(key_latency PRIVATE nb_platform PkgConfig::XTEST)
  add_custom_target(bench_typing USES_TERMINAL
                    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/typing.sh $<TARGET_FILE:noisebox> $<TARGET_FILE:key_latency>
                    DEPENDS noisebox key_latency)
endif()
