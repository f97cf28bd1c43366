# CTest over the suite's scripts (label "suite") and the kit's own tests (label "kit").

enable_testing()
set(LANECHECK_SUITE_ARGS "" CACHE STRING "Boards and settings, as in RUNTESTFLAGS")
separate_arguments(suite_arguments UNIX_COMMAND "${LANECHECK_SUITE_ARGS}")
set(driver "${PROJECT_SOURCE_DIR}/lib/suite")
set(out "OUT=${PROJECT_BINARY_DIR}/results")

# The boards are probed once before the scripts, and one verdict is drawn after them.
add_test(NAME suite-plan COMMAND "${driver}" plan "${out}" ${suite_arguments})
add_test(NAME suite-merge COMMAND "${driver}" merge "${out}")
set_tests_properties(suite-plan PROPERTIES LABELS suite FIXTURES_SETUP suite)
set_tests_properties(suite-merge PROPERTIES LABELS suite FIXTURES_CLEANUP suite)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/testsuite" testsuite/gdb.*/*.exp)
foreach(script IN LISTS scripts)
  add_test(NAME "${script}" COMMAND "${driver}" job "${script}" "${out}")
  set_tests_properties("${script}" PROPERTIES LABELS suite FIXTURES_REQUIRED suite
                                              SKIP_RETURN_CODE 77)
endforeach()

if(LANECHECK_COMMAND)
  file(GLOB tests CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" tests/*/*.test)
  foreach(test IN LISTS tests)
    add_test(NAME "${test}" COMMAND tclsh "${PROJECT_SOURCE_DIR}/${test}")
    set_tests_properties(
      "${test}" PROPERTIES LABELS kit FAIL_REGULAR_EXPRESSION "\tFailed\t[1-9]"
                           ENVIRONMENT "LANECHECK=${PROJECT_BINARY_DIR}/bin/lanecheck")
  endforeach()
endif()
