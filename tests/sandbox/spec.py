"""Holds requests, replies and updates against the Bot API's published specification."""

import functools
import json
import re

from durak_bot.sandbox.files import Upload
from tests.shared_data import shared_file

SCALARS = {
    "Integer": (int,),
    "Float": (int, float),
    "String": (str,),
    "Boolean": (bool,),
    "InputFile": (Upload,),
}
# The specification names the value of a variant's tag only in prose.
TAG = re.compile(r'always "(\w+)"|must be (\w+)$')


class Spec:
    """Each check returns a list of problems, empty if all is well."""

    def __init__(self, document):
        self.methods = document["methods"]
        self.types = document["types"]

    @classmethod
    @functools.cache
    def load(cls):
        return cls(json.loads(shared_file("bot-api.json").read_text(encoding="utf-8")))

    def problems(self, sandbox):
        """Everything wrong with a sandbox's logged calls and updates."""
        found = [problem for call in sandbox.calls for problem in self.check_call(call)]
        for update in sandbox.updates:
            found += self.check(update, ["Update"], "update")
        return sorted(set(found))

    def check_call(self, call):
        if call.method not in self.methods:
            return [f"{call.method}: no such method"]
        found = self.check_request(call.method, call.params)
        if call.reply is not None:
            found += self.check_reply(call.method, call.reply)
        return found

    def check_request(self, method, params):
        attached = re.findall(r"attach://([\w-]+)", str(params.get("media")))
        named = {name: value for name, value in params.items() if name not in attached}
        return self._check_fields(named, self.methods[method], method)

    def check_reply(self, method, reply):
        if reply["ok"]:
            return self.check(reply["result"], self.methods[method]["returns"], f"{method} result")
        where = f"{method} error"
        return [
            *self.check(reply.get("error_code"), ["Integer"], where),
            *self.check(reply.get("description"), ["String"], where),
            *self.check(reply.get("parameters", {}), ["ResponseParameters"], where),
        ]

    def check(self, value, kinds, where):
        """No problems if the value is one of `kinds`, else those of the nearest kind."""
        return min((self._check_one(value, kind, where) for kind in kinds), key=len)

    def _check_one(self, value, kind, where):
        mismatch = [f"{where}: expected {kind}, got {type(value).__name__}"]
        if kind in SCALARS:
            return [] if type(value) in SCALARS[kind] else mismatch
        if kind.startswith("Array of "):
            if not isinstance(value, list):
                return mismatch
            inner = [kind.removeprefix("Array of ")]
            return [problem for item in value for problem in self.check(item, inner, f"{where}[]")]
        if not isinstance(value, dict):
            return mismatch
        if subtypes := self.types[kind].get("subtypes"):
            return self.check(value, subtypes, where)
        return self._check_fields(value, self.types[kind], where)

    def _check_fields(self, given, definition, where):
        fields = {field["name"]: field for field in definition.get("fields", [])}
        found = [f"{where}.{name}: unknown field" for name in given if name not in fields]
        for name, field in fields.items():
            if name in given:
                found += self.check(given[name], field["types"], f"{where}.{name}")
                tag = name in ("type", "status") and TAG.search(field["description"])
                if tag and given[name] != (tag[1] or tag[2]):
                    found.append(f"{where}.{name}: expected {tag[1] or tag[2]}")
            elif field["required"]:
                found.append(f"{where}.{name}: missing")
        return found
