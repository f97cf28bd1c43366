#!/bin/sh
# take-lock.sh FILE SECONDS [TICKET]: locks FILE, prints "locked", and keeps it until the input ends.  It prints nothing
# if the lock is still taken after SECONDS.
#
# A waiter with a TICKET holds a lock on FILE.TICKET meanwhile, and gives way to those whose tickets sort earlier.
lock=$1 seconds=$2 own=${3:+$1.$3}

# Files are opened for reading, so that users can share one that any of them made.
umask 022
[ -e "$lock" ] || : >>"$lock"
exec 9<"$lock"
# A waiter goes on without a ticket if it cannot write to the folder, or if another one has removed the new ticket.
if [ -n "$own" ] && { touch "$own" && command exec 8<"$own"; } 2>/dev/null; then
  flock 8
else
  own=''
fi

# Prints the ticket of the nearest waiter ahead, if there is one.  A ticket that nobody holds is a killed waiter's.
ahead() {
  found=''
  for ticket in ${own:+"$lock".*}; do
    [ "$ticket" != "$own" ] || break
    if { flock -n -s 7; } 7<"$ticket"; then
      rm -f "$ticket"
    elif [ -r "$ticket" ]; then
      found=$ticket
    fi
  done 2>/dev/null
  printf %s "$found"
}

while flock -w "$seconds" 9; do
  first=$(ahead)
  if [ -z "$first" ]; then
    [ -z "$own" ] || rm -f "$own"
    exec 8<&-
    echo locked
    read -r _
    exit
  fi
  flock -u 9
  { { flock -s -w "$seconds" 7; } 7<"$first" || [ ! -e "$first" ]; } 2>/dev/null || break
done
[ -z "$own" ] || rm -f "$own"
