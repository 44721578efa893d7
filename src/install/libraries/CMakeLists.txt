# The libraries, for targets that have no packages of them: a row for each, as library.cmake explains.
# Their own builds are not used, since those spend minutes asking what our few compilers are known to do, and make
# much that we never call. The rows suit the versions in Debian 12.
cmake_minimum_required(VERSION 3.18)
project(libraries LANGUAGES C CXX)
include(library.cmake)

set(CMAKE_CXX_STANDARD 14)
add_compile_options(-w -ffp-contract=off -ffunction-sections -fdata-sections)
add_compile_definitions(NDEBUG)
set(word ${CMAKE_SIZEOF_VOID_P})

# -fno-builtin-pow leaves each `^` a call to the program's own pow. Without __SEH__, an error on Windows is a plain
# jump, as it is elsewhere, and not a slow walk over frames that an interruption may have left half made.
library(LUA lua5.4 FILES src/l*.c EXCEPT "luac?\\.c" HEADERS src DEFINES LUA_COMPAT_5_3
        OPTIONS -fno-builtin-pow -U__SEH__)
generate(LUA lua5.4-deb-multiarch.h "#define DEB_HOST_MULTIARCH \"\"\n")

library(JANSSON jansson FILES src/*.c HEADERS src DEFINES HAVE_CONFIG_H
        TEMPLATES cmake/jansson_config.h.cmake jansson_config.h
                  cmake/jansson_private_config.h.cmake jansson_private_config.h
        SETTINGS HAVE_STDINT_H HAVE_UNISTD_H HAVE_INT32_T HAVE_UINT32_T HAVE_UINT16_T HAVE_UINT8_T HAVE_SSIZE_T
                 HAVE_ATOMIC_BUILTINS JSON_INLINE=inline "JSON_INT_T=long long" JSON_STRTOINT=strtoll
                 "JSON_INTEGER_FORMAT=\"lld\"" JSON_HAVE_LOCALECONV=0 JSON_HAVE_ATOMIC_BUILTINS
                 JSON_HAVE_SYNC_BUILTINS=0 JANSSON_INITIAL_HASHTABLE_ORDER=3)

# Compression

library(ZLIB zlib FILES *.c EXCEPT "gz|infback" HEADERS .)
library(DEFLATE libdeflate FILES lib/*.c lib/x86/*.c EXCEPT "gzip|crc32" HEADERS . RARE)
library(BZIP2 bzip2 FILES blocksort.c bzlib.c *compress.c crctable.c huffman.c randtable.c HEADERS . RARE)
library(ZSTD libzstd FILES lib/common/*.c lib/decompress/*.c HEADERS lib RARE
        DEFINES ZSTD_DISABLE_ASM DYNAMIC_BMI2=0 ZSTD_NO_INLINE ZSTD_TRACE=0 LICENCES LICENSE)
set(in src/liblzma)
library(LZMA xz-utils RARE
        FILES ${in}/common/*.c ${in}/check/check.c ${in}/check/*_small.c ${in}/check/sha256.c ${in}/delta/*.c
              ${in}/lz/lz_decoder.c ${in}/lzma/*_decoder.c ${in}/lzma/*_presets.c
        EXCEPT "encoder(_mt|_memusage)?\\.c|_mt\\.c|hardware|lzip|string_|outqueue|buffer|micro|file_info"
        HEADERS ${in}/api
        DEFINES HAVE_STDBOOL_H HAVE__BOOL HAVE_STDINT_H HAVE_INTTYPES_H HAVE_SMALL HAVE_FUNC_ATTRIBUTE_CONSTRUCTOR
                HAVE_CHECK_CRC32 HAVE_CHECK_CRC64 HAVE_CHECK_SHA256 HAVE_DECODERS HAVE_DECODER_LZMA1
                HAVE_DECODER_LZMA2 HAVE_DECODER_DELTA)
foreach(folder ../common common check delta lz lzma rangecoder simple)
  target_include_directories(LZMA PRIVATE ${SOURCES}/xz-utils/${in}/${folder})
endforeach()
target_compile_definitions(LZMA PUBLIC LZMA_API_STATIC)

foreach(bits 8 16 32 64)
  list(APPEND zip_types ZIP_INT${bits}_T=int${bits}_t ZIP_UINT${bits}_T=uint${bits}_t)
  list(APPEND tiff_types TIFF_INT${bits}_T=int${bits}_t TIFF_UINT${bits}_T=uint${bits}_t)
endforeach()
if(WIN32)
  set(other_systems "uwp|unix|stdio_named|mkstemp")
else()
  set(other_systems "uwp|win32")
endif()
library(ZIP libzip FILES lib/*.c EXCEPT "crypto|winzip|_xz" ${other_systems} HEADERS lib USES ZLIB BZIP2 RARE
        TEMPLATES cmake-config.h.in config.h cmake-zipconf.h.in zipconf.h DEFINES _FILE_OFFSET_BITS=64
        SETTINGS ${zip_types} "LIBZIP_TYPES_INCLUDE=#include <stdint.h>" ZIP_STATIC HAVE_LIBBZ2 HAVE_FILENO
                 "ZIP_NULLABLE_DEFINES=#define _Nullable\n#define _Nonnull" HAVE_FSEEKO HAVE_FTELLO HAVE_SNPRINTF
                 HAVE_STRCASECMP HAVE_STRDUP HAVE_STRTOLL HAVE_STRTOULL HAVE_STDBOOL_H HAVE_STRINGS_H HAVE_UNISTD_H
                 SIZEOF_OFF_T=8 SIZEOF_SIZE_T=${word})
# Its messages are the comments in its header.
file(STRINGS ${SOURCES}/libzip/lib/zip.h errors REGEX "^#define ZIP_ER_")
list(TRANSFORM errors REPLACE ".*/\\* . (.*) \\*/" "\"\\1\"" OUTPUT_VARIABLE messages)
list(TRANSFORM errors REPLACE ".*/\\* (.) .*" "\\1" OUTPUT_VARIABLE kinds)
list(LENGTH errors count)
generate(ZIP messages.c "enum { N, S, Z };\nconst int _zip_nerr_str = ${count}, _zip_err_type[] = {$<JOIN:${kinds},$<COMMA>>};
const char *const _zip_err_str[] = {$<JOIN:${messages},$<COMMA>>};\n")
target_sources(ZIP PRIVATE ${CMAKE_BINARY_DIR}/include/ZIP/messages.c)

# Pictures

library(PNG libpng1.6 FILES png*.c EXCEPT pngtest HEADERS . USES ZLIB
        TEMPLATES scripts/pnglibconf.h.prebuilt pnglibconf.h)
library(GIF giflib FILES [de]gif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c HEADERS .)
library(JPEG libjpeg-turbo FILES j*.c HEADERS . RARE LICENCES README.ijg LICENSE.md
        EXCEPT "ext\\.c|565|-tj|jcstest|jpegtran|jstdhuff"
        TEMPLATES jconfig.h.in jconfig.h jconfigint.h.in jconfigint.h jversion.h.in jversion.h
        SETTINGS JPEG_LIB_VERSION=62 VERSION=2.1 LIBJPEG_TURBO_VERSION_NUMBER=2001000 C_ARITH_CODING_SUPPORTED
                 D_ARITH_CODING_SUPPORTED MEM_SRCDST_SUPPORTED BITS_IN_JSAMPLE=8 INLINE=inline SIZE_T=${word})
library(WEBP libwebp FILES src/dec/*.c src/demux/*.c src/dsp/*.c src/utils/*.c HEADERS src . RARE LICENCES PATENTS
        EXCEPT "enc|cost|ssim|mips|msa|neon|sse|bit_writer|quant_levels_utils" DEFINES HAVE_CONFIG_H)
generate(WEBP src/webp/config.h "") # with no settings, it has no vector code
library(EXIF libexif FILES libexif/*.c libexif/*/*.c HEADERS . RARE LGPL LICENCES COPYING
        DEFINES NO_VERBOSE_TAG_STRINGS NO_VERBOSE_TAG_DATA)
generate(EXIF config.h "#define GETTEXT_PACKAGE 0\n")
generate(EXIF libexif/_stdint.h "#include <stdint.h>\n")

set(in src/LercLib)
library(LERC lerc FILES ${in}/*.cpp ${in}/Lerc1Decode/*.cpp HEADERS ${in}/include RARE UNITY LICENCES LICENSE NOTICE)
target_compile_definitions(LERC PUBLIC LERC_STATIC)
# JBIG is left out: it is under the GPL, and holds only one-bit pictures, which noisebox does not read.
library(TIFF tiff FILES libtiff/tif_*.c EXCEPT "win32|jbig|jpeg_12|print" HEADERS libtiff RARE
        USES ZLIB DEFLATE JPEG LERC LZMA WEBP ZSTD
        TEMPLATES libtiff/tif_config.h.cmake.in tif_config.h libtiff/tiffconf.h.cmake.in tiffconf.h
        SETTINGS ${tiff_types} TIFF_SSIZE_T=ptrdiff_t SIZEOF_SIZE_T=${word} HOST_FILLORDER=FILLORDER_LSB2MSB
                 HOST_BIG_ENDIAN=0 HAVE_IEEEFP HAVE_ASSERT_H HAVE_FCNTL_H HAVE_SYS_TYPES_H HAVE_UNISTD_H
                 STRIP_SIZE_DEFAULT=8192 TIFF_MAX_DIR_COUNT=1048576 STRIPCHOP_DEFAULT DEFAULT_EXTRASAMPLE_AS_ALPHA
                 CHECK_JPEG_YCBCR_SUBSAMPLING SUBIFD_SUPPORT MDI_SUPPORT CCITT_SUPPORT JPEG_SUPPORT OJPEG_SUPPORT
                 LERC_SUPPORT LOGLUV_SUPPORT LZW_SUPPORT NEXT_SUPPORT PACKBITS_SUPPORT PIXARLOG_SUPPORT
                 THUNDER_SUPPORT ZIP_SUPPORT LIBDEFLATE_SUPPORT LZMA_SUPPORT WEBP_SUPPORT ZSTD_SUPPORT)
target_sources(TIFF PRIVATE no_encoders.c)

library(IMATH imath FILES src/Imath/half.cpp src/Imath/ImathFun.cpp src/Imath/ImathMatrixAlgo.cpp HEADERS src/Imath
        RARE TEMPLATES config/ImathConfig.h.in ImathConfig.h
        SETTINGS IMATH_NAMESPACE_CUSTOM=0 IMATH_INTERNAL_NAMESPACE=Imath_3_1 IMATH_NAMESPACE=Imath IMATH_USE_NOEXCEPT
                 Imath_VERSION_MAJOR=3 Imath_VERSION_MINOR=1 Imath_VERSION_PATCH=0)
set(in src/lib)
library(OPENEXR openexr FILES ${in}/Iex/Iex[BT]*.cpp ${in}/IlmThread/*.cpp ${in}/OpenEXR/Imf*.cpp RARE
        EXCEPT "Aces|Rgba|Envmap\\.|Lut|MultiView|OutputPart\\.|TiledInputPart|FramesPer|TestFile"
               "Semaphore[A-Z]"
        HEADERS ${in}/Iex ${in}/IlmThread ${in}/OpenEXR USES IMATH ZLIB LICENCES PATENTS
        TEMPLATES cmake/IexConfig.h.in IexConfig.h cmake/IlmThreadConfig.h.in IlmThreadConfig.h
                  cmake/OpenEXRConfig.h.in OpenEXRConfig.h cmake/OpenEXRConfigInternal.h.in OpenEXRConfigInternal.h
        SETTINGS IEX_NAMESPACE_CUSTOM=0 IEX_INTERNAL_NAMESPACE=Iex_3_1 IEX_NAMESPACE=Iex ILMTHREAD_NAMESPACE_CUSTOM=0
                 ILMTHREAD_INTERNAL_NAMESPACE=IlmThread_3_1 ILMTHREAD_NAMESPACE=IlmThread OPENEXR_NAMESPACE_CUSTOM=0
                 OPENEXR_INTERNAL_IMF_NAMESPACE=Imf_3_1 OPENEXR_IMF_NAMESPACE=Imf OPENEXR_IMF_HAVE_COMPLETE_IOMANIP
                 OpenEXR_VERSION_MAJOR=3 OpenEXR_VERSION_MINOR=1 OpenEXR_VERSION_PATCH=0)
generate(OPENEXR handle.h "typedef void *HANDLE;\n") # which it forgets on Windows when it has no threads
target_precompile_headers(OPENEXR PRIVATE <handle.h> <ImfHeader.h> <ImfFrameBuffer.h> <Iex.h> <algorithm> <sstream>)

# The window and text

if(WIN32)
  set(files src/*.c)
  foreach(folder atomic core/windows cpuinfo events file filesystem/windows libm loadso/windows render stdlib thread
                 thread/windows timer timer/windows video video/dummy video/windows video/yuv2rgb)
    list(APPEND files src/${folder}/*.c)
  endforeach()
  library(SDL2 libsdl2 FILES ${files} src/thread/generic/SDL_syscond.c EXCEPT "xinput|SDL_hid|immdevice|d3dmath"
          HEADERS include OPTIONS -include ${CMAKE_CURRENT_SOURCE_DIR}/sdl_for_windows.h
          USES gdi32 imm32 ole32 oleaut32 shell32 user32 uuid version winmm)
else()
  library(SDL2 libsdl2 HEADERS include)
endif()

set(in src/base)
library(FREETYPE freetype HEADERS include DEFINES FT2_BUILD_LIBRARY "FT_CONFIG_MODULES_H=<modules.h>"
        FILES ${in}/ftbase.c ${in}/ftbitmap.c ${in}/ftdebug.c ${in}/ftglyph.c ${in}/ftinit.c ${in}/ftmm.c
              ${in}/ftstroke.c ${in}/ftsystem.c src/cff/cff.c src/gzip/ftgzip.c src/psaux/psaux.c
              src/psnames/psnames.c src/sfnt/sfnt.c src/smooth/smooth.c src/truetype/truetype.c
        USES ZLIB OPTIONS -DFT_CONFIG_OPTION_SYSTEM_ZLIB LICENCES docs/FTL.TXT)
generate(FREETYPE modules.h "FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)\n")
if(EMSCRIPTEN)
  # A page has only our own fonts, which are plain outlines, and is spared the download of the rest.
  set(unused FT_CONFIG_OPTION_ADOBE_GLYPH_LIST FT_CONFIG_OPTION_MAC_FONTS FT_CONFIG_OPTION_GUESSING_EMBEDDED_RFORK
             FT_CONFIG_OPTION_SVG FT_CONFIG_OPTION_USE_ZLIB TT_CONFIG_OPTION_BDF TT_CONFIG_OPTION_COLOR_LAYERS
             TT_SUPPORT_COLRV1 TT_CONFIG_OPTION_EMBEDDED_BITMAPS TT_CONFIG_OPTION_GX_VAR_SUPPORT
             TT_CONFIG_OPTION_BYTECODE_INTERPRETER TT_USE_BYTECODE_INTERPRETER TT_CONFIG_OPTION_SUBPIXEL_HINTING
             TT_SUPPORT_SUBPIXEL_HINTING_INFINALITY TT_SUPPORT_SUBPIXEL_HINTING_MINIMAL)
  generate(FREETYPE options.h "#include <freetype/config/ftoption.h>\n#undef $<JOIN:${unused},\n#undef >\n")
  target_compile_definitions(FREETYPE PRIVATE "FT_CONFIG_OPTIONS_H=<options.h>")
  target_compile_options(LERC PRIVATE -Oz) # it has each function for eight types
endif()
# Only HarfBuzz reads our fonts' kerning.
library(HARFBUZZ harfbuzz FILES src/harfbuzz.cc HEADERS src USES FREETYPE RARE DEFINES HB_TINY HAVE_FREETYPE
        OPTIONS -fno-exceptions -fno-rtti -fno-threadsafe-statics)
library(SDL2_TTF libsdl2-ttf FILES SDL_ttf.c HEADERS . USES SDL2 FREETYPE HARFBUZZ DEFINES TTF_USE_HARFBUZZ=1)

finish_libraries()
