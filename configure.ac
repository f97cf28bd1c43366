AC_INIT([lanecheck], [0.1.0])
AC_CONFIG_SRCDIR([lib/suite])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign no-dist -Wall -Werror])

m4_foreach_w([program], [runtest expect flock setsid], [
  AC_CHECK_PROG([have_]program, program, [yes], [no])
  AS_IF([test "$have_]program[" = no],
    [AC_MSG_ERROR([no ]program[: install DejaGnu and util-linux, or run scripts/set-up])])
])

# Only results.json needs Tcllib.
AC_MSG_CHECKING([for Tcllib, to write results.json])
AS_IF([expect -c 'exit @<:@catch {package require json::write}@:>@'],
  [JSON=1; AC_MSG_RESULT([yes])], [JSON=0; AC_MSG_RESULT([no])])
AC_SUBST([JSON])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
