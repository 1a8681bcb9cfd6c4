#!/usr/bin/env python3
"""Record again the answers in refusals.txt, which RecordedValidationTest holds kubesim to.

    record_refusals.py KUBECONFIG

To add a case, add a line with its first four columns. The change is a value, or "add VALUE", "remove" or "repeat".
The server must be a disposable kube-apiserver on loopback, with no
controllers, a token in the kubeconfig, and --disable-admission-plugins ServiceAccount. Needs PyYAML and jsonpatch.
"""
import http.client
import json
import re
import ssl
import sys
from pathlib import Path
from urllib.parse import urlsplit

import jsonpatch
import yaml

FOLDER = Path(__file__).resolve().parents[1] / "src/test/resources/dev/kubesim/apiserver"


class Loader(yaml.SafeLoader):
    """Leaves times as the texts that they are in JSON."""


Loader.add_constructor("tag:yaml.org,2002:timestamp", Loader.construct_scalar)


class Server:
    def __init__(self, kubeconfig):
        config = yaml.safe_load(Path(kubeconfig).read_text())
        address = urlsplit(config["clusters"][0]["cluster"]["server"])
        if address.hostname not in ("127.0.0.1", "localhost", "::1"):
            sys.exit(f"{address.hostname} is not on loopback, and this writes and deletes objects")
        trusting = ssl.create_default_context()
        trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
        self.connection = http.client.HTTPSConnection(address.hostname, address.port, context=trusting)
        self.token = config["users"][0]["user"]["token"]

    def send(self, method, path, body=None, content_type="application/json"):
        self.connection.request(method, path, None if body is None else json.dumps(body),
                                {"Authorization": "Bearer " + self.token, "Content-Type": content_type})
        response = self.connection.getresponse()
        return response.status, json.load(response)

    def accepted(self, method, path, body=None):
        code, answer = self.send(method, path, body)
        if code >= 300:
            sys.exit(f"{method} {path}: {answer['message']}")
        return answer

    def collection(self, sample):
        root = ("/api/" if sample["apiVersion"] == "v1" else "/apis/") + sample["apiVersion"]
        resource = next(entry for entry in self.accepted("GET", root)["resources"]
                        if entry["kind"] == sample["kind"] and "/" not in entry["name"])
        return root + ("/namespaces/default/" if resource["namespaced"] else "/") + resource["name"]

    def remove(self, path):
        """No controller is there to take the finalizers off."""
        self.send("DELETE", path + "?gracePeriodSeconds=0&propagationPolicy=Background")
        code, left = self.send("PATCH", path, {"metadata": {"finalizers": None}}, "application/merge-patch+json")
        if code == 200 and left["kind"] == "Namespace":
            self.send("PUT", path + "/finalize", left | {"spec": {}})


def spoilt(valid, pointer, change):
    if change == "remove":
        operation = {"op": "remove", "path": pointer}
    elif change == "repeat":
        operation = {"op": "copy", "from": pointer, "path": re.sub(r"[0-9]+$", "-", pointer)}
    elif change.startswith("add "):
        operation = {"op": "add", "path": pointer, "value": yaml.load(change.removeprefix("add "), Loader)}
    else:
        operation = {"op": "replace", "path": pointer, "value": yaml.load(change, Loader)}
    # Through JSON, so that the parts which YAML's aliases share are not all spoilt at once.
    return jsonpatch.apply_patch(json.loads(json.dumps(valid)), [operation])


def answer(server, sample, write, pointer, change):
    valid = sample["object"] | {"metadata": {"name": "a"} | sample["object"].get("metadata", {})}
    collection = server.collection(valid)
    if write == "create":
        code, stored = result = server.send("POST", collection, spoilt(valid, pointer, change))
        if code != 201:
            return result
    else:
        stored = server.accepted("POST", collection, valid)
    path = collection + "/" + stored["metadata"]["name"]
    if write == "update":
        changed = spoilt(valid, pointer, change)
        changed["metadata"]["resourceVersion"] = stored["metadata"]["resourceVersion"]
        result = server.send("PUT", path, changed)
    elif write != "create":
        reported = stored | {"status": sample["status"]}
        if write == "second status":
            reported = server.accepted("PUT", path + "/status", reported)
        result = server.send("PUT", path + "/status", spoilt(reported, pointer, change))
    server.remove(path)
    return result


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    server = Server(sys.argv[1])
    samples = yaml.load((FOLDER / "samples.yaml").read_text(), Loader)
    version = server.accepted("GET", "/version")["gitVersion"].removeprefix("v")
    lines = [f"# Recorded from kube-apiserver {version}: sample | write | field | change | code | causes"]
    for line in (FOLDER / "refusals.txt").read_text().splitlines()[1:]:
        name, write, pointer, change = (column.strip() for column in line.split("|")[:4])
        code, body = answer(server, samples[name], write, pointer, change)
        causes = {cause.get("field", "") + " " + cause.get("reason", "").replace("FieldValue", "")
                  for cause in body.get("details", {}).get("causes", [])}
        lines.append(" | ".join((name, write, pointer, change, str(code), "; ".join(sorted(causes)))).rstrip())
    (FOLDER / "refusals.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
