# Each folder is a library that may use only those declared before it.

set(instruction_sets baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  list(APPEND instruction_sets avx2 avx512)
endif()
set(flags_baseline -DSIMD_LANES=4)
set(flags_avx2 -DSIMD_LANES=8 -mavx2)
set(flags_avx512 -DSIMD_LANES=16 -mavx512f -mavx512dq -mavx512bw -mavx512vl)

# Makes the library nb_FOLDER, linked to the other arguments. A *_kernel.c file is built once for each instruction set.
function(add_module folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  file(GLOB kernels CONFIGURE_DEPENDS ${folder}/*_kernel.c)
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

add_module(base OpenMP::OpenMP_C Threads::Threads PkgConfig::SLEEF m)
add_module(files nb_base)
# add_module(noise nb_base)

add_module(grid nb_base)

# add_module(field nb_noise nb_grid)

add_module(image nb_files nb_grid PkgConfig::SDL2_TTF)

add_module(mesh nb_grid nb_image)

# add_module(render nb_image nb_mesh)

# add_module(formats nb_files nb_grid nb_image nb_mesh PkgConfig::PNG)

# add_module(window nb_image PkgConfig::SDL2)
# add_module(cli nb_base)
# add_module(script nb_files PkgConfig::LUA)

foreach(folder noise grid field image mesh render formats window cli script)
  if(TARGET nb_${folder})
    list(APPEND modules nb_${folder})
  endif()
endforeach()
add_library(nb_all INTERFACE)
target_link_libraries(nb_all INTERFACE ${modules})
