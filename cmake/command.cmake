# The lanecheck command.

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_executable(lanecheck ${sources})
set_target_properties(lanecheck PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
target_include_directories(lanecheck PRIVATE src)
target_compile_options(lanecheck PRIVATE -Wall -Wextra $<$<BOOL:${LANECHECK_WERROR}>:-Werror>)
target_link_libraries(lanecheck PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
set_source_files_properties(src/main.cpp PROPERTIES COMPILE_DEFINITIONS
                            LANECHECK_VERSION="${PROJECT_VERSION}")

# The command finds its kit in ../share/lanecheck, so the build tree has the same shape.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/share/lanecheck" SYMBOLIC)
