# Makes the program a module for the browser, and puts the site together round it.

set(web ${PROJECT_SOURCE_DIR}/src/platform/web)
set(here ${CMAKE_CURRENT_LIST_DIR})

# An instance has one thread, and this linker refuses thread-local storage without threads.
set_property(DIRECTORY APPEND PROPERTY COMPILE_DEFINITIONS _Thread_local=)
# Otherwise clang gives main a name that this Emscripten does not know.
set_source_files_properties(main.c PROPERTIES COMPILE_OPTIONS -ffreestanding)

# For this target, clang finds a loop over four lanes too dear to unroll, and sends the vector through memory instead.
file(GLOB_RECURSE kernels *_kernel.c)
set_property(SOURCE ${kernels} APPEND PROPERTY COMPILE_OPTIONS -mllvm -unroll-threshold=900)

# Little time is spent in these, so they are made small, for the download's sake.
foreach(module bind cli files script)
  target_compile_options(nb_${module} PRIVATE -Os)
endforeach()

# Emscripten's files are POSIX's.
foreach(name disk pages path_syntax stream)
  target_sources(nb_platform PRIVATE platform/posix/${name}.c)
endforeach()

# What stands on SDL or on a second thread gives way to platform/web/host.
file(GLOB replaced window/*.c script/supervisor.c)
list(FILTER replaced EXCLUDE REGEX "/message\\.c$")
set_source_files_properties(${replaced} PROPERTIES HEADER_FILE_ONLY ON)
file(GLOB replacements CONFIGURE_DEPENDS ${web}/host/*.c)
target_sources(noisebox PRIVATE ${replacements} ${web}/loop.c ${web}/sdl.c)
get_target_property(sources nb_platform SOURCES)
list(FILTER sources EXCLUDE REGEX "/web/(loop|sdl)\\.c$")
set_target_properties(nb_platform PROPERTIES SOURCES "${sources}")
file(GLOB_RECURSE sources ${web}/*.c)
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -Wno-unused-parameter)
set_target_properties(noisebox PROPERTIES OUTPUT_NAME module SUFFIX .mjs COMPILE_DEFINITIONS
                      "NOISEBOX_SOURCE_FOLDER=\"/noisebox\";NOISEBOX_DATA_FROM_PROGRAM=\"../noisebox\"")

# Each function of imports.h calls its namesake in the table that common/instance.js passes.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web}/imports.h)
file(READ ${web}/imports.h declarations)
string(REGEX MATCHALL "js_[a-z_]+" imports "${declarations}")
list(TRANSFORM imports REPLACE ".+" "\\0: function () { return Module.host.\\0.apply(null, arguments) }")
list(JOIN imports ",\n" imports)
set(library ${CMAKE_CURRENT_BINARY_DIR}/imports.js)
file(GENERATE OUTPUT ${library} CONTENT "mergeInto(LibraryManager.library, {\n${imports}\n})\n")
set_target_properties(noisebox PROPERTIES LINK_DEPENDS ${library})

# emcc drops -Map unless it is in a file. assemble.mjs takes places in the module from the map.
file(GENERATE OUTPUT linker.rsp CONTENT "-Map=${PROJECT_BINARY_DIR}/module.map --wrap=exr_read --compress-relocations")
# Above -O1, emcc spends a minute in wasm-opt to save 5% of the download.
# Lua allows 200 nested C calls, and a binding may hold several paths, hence the stack.
target_link_options(noisebox PRIVATE -O1 -sASSERTIONS=0 -sWASM_BIGINT -sERROR_ON_WASM_CHANGES_AFTER_LINK -fexceptions
                    -Wl,--strip-all,@${CMAKE_CURRENT_BINARY_DIR}/linker.rsp --js-library=${library}
                    -sENVIRONMENT=web -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=FS,callMain,UTF8ToString
                    -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sINITIAL_MEMORY=64MB
                    -sTOTAL_STACK=32MB)

add_custom_target(site ALL DEPENDS noisebox VERBATIM
                  COMMAND node ${here}/assemble.mjs ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${NOISEBOX_LIBRARIES})
