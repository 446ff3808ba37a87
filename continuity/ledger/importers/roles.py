"""The names that files give to those who speak."""

_NAMES = {
    "user": "user human me you",
    "assistant": "assistant ai bot chatgpt claude gpt gemini copilot model agent",
    "system": "system developer",
}
# By name in lower case.
ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
