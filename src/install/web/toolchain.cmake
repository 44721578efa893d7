# WebAssembly, with the features that browsers have all had since 2023.
# Debian's Emscripten gives the C library and links, but its clang 14 must not compile: that moves a load which fills a
# vector past a store to the same place, and so gives wrong results. Calling clang directly is also much quicker.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(EMSCRIPTEN ON)
set(CMAKE_SYSROOT /usr/share/emscripten/cache/sysroot)
set(CMAKE_C_COMPILER clang-16)
set(CMAKE_CXX_COMPILER clang++-16)
set(CMAKE_C_COMPILER_TARGET wasm32-unknown-emscripten)
set(CMAKE_CXX_COMPILER_TARGET wasm32-unknown-emscripten)
set(CMAKE_AR /usr/bin/llvm-ar-14 CACHE FILEPATH "")
set(CMAKE_RANLIB /usr/bin/llvm-ranlib-14 CACHE FILEPATH "")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_CXX_LINK_EXECUTABLE "em++ <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")

# All but the features are as `emcc --cflags` gives them.
set(CMAKE_C_FLAGS_INIT "-msimd128 -mnontrapping-fptoint -msign-ext -mbulk-memory \
-Xclang -iwithsysroot/include/compat -mllvm -enable-emscripten-sjlj -mllvm -disable-lsr")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -mllvm -enable-emscripten-cxx-exceptions -D_LIBCPP_ABI_VERSION=2 \
-fno-threadsafe-statics")
