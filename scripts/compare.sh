#!/usr/bin/env bash
# Compares kubesim with a real Kubernetes control plane, which it starts on loopback: see docs/fidelity.md.
# Usage: scripts/compare.sh api|controllers [SEQUENCES [PORT]]. It listens on PORT to PORT+2.
set -euo pipefail
cd "$(dirname "$0")/.."
port=${3:-26443}

case ${1:-} in
  api) test=DifferentialProperties sequences=${2:-2000} ;;
  controllers) test=ControllersDifferentialTest sequences=${2:-200} ;;
  *) echo "usage: scripts/compare.sh api|controllers [SEQUENCES [PORT]]" >&2; exit 2 ;;
esac
for program in etcd kube-apiserver kube-controller-manager kube-scheduler openssl curl; do
  command -v "$program" >/dev/null || { echo "$program is not on PATH" >&2; exit 2; }
done

# shellcheck source=scripts/real-server.sh
. scripts/real-server.sh
if [[ $1 == api ]]; then
  # No controller is there to make the default account.
  start_real "$work" "$port" --disable-admission-plugins ServiceAccount
  await_ready "$work" "$port"
else
  start_real "$work" "$port"
  await_ready "$work" "$port"
  common=(--kubeconfig "$work/kubeconfig" --secure-port 0 --leader-elect=false --kube-api-qps 1000 --kube-api-burst 2000)
  # The test plays the kubelets, and sends no heartbeats.
  launch kube-controller-manager "${common[@]}" --controllers '*,-nodelifecycle' \
    --service-account-private-key-file "$work/key" --root-ca-file "$work/certs/apiserver.crt"
  launch kube-scheduler "${common[@]}"
fi

# The modules that come before have no such test, so Maven cannot be told to insist on one. Its report must show it.
rm -f sim-http/target/surefire-reports/TEST-*."$test".xml
mvn -B test -Dquick -Pdifferential -pl sim-http -am -Dtest="$test" -Dsurefire.failIfNoSpecifiedTests=false \
  -Dsequences="$sequences" -Dreal.kubeconfig="$work/kubeconfig" -Dreal.certificate="$work/certs/apiserver.crt"
grep -qs '<testcase ' sim-http/target/surefire-reports/TEST-*."$test".xml || { echo "$test did not run" >&2; exit 1; }
