# What `cmake --install` and `make package` hold. All of it may be moved to another prefix afterwards.
include(CMakePackageConfigHelpers)

install(TARGETS burin burin-hip)
install(TARGETS burin_shared burin_static EXPORT burin)
install(DIRECTORY include/burin TYPE INCLUDE)
install(FILES README.md CONTRIBUTING.md NOTICE TYPE DOC)
install(DIRECTORY docs licenses TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/burin)
install(EXPORT burin NAMESPACE burin:: FILE burinConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(burinConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/burinConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH prefix_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
list(TRANSFORM BURIN_SYSTEM_LIBRARIES PREPEND -l OUTPUT_VARIABLE private_flags)
list(JOIN private_flags " " private_flags)
configure_file(cmake/burin.pc.in burin.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/burin.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(manual ${PROJECT_BINARY_DIR}/manual)
install(FILES ${manual}/burin.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manual}/burin.bash RENAME burin DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${manual}/burin.zsh RENAME _burin DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES ${manual}/burin.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The burin developers")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/package)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "zlib1g-dev, libzstd-dev") # to link libburin.a
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The command and its C library. They need no LLVM.")
include(CPack)
