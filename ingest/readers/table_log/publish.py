"""The table log's schema as JSON Schema."""

import json
from typing import Any

import msgspec

from ingest.readers.table_log.schema import EVENTS, SHAPES, TableLogHand


def json_schema() -> dict[str, Any]:
    """Events are published by their sets of keys, which is shorter than one by one."""
    _, parts = msgspec.json.schema_components(
        [TableLogHand, *SHAPES], schema_hook=lambda field: dict(vars(field)["published"])
    )
    named: dict[str, str] = {}
    for shape, words in SHAPES.items():
        named |= dict.fromkeys(words.split(), f"#/$defs/{shape.__name__}")
        part = parts[shape.__name__]
        part["properties"]["type"] = {"type": "string", "enum": words.split()}
        part["required"].insert(0, "type")
    hand = parts.pop(TableLogHand.__name__)
    hand["properties"]["events"]["items"] = {
        "discriminator": {"mapping": dict(sorted(named.items())), "propertyName": "type"},
        "oneOf": [{"$ref": name} for name in dict.fromkeys(named.values())],
    }
    defined = {name: parts[name] for name in sorted(parts.keys() - EVENTS.keys())}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **hand, "$defs": defined}


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=2))
