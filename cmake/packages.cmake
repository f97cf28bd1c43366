# `cpack` makes a .deb, and a tarball that carries its own Tcl, Expect, DejaGnu, libclang and Bear.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The lanecheck project")
set(CPACK_PACKAGE_FILE_NAME "lanecheck-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_LIBCLANG_INCLUDE_DIR "${LIBCLANG_INCLUDE_DIR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/packaging/complete.cmake")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "dejagnu, expect, tcllib")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gdb, g++, bear, tcllib-critcl")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cvise")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Checks every lane that a debugger shows against truth that the debugger did not supply.")

include(CPack)
