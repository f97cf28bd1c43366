# CPack runs this on the staged files. It takes what it adds from this machine's Debian packages.

set(prefix "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}")
cmake_path(SET prefix NORMALIZE "${prefix}/")
set(licences "${prefix}share/doc/lanecheck/licences")
set(runtime "${prefix}share/lanecheck/runtime")

function(output_of variable)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} "${output}" PARENT_SCOPE)
endfunction()

# Copies each package's copyright file and the licences to which it refers, and notes its version.
function(add_licences)
  file(MAKE_DIRECTORY "${licences}")
  foreach(package IN LISTS ARGN)
    file(READ "/usr/share/doc/${package}/copyright" terms)
    file(WRITE "${licences}/${package}.txt" "${terms}")
    string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" common "${terms}")
    foreach(licence IN LISTS common)
      file(COPY "${licence}" DESTINATION "${licences}" FOLLOW_SYMLINK_CHAIN)
    endforeach()
    output_of(version dpkg-query --show "--showformat=\${Version}" "${package}")
    file(APPEND "${licences}/versions.txt" "${package} ${version}\n")
  endforeach()
endfunction()

# Copies the libraries that the programs need into FOLDER, less those that every Linux with a C++
# compiler has.
function(add_libraries folder)
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${ARGN} RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|util|pthread|rt|z|gcc_s|stdc\\+\\+)\\.so")
  file(MAKE_DIRECTORY "${folder}")
  foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    file(REAL_PATH "${library}" real)
    file(COPY_FILE "${real}" "${folder}/${name}")
    output_of(unused patchelf --set-rpath "$ORIGIN" "${folder}/${name}")
    # Debian lists some of the files in /usr/lib under /lib.
    string(REGEX REPLACE "^/usr" "*" listed "${real}")
    output_of(owner dpkg-query --search "${listed}")
    string(REGEX MATCH "^[^:]+" package "${owner}")
    add_licences("${package}")
  endforeach()
endfunction()

# Appends the packages that PROGRAM is linked with to the package's FIELD. CPack's own search would
# make libclang a must, which only audits and diagnoses use.
function(add_linked_packages field program)
  set(folder "${CPACK_TOPLEVEL_DIRECTORY}/shlibdeps")
  file(WRITE "${folder}/debian/control" "")
  output_of(packages dpkg-shlibdeps -O --ignore-missing-info "${program}" WORKING_DIRECTORY "${folder}")
  string(REPLACE "shlibs:Depends=" "" packages "${packages}")
  set(CPACK_DEBIAN_PACKAGE_${field} "${CPACK_DEBIAN_PACKAGE_${field}}, ${packages}" PARENT_SCOPE)
endfunction()

# These are compiled into the command.
add_licences(libcli11-dev libkainjow-mustache-dev nlohmann-json3-dev libfmt-dev)
if(CPACK_GENERATOR STREQUAL "DEB")
  add_linked_packages(DEPENDS "${prefix}bin/lanecheck")
  if(EXISTS "${prefix}libexec/lanecheck/find-sites")
    add_linked_packages(RECOMMENDS "${prefix}libexec/lanecheck/find-sites")
  endif()
  return()
endif()

file(COPY "${CMAKE_CURRENT_LIST_DIR}/runtime/" DESTINATION "${runtime}/bin")
file(COPY /usr/bin/expect DESTINATION "${runtime}/libexec")
add_libraries("${runtime}/lib" "${runtime}/libexec/expect" "${prefix}bin/lanecheck")
output_of(unused patchelf --set-rpath "$ORIGIN/../lib" "${runtime}/libexec/expect")
output_of(unused patchelf --set-rpath "$ORIGIN/../share/lanecheck/runtime/lib" "${prefix}bin/lanecheck")

# Tcllib's JSON reader is many times faster with its compiled part, which it uses if that is there.
file(GLOB json /usr/share/tcltk/tcllib*/json /usr/lib/tcltk/*/tcllibc)
file(COPY /usr/share/tcltk/tcl8.6 DESTINATION "${runtime}/share")
file(COPY ${json} DESTINATION "${runtime}/share/tcllib")
# Debian's site.exp and config.guess are links out of the folder. The driver needs neither.
file(COPY /usr/share/dejagnu DESTINATION "${runtime}/share" PATTERN site.exp EXCLUDE
     PATTERN libexec EXCLUDE)
add_licences(expect dejagnu tcllib)

# Bear watches a project's build for an audit.
file(GLOB bear_parts /usr/lib/*/bear/wrapper /usr/lib/*/bear/libexec.so)
if(EXISTS /usr/bin/bear AND bear_parts)
  file(COPY /usr/bin/bear ${bear_parts} DESTINATION "${runtime}/bear")
  add_libraries("${runtime}/bear/lib" "${runtime}/bear/bear" "${runtime}/bear/wrapper")
  output_of(unused patchelf --set-rpath "$ORIGIN/lib" "${runtime}/bear/bear" "${runtime}/bear/wrapper")
  add_licences(bear libear)
endif()

# libclang has a folder of its own, so that it can be copied apart from the rest.
set(finder "${prefix}libexec/lanecheck/find-sites")
if(EXISTS "${finder}")
  add_libraries("${runtime}/libclang/lib" "${finder}")
  output_of(unused patchelf --set-rpath "$ORIGIN/../../share/lanecheck/runtime/libclang/lib" "${finder}")
  file(GLOB headers "${CPACK_LIBCLANG_INCLUDE_DIR}/../lib/clang/[0-9][0-9]/include")
  string(REGEX MATCH "clang/[0-9]+" place "${headers}")
  file(REAL_PATH "${headers}" headers)
  file(COPY "${headers}" DESTINATION "${runtime}/libclang/lib/${place}")
endif()
