# Debian's Emscripten, for the features that browsers have all had since 2023.
include(/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake)
set(CMAKE_C_FLAGS_INIT "-msimd128 -mnontrapping-fptoint -msign-ext -mbulk-memory")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -fexceptions")

# emcc takes longer to start than most files take to compile, so C goes straight to the clang that it would call.
if(NOT CLANG_COMMAND)
  file(TOUCH ${CMAKE_BINARY_DIR}/empty.c)
  execute_process(COMMAND ${CMAKE_C_COMPILER} -v -fsyntax-only ${CMAKE_BINARY_DIR}/empty.c ERROR_VARIABLE said)
  string(REGEX MATCH "\"([^\n\"]*clang[^\n\"]*)\"( -target [^\n]*) -v " _ "${said}")
  set(CLANG_COMMAND "${CMAKE_MATCH_1}${CMAKE_MATCH_2}" CACHE INTERNAL "")
endif()
set(CMAKE_C_COMPILE_OBJECT "${CLANG_COMMAND} <DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")
