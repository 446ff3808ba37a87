"""The recorded exchanges of a real Jarvis server, replayed against ours."""

import json
import re

from tests.support import shared

# Their values are ours: the times, and the words of a hint.
_ANY_TEXT = ("created_at", "updated_at", "policy_hint")


def _comparable(value):
    if isinstance(value, dict):
        return {key: type(it) if key in _ANY_TEXT else _comparable(it) for key, it in value.items()}
    return [_comparable(item) for item in value] if isinstance(value, list) else value


def test_all_24_give_the_same_statuses_fields_and_values(server):
    exchanges = json.loads(shared("predecessors/jarvis/http-exchanges.json").read_bytes())
    assert len(exchanges) == 24
    ours = {}

    def with_our_ids(value):
        return json.loads(
            re.sub(r"mem-\w{12}", lambda it: ours.get(it[0], it[0]), json.dumps(value))
        )

    for exchange in exchanges:
        method, url = exchange["method"], with_our_ids(exchange["url"])
        answer = server.request(method, url, json=with_our_ids(exchange["body"]))
        assert answer.status_code == exchange["status"], (url, answer.text)
        if method == "POST" and answer.is_success:
            ours[exchange["response"]["memory"]["id"]] = answer.json()["memory"]["id"]
        expected = with_our_ids(exchange["response"])
        if "query=shipping" in url:  # a superseded claim is not live
            del expected["memories"][1], expected["selections"][1]
        for selection in expected.get("selections", [expected.get("selection")]):
            if selection and selection["subject"] == "orders-db":
                selection["why_selected"] += with_our_ids("; in conflict with mem-36fa006e2085")
        assert _comparable(answer.json()) == _comparable(expected), url
