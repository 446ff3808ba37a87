"""One step as the events of each vendor's streaming API."""

import json
from uuid import uuid4


def events(path, step):
    """None for a path that is no model's endpoint."""
    endpoints = {
        "/messages": _anthropic,
        "/responses": _responses,
        "/chat/completions": _chat,
        "GenerateContent": _gemini,
        ":generateContent": _gemini,
    }
    return next((write(step) for end, write in endpoints.items() if path.endswith(end)), None)


def _id(prefix):
    return f"{prefix}_{uuid4().hex}"


def _anthropic(step):
    usage = {"input_tokens": step.tokens, "output_tokens": 5}
    message = {"id": _id("msg"), "type": "message", "role": "assistant", "model": "mock"}
    if step.tool:
        block = {"type": "tool_use", "id": _id("toolu"), "name": step.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step.arguments)}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": step.text}
    ending = {"stop_reason": "tool_use" if step.tool else "end_turn"}
    return [
        {"type": "message_start", "message": message | {"content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": ending, "usage": usage},
        {"type": "message_stop"},
    ]


def _responses(step):
    call = {"call_id": _id("call"), "name": step.tool, "namespace": step.namespace}
    if not step.tool:
        content = [{"type": "output_text", "text": step.text}]
        item = {"type": "message", "role": "assistant", "id": _id("msg"), "content": content}
    elif isinstance(step.arguments, str):
        item = call | {"type": "custom_tool_call", "input": step.arguments}
    else:
        item = call | {"type": "function_call", "arguments": json.dumps(step.arguments)}
    response = {"id": _id("resp")}
    usage = {"input_tokens": step.tokens, "output_tokens": 5, "total_tokens": step.tokens + 5}
    return [
        {"type": "response.created", "response": response},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": response | {"usage": usage}},
    ]


def _chat(step):
    function = {"name": step.tool, "arguments": json.dumps(step.arguments)}
    call = {"index": 0, "id": _id("call"), "type": "function", "function": function}
    delta = {"role": "assistant"} | (
        {"tool_calls": [call]} if step.tool else {"content": step.text}
    )
    chunk = {"id": _id("chat"), "object": "chat.completion.chunk", "created": 1, "model": "mock"}
    ending = {"index": 0, "delta": {}, "finish_reason": "tool_calls" if step.tool else "stop"}
    usage = {"prompt_tokens": step.tokens, "completion_tokens": 5, "total_tokens": step.tokens + 5}
    return [
        chunk | {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]},
        chunk | {"choices": [ending], "usage": usage},
        "[DONE]",
    ]


def _gemini(step):
    call = {"functionCall": {"name": step.tool, "args": step.arguments}}
    content = {"role": "model", "parts": [call if step.tool else {"text": step.text}]}
    usage = {
        "promptTokenCount": step.tokens,
        "candidatesTokenCount": 5,
        "totalTokenCount": step.tokens + 5,
    }
    candidate = {"content": content, "finishReason": "STOP", "index": 0}
    return [{"candidates": [candidate], "usageMetadata": usage}]
