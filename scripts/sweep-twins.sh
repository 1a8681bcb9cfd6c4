#!/bin/sh
# Runs every fixed twin in scenarios 1,000 times as written, and 1,000 times under the standard faults.
# Options go to Maven: -Dkubesim.sweep.runs=N, and -Dkubesim.sweep.only=REGEX for twins with a match in their path.
set -eu
cd "$(dirname -- "$0")/.."
exec mvn -B verify -Dquick -Psweep -pl scenarios -am -Dtest=TwinSweepTest -Dsurefire.failIfNoSpecifiedTests=false "$@"
