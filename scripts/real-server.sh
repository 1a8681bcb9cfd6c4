# shellcheck shell=bash
# To be sourced. Starts a disposable kube-apiserver and its etcd from PATH, on loopback. Whatever is launched is stopped
# when the script exits, and the folder $work is removed.
work=$(mktemp -d)
started=()
trap 'stop; rm -rf "$work"' EXIT

openssl genrsa -out "$work/key" 2048 2>/dev/null
token=$(openssl rand -hex 16)
echo "$token,admin,admin,system:masters" >"$work/tokens"

launch() {
  "$@" >>"$work/log" 2>&1 </dev/null &
  started+=($!)
}

stop() {
  ((${#started[@]} == 0)) || kill -9 "${started[@]}" 2>/dev/null || true
  wait 2>/dev/null
  started=()
}

# start_real FOLDER PORT [FLAG...] listens on PORT to PORT+2, and writes FOLDER/kubeconfig.
start_real() {
  local folder=$1 port=$2
  local client=http://127.0.0.1:$((port + 1)) peer=http://127.0.0.1:$((port + 2))
  cat >"$folder/kubeconfig" <<CONFIG
apiVersion: v1
kind: Config
clusters: [{name: real, cluster: {server: "https://127.0.0.1:$port", certificate-authority: certs/apiserver.crt}}]
users:
  - name: admin
    user:
      token: "$token"
contexts: [{name: real, context: {cluster: real, user: admin}}]
current-context: real
CONFIG
  launch etcd --data-dir "$folder/etcd" --unsafe-no-fsync --listen-client-urls "$client" \
    --advertise-client-urls "$client" --listen-peer-urls "$peer" --initial-advertise-peer-urls "$peer" \
    --initial-cluster "default=$peer"
  launch kube-apiserver --etcd-servers "$client" --bind-address 127.0.0.1 --advertise-address 127.0.0.1 \
    --secure-port "$port" --endpoint-reconciler-type none --cert-dir "$folder/certs" --token-auth-file "$work/tokens" \
    --authorization-mode RBAC --service-account-key-file "$work/key" --service-account-signing-key-file "$work/key" \
    --service-account-issuer https://localhost --service-cluster-ip-range 10.96.0.0/16 "${@:3}"
}

# await_ready FOLDER PORT waits for the server whose token is in FOLDER/kubeconfig.
await_ready() {
  local deadline=$((SECONDS + 120))
  until [[ -f $1/kubeconfig ]] &&
    curl -ksf -H "Authorization: Bearer $(sed -n 's/.*token: *//p' "$1/kubeconfig" | tr -d '"')" \
      "https://127.0.0.1:$2/readyz" >/dev/null; do
    ((SECONDS < deadline)) || { tail "$work/log" >&2; echo "the server did not become ready" >&2; exit 1; }
    sleep 0.05
  done
}
