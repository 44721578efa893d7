# Makes noisebox.exe a whole Windows program, and says what goes into its zip.
set(here ${CMAKE_CURRENT_LIST_DIR})
enable_language(RC)
configure_file(${here}/noisebox.rc.in noisebox.rc @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/noisebox.rc PROPERTIES INCLUDE_DIRECTORIES ${here}
                            OBJECT_DEPENDS "${here}/noisebox.ico;${here}/noisebox.manifest")
target_sources(noisebox PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/noisebox.rc)
target_sources(nb_platform PRIVATE platform/posix/loop.c) # which is plain C
target_compile_definitions(nb_platform PRIVATE _WIN32_WINNT=0x0A00)
target_link_libraries(nb_platform PRIVATE ole32 shell32 uuid)
# wmain is in a library, where nothing else would ask for it. The main thread gets the stack that it has on Linux.
target_link_options(noisebox PRIVATE -municode -static LINKER:--undefined=wmain,--undefined=strerror,--stack=8388608)

install(TARGETS noisebox DESTINATION .)
install(FILES ${NOISEBOX_LIBRARIES}/libexif.dll ${PROJECT_SOURCE_DIR}/README.md DESTINATION .)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/scripts ${PROJECT_SOURCE_DIR}/fonts ${PROJECT_SOURCE_DIR}/docs
                  ${NOISEBOX_LIBRARIES}/licences DESTINATION . PATTERN *.sh EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/build/web/site/ DESTINATION web OPTIONAL PATTERN lessons EXCLUDE)
install(FILES ${here}/licences.txt DESTINATION licences RENAME README.txt)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/fonts DESTINATION licences FILES_MATCHING PATTERN *.txt)
# Parts of the compiler's own libraries are in the program too.
install(FILES /usr/share/doc/mingw-w64-common/copyright DESTINATION licences/mingw-w64 RENAME copyright.txt)
install(FILES /usr/share/doc/gcc-mingw-w64-base/copyright DESTINATION licences/gcc RENAME copyright.txt)
# Debian's copyright files cite these, and do not repeat them.
foreach(licence Apache-2.0 GPL-3 LGPL-2.1)
  install(FILES /usr/share/common-licenses/${licence} DESTINATION licences RENAME ${licence}.txt)
endforeach()
