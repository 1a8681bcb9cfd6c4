#!/usr/bin/env python3
"""Regenerate the API server's facts about built-in kinds from a real kube-apiserver.

    generate_facts.py KUBECONFIG PATH/TO/kube-apiserver

Discovery and OpenAPI give names, types, list types and merge keys. They do not say which fields are pointers or are
left out when empty, nor their protobuf numbers; those come from the Go type data in the program (64-bit Linux).
No prose is kept. Needs kubectl on the PATH.
"""
import json
import re
import struct
import subprocess
import sys
from pathlib import Path

OUT = Path(__file__).resolve().parents[1] / "src/main/resources/dev/kubesim/apiserver/internal/facts"
POINTER, STRUCT, RELA, RELATIVE = 22, 25, 4, (8, 1027)
SPECIAL = {"Quantity": "quantity", "Time": "time", "MicroTime": "microTime", "IntOrString": "intOrString",
           "RawExtension": "raw", "FieldsV1": "raw", "JSON": "any", "JSONSchemaPropsOrStringArray": "any",
           "JSONSchemaPropsOrArray": "schemaOrOther", "JSONSchemaPropsOrBool": "schemaOrOther"}
EXTENSIONS = {"list-type": "listType", "list-map-keys": "listKeys", "map-type": "mapType",
              "patch-strategy": "patchStrategy", "patch-merge-key": "mergeKey"}
ROLES = ("cluster-admin", "admin", "edit", "view", "system:auth-delegator", "system:basic-user", "system:discovery",
         "system:public-info-viewer", "system:aggregate-to-admin", "system:aggregate-to-edit", "system:aggregate-to-view")


class GoTypes:
    """The named structs of a Go program, by their OpenAPI names."""

    def __init__(self, program):
        data = Path(program).read_bytes()
        (start,), (size, count) = struct.unpack_from("<Q", data, 40), struct.unpack_from("<HH", data, 58)
        sections = [struct.unpack_from("<IIQQQQ", data, start + i * size)[1:] for i in range(count)]
        self.memory = bytearray(max(address + length for _, _, address, _, length in sections))
        for kind, _, address, offset, length in sections:
            if address and kind != 8:
                self.memory[address:address + length] = data[offset:offset + length]
        for _, _, _, offset, length in (s for s in sections if s[0] == RELA):
            for where, info, value in struct.iter_unpack("<QQq", data[offset:offset + length]):
                if info in RELATIVE:
                    struct.pack_into("<q", self.memory, where, value)
        # Type names are offsets from the start of one section: the one under which most of them make sense.
        self.structs = max((self.scan(s[2], s[4]) for s in sections if s[0] == 1 and s[1] in (2, 3)), key=len)

    def scan(self, base, length):
        found = {}
        for match in re.finditer(rb"[\x07\x0f\x17\x1f][\x01\x04\x08]{2}[\x19\x39]", self.memory[base:base + length]):
            at = base + match.start() - 20
            name, package = (base + self.number("<i", at + offset) for offset in (40, 80))
            if at % 8 == 0 and base < name < base + length and base < package < base + length:
                path = self.text(package + 1)[0]
                if path.startswith("k8s.io/"):
                    found["io.k8s." + path[7:].replace("/", ".") + "." + self.text(name + 1)[0].split(".")[-1]] = at
        return found

    def number(self, form, at):
        return struct.unpack_from(form, self.memory, at)[0]

    def text(self, at):
        length, at = (self.memory[at], at + 1) if self.memory[at] < 128 else (
            self.memory[at] - 128 + (self.memory[at + 1] << 7), at + 2)
        return self.memory[at:at + length].decode(errors="replace"), at + length

    def fields(self, at, within=()):
        for i in range(self.number("<Q", at + 64)):
            name, field_type = struct.unpack_from("<QQ", self.memory, self.number("<Q", at + 56) + 24 * i)
            tag = self.text(self.text(name + 1)[1])[0] if self.memory[name] & 2 else ""
            tags = dict(re.findall(r'(\w+):"([^"]*)"', tag))
            json_name, *options = tags.get("json", "-").split(",")
            number = (*within, int(tags["protobuf"].split(",")[1])) if "protobuf" in tags else ()
            if not json_name and self.memory[name] & 8:
                yield from self.fields(field_type, number)
            elif json_name != "-":
                yield json_name, {"pointer": self.memory[field_type + 23] & 31 == POINTER, "protobuf": list(number),
                                  "omitEmpty": "omitempty" in options, "omitZero": "omitzero" in options}


def fetch(path, *options):
    return json.loads(subprocess.check_output(["kubectl", "--kubeconfig", sys.argv[1], "get", "--raw", path, *options]))


def shape(schema):
    reference = schema.get("allOf", [schema])[0].get("$ref", "").split("/")[-1]
    if reference:
        special = SPECIAL.get(reference.split(".")[-1])
        facts = {"type": special} if special else {"ref": reference}
    elif schema["type"] == "array":
        facts = {"type": "list", "of": shape(schema["items"])}
    elif schema["type"] == "object":
        facts = {"type": "map", "of": shape(schema["additionalProperties"])}
    else:
        facts = {"type": schema.get("format", schema["type"])}
    return facts | {short: schema["x-kubernetes-" + long] for long, short in EXTENSIONS.items()
                    if "x-kubernetes-" + long in schema}


def describe(name, schema, go):
    fields = {}
    for field, facts in go.fields(go.structs[name]):
        if declared := schema.get("properties", {}).get(field):
            facts |= {"required": field in schema.get("required", []), "enum": declared.get("enum")}
            fields[field] = shape(declared) | {key: value for key, value in facts.items() if value}
            if declared.get("default", {}) != {}:
                fields[field]["default"] = declared["default"]
    assert fields.keys() == schema.get("properties", {}).keys(), name
    return {"fields": fields} | ({"mapType": "atomic"} if schema.get("x-kubernetes-map-type") == "atomic" else {})


def write(name, entries):
    lines = (f"{key} {json.dumps(value, separators=(',', ':'))}\n" for key, value in entries.items())
    (OUT / name).write_text("".join(lines))


def main():
    versions = ["v1"] + [v["groupVersion"] for group in fetch("/apis")["groups"] for v in group["versions"]]
    schemas, resources = {}, {}
    for version in versions:
        path = "/api/v1" if version == "v1" else "/apis/" + version
        found = fetch("/openapi/v3" + path)["components"]["schemas"]
        schemas |= found
        kinds = {(f"{k['group']}/{k['version']}".lstrip("/"), k["kind"]): name
                 for name, schema in found.items() for k in schema.get("x-kubernetes-group-version-kind", [])}
        for entry in fetch(path)["resources"]:
            owner = f"{entry['group']}/{entry['version']}" if "version" in entry else version
            resources[f"{version}/{entry['name']}"] = entry | {"schema": kinds.get((owner, entry["kind"]), "")}
    go = GoTypes(sys.argv[2])
    write("resources.txt", resources)
    write("types.txt", {name: describe(name, schema, go) for name, schema in sorted(schemas.items())
                        if name.split(".")[-1] not in SPECIAL})
    roles = {name: fetch("/apis/rbac.authorization.k8s.io/v1/clusterroles/" + name) for name in ROLES}
    write("roles.txt", {name: {"labels": role["metadata"]["labels"]} | {
        key: role[key] for key in ("rules", "aggregationRule") if role.get(key)} for name, role in roles.items()})


if __name__ == "__main__":
    main()
