# The lanecheck command.

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

# The report's templates become part of the command.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/commands/report/report.html
             src/commands/report/check.html src/commands/report/scorecard.html)
file(READ src/commands/report/report.html page)
file(READ src/commands/report/check.html check)
file(READ src/commands/report/scorecard.html scorecard)
file(CONFIGURE OUTPUT generated/report_template.h @ONLY
     CONTENT "inline constexpr const char* kReportTemplate = R\"html(@page@)html\";
inline constexpr const char* kScorecardTemplate = R\"html(@scorecard@)html\";
inline constexpr const char* kCheckTemplate = R\"html(@check@)html\";\n")

add_compile_options(-Wall -Wextra $<$<BOOL:${LANECHECK_WERROR}>:-Werror>)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB finder_sources CONFIGURE_DEPENDS src/audit/finder/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/audit/(finder|recorder)/[^/]*$")
add_executable(lanecheck ${sources})
set_target_properties(lanecheck PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
target_include_directories(lanecheck PRIVATE src "${PROJECT_BINARY_DIR}/generated")
target_include_directories(lanecheck SYSTEM PRIVATE "${MUSTACHE_INCLUDE_DIR}")
target_link_libraries(lanecheck PRIVATE Threads::Threads)
target_link_libraries(lanecheck PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json
                                        pugixml::pugixml)
set_source_files_properties(src/cli/main.cpp PROPERTIES COMPILE_DEFINITIONS
                            LANECHECK_VERSION="${PROJECT_VERSION}")
install(TARGETS lanecheck DESTINATION bin)

# Users' programs load this, so that their files stay as they are.  Its dlopen relies on a tail call.
add_library(lanecheck-overlay MODULE include/lanecheck/overlay/calls.c include/lanecheck/overlay/tree.c)
set_target_properties(lanecheck-overlay PROPERTIES LIBRARY_OUTPUT_DIRECTORY libexec/lanecheck)
target_compile_options(lanecheck-overlay PRIVATE -O2 -g0 -fno-builtin)
target_link_libraries(lanecheck-overlay PRIVATE ${CMAKE_DL_LIBS})
install(TARGETS lanecheck-overlay DESTINATION libexec/lanecheck)

# Audits and diagnoses use libclang, 17 or later, and only through this program.
file(GLOB llvm_folders /usr/lib/llvm-1[7-9] /usr/lib/llvm-[2-9][0-9])
find_library(LIBCLANG_LIBRARY clang HINTS ${llvm_folders} PATH_SUFFIXES lib)
find_path(LIBCLANG_INCLUDE_DIR clang-c/CXFile.h HINTS ${llvm_folders} PATH_SUFFIXES include)
if(LIBCLANG_LIBRARY AND LIBCLANG_INCLUDE_DIR)
  add_executable(find-sites ${finder_sources})
  set_target_properties(find-sites PROPERTIES RUNTIME_OUTPUT_DIRECTORY libexec/lanecheck
                                              INSTALL_RPATH_USE_LINK_PATH ON)
  target_include_directories(find-sites PRIVATE src)
  # It walks every function of a program, and a reduction starts it hundreds of times.
  target_compile_options(find-sites PRIVATE -O1)
  target_include_directories(find-sites SYSTEM PRIVATE "${LIBCLANG_INCLUDE_DIR}")
  target_link_libraries(find-sites PRIVATE "${LIBCLANG_LIBRARY}" nlohmann_json::nlohmann_json)
  # Users' programs load this, so it must not bring a C++ library of its own into them.
  add_library(lanecheck-recorder MODULE src/audit/recorder/recorder.cpp src/audit/recorder/answers.cpp
                                        src/audit/recorder/limits.cpp src/audit/recorder/probes.cpp)
  set_target_properties(lanecheck-recorder PROPERTIES LIBRARY_OUTPUT_DIRECTORY libexec/lanecheck)
  target_include_directories(lanecheck-recorder PRIVATE include src)
  target_compile_options(lanecheck-recorder PRIVATE -O2 -fno-exceptions -fno-threadsafe-statics)
  target_link_options(lanecheck-recorder PRIVATE LINKER:--as-needed)
  target_link_libraries(lanecheck-recorder PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
  # The copy of a GPU program is linked with this.
  add_library(lanecheck-queries STATIC src/audit/recorder/queries.cpp)
  set_target_properties(lanecheck-queries PROPERTIES ARCHIVE_OUTPUT_DIRECTORY libexec/lanecheck
                                                     POSITION_INDEPENDENT_CODE ON)
  target_include_directories(lanecheck-queries PRIVATE include)
  target_compile_options(lanecheck-queries PRIVATE -O2 -g0 -fno-exceptions)
  install(TARGETS find-sites lanecheck-recorder lanecheck-queries DESTINATION libexec/lanecheck)
else()
  message(STATUS "No libclang 17 or later was found, so `lanecheck audit` will not work")
endif()

# The command finds its kit in ../share/lanecheck, so the build tree has the same shape.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/share/lanecheck" SYMBOLIC)
