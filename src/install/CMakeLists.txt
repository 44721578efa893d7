# What `cmake --install` and CPack put in place.

add_executable(describe_command_line describe_command_line.c)
target_link_libraries(describe_command_line PRIVATE nb_cli)
target_compile_definitions(describe_command_line PRIVATE NOISEBOX_VERSION="${PROJECT_VERSION}")
add_custom_command(OUTPUT noisebox.1 noisebox.bash DEPENDS describe_command_line
                   COMMAND describe_command_line man > noisebox.1
                   COMMAND describe_command_line bash > noisebox.bash)
add_custom_target(command_line_files ALL DEPENDS noisebox.1 noisebox.bash)
add_dependencies(noisebox command_line_files)

set(data ${CMAKE_INSTALL_DATADIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/scripts ${PROJECT_SOURCE_DIR}/fonts DESTINATION ${data}/noisebox)
# For `noisebox publish`, if `./run build web` has made it.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/build/web/site/ DESTINATION ${data}/noisebox/web OPTIONAL PATTERN lessons EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN *.sh EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/noisebox.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/noisebox.bash DESTINATION ${data}/bash-completion/completions
        RENAME noisebox)
install(FILES noisebox.desktop DESTINATION ${data}/applications)
install(FILES noisebox.svg DESTINATION ${data}/icons/hicolor/scalable/apps)

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The noisebox maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Lessons, a gallery and a Lua API for learning procedural noise and putting it to work.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
