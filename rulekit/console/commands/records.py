"""`rulekit records`."""

import json

from rulekit.console.options import Json


def command(as_json: Json = False) -> None:
    """List the saved scores, the highest first."""
    from rulekit.storage.records import list_records

    records = list_records()
    if as_json:
        print(json.dumps([record.to_json() for record in records]))
    else:
        from rulekit.console.saved import print_records

        print_records(records)
