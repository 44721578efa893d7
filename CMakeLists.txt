cmake_minimum_required(VERSION 3.18)
project(noisebox VERSION 0.2.0 DESCRIPTION "A Lua-scriptable sandbox for procedural noise" LANGUAGES C CXX)

option(NOISEBOX_WERROR "Treat warnings as errors" $ENV{NOISEBOX_WERROR})
option(NOISEBOX_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(NOISEBOX_TESTS "Build the tests, if cmocka is installed" ON)
set(NOISEBOX_LIBRARIES "" CACHE PATH "What src/install/libraries/build.sh made, to use in place of the system's")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17) # for src/formats/picture/exr.cpp alone
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# A fused multiply-add rounds once instead of twice, so contraction would make a seed's bits depend on the processor.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wvla -Wno-missing-field-initializers
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Werror=implicit-function-declaration>")
if(NOISEBOX_WERROR)
  add_compile_options(-Werror)
endif()
if(NOISEBOX_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1 -O1)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(NOISEBOX_SANITIZE)
  # The sanitizers keep loops from being vectorized, which clang would warn of.
  add_compile_options($<$<COMPILE_LANG_AND_ID:C,Clang>:-Wno-pass-failed>)
endif()

include(GNUInstallDirs)
if(NOISEBOX_LIBRARIES)
  include(${NOISEBOX_LIBRARIES}/libraries.cmake)
  add_library(GIF::GIF ALIAS PkgConfig::GIF)
else()
  include(src/install/system_libraries.cmake)
endif()

add_subdirectory(src)

if(NOISEBOX_TESTS AND NOT CMAKE_CROSSCOMPILING)
  enable_testing()
  add_subdirectory(tests)
endif()
