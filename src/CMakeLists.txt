# Each folder is a library that may use only those declared before it.

set(instruction_sets baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  list(APPEND instruction_sets avx2 avx512)
endif()
set(flags_baseline -DSIMD_LANES=4)
set(flags_avx2 -DSIMD_LANES=8 -mavx2)
set(flags_avx512 -DSIMD_LANES=16 -mavx512f -mavx512dq -mavx512bw -mavx512vl)
if(WIN32)
  # GCC stores wide vectors as if the stack were aligned for them, but Windows aligns it to only 16 bytes. This has
  # the assembler write every such move in the form that takes any address, which costs nothing.
  list(APPEND flags_avx2 -Wa,-muse-unaligned-vector-move)
  list(APPEND flags_avx512 -Wa,-muse-unaligned-vector-move)
endif()

# Makes the library nb_FOLDER, linked to the other arguments. A *_kernel.c file is built once for each instruction set.
function(add_module folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp)
  file(GLOB_RECURSE kernels CONFIGURE_DEPENDS ${folder}/*_kernel.c)
  list(FILTER sources EXCLUDE REGEX "_kernel\\.c$")
  add_library(nb_${folder} STATIC ${sources})
  target_include_directories(nb_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(nb_${folder} PUBLIC ${ARGN})
  if(kernels)
    foreach(set IN LISTS instruction_sets)
      add_library(nb_${folder}_${set} OBJECT ${kernels})
      target_compile_options(nb_${folder}_${set} PRIVATE ${flags_${set}})
      target_include_directories(nb_${folder}_${set} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
      target_link_libraries(nb_${folder}_${set} PRIVATE ${ARGN})
      target_sources(nb_${folder} PRIVATE $<TARGET_OBJECTS:nb_${folder}_${set}>)
    endforeach()
  endif()
endfunction()

# Each system implements the headers of platform/ in a folder of its own.
if(EMSCRIPTEN)
  set(system web)
elseif(WIN32)
  set(system windows)
else()
  set(system posix)
endif()
file(GLOB platform_sources CONFIGURE_DEPENDS platform/*.c platform/${system}/*.c)
add_library(nb_platform STATIC ${platform_sources})
target_include_directories(nb_platform PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(nb_platform PRIVATE $<TARGET_NAME_IF_EXISTS:Threads::Threads> PkgConfig::SDL2 m)
# Everything else is strict C11, and cannot see POSIX. Asked for POSIX alone, macOS hides its own names.
target_compile_definitions(nb_platform PRIVATE _XOPEN_SOURCE=700 $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)

add_module(base nb_platform m)
add_module(files nb_base PkgConfig::ZLIB)
add_module(noise nb_base)
add_module(grid nb_noise)
add_module(volume nb_grid)
add_module(field nb_volume)
# Nothing reads the exception flags, and without this GCC makes no vector code of a loop that compares or rounds.
set_source_files_properties(field/evaluate/block/arithmetic_kernel.c grid/filter.c grid/surface_kernel.c
                            volume/lookup_kernel.c
                            PROPERTIES COMPILE_OPTIONS "-fno-trapping-math;-fopenmp-simd")
add_module(image nb_files nb_volume PkgConfig::SDL2_TTF)
add_module(mesh nb_image nb_field)
add_module(render nb_mesh)
add_module(formats nb_mesh PkgConfig::PNG PkgConfig::JPEG GIF::GIF PkgConfig::OPENEXR PkgConfig::WEBP
           PkgConfig::EXIF PkgConfig::TIFF PkgConfig::ZIP PkgConfig::ZLIB)
add_module(window nb_image PkgConfig::SDL2)
add_module(cli nb_files)
add_module(script nb_files PkgConfig::LUA)
add_module(bind nb_field nb_render nb_formats nb_window nb_cli nb_script PkgConfig::JANSSON)
target_compile_definitions(nb_bind PUBLIC NOISEBOX_VERSION="${PROJECT_VERSION}")

add_executable(noisebox main.c)
target_link_libraries(noisebox PRIVATE nb_bind)
if(WIN32)
  set(data_from_program .)
else()
  file(RELATIVE_PATH data_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/noisebox)
endif()
target_compile_definitions(noisebox PRIVATE NOISEBOX_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                            NOISEBOX_DATA_FROM_PROGRAM="${data_from_program}")
set_target_properties(noisebox PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(system STREQUAL "posix")
  install(TARGETS noisebox)
  add_subdirectory(install)
else()
  include(install/${system}/program.cmake)
endif()
