"""Which of Jupyter's messages may pass between a visitor and their kernel."""

# mypy: allow-untyped-calls

import json
from typing import Any, Literal

import msgspec
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1

LARGEST_MESSAGE = 5_000_000  # bytes, with its picture
LARGEST_JSON = 65_536
_MOST_PARTS = 16

# Left out are all that print: output, warnings and tracebacks.
TO_VISITOR = {
    "status",
    "kernel_info_reply",
    "comm_info_reply",
    "comm_open",
    "comm_msg",
    "comm_close",
}

Verdict = Literal["tap", "pass", "drop", "too large"]


class _MessageHeader(msgspec.Struct):
    msg_type: Literal[
        "kernel_info_request", "comm_info_request", "comm_open", "comm_msg", "comm_close"
    ]
    subshell_id: None = None


class _Message(msgspec.Struct):
    channel: Literal["shell"]
    header: _MessageHeader
    parent_header: dict[str, Any]
    metadata: dict[str, Any]
    content: dict[str, Any]


class _TooLargeError(Exception):
    pass


def judge(frame: str | bytes, *, binary_protocol: bool) -> Verdict:
    """What to do with a visitor's message. A tap passes too, and shows that somebody is there."""
    try:
        message = msgspec.convert(_read_v1(frame) if binary_protocol else _read(frame), _Message)
    except _TooLargeError:
        return "too large"
    except (ValueError, TypeError, RecursionError, msgspec.MsgspecError):
        return "drop"
    match message.header.msg_type, message.content:
        case "comm_open", {"target_name": "jupyter.widget.control", "comm_id": str()}:
            return "pass"
        case "comm_open", _:  # The other target would make any widget that the visitor describes.
            return "drop"
        case "comm_msg", {"comm_id": str(), "data": {"content": {"type": kind}}}:
            return "pass" if kind in ("ping", "hello") else "tap"
        case (("comm_msg" | "comm_close"), content) if not isinstance(content.get("comm_id"), str):
            return "drop"
    return "pass"


def _read_v1(frame: str | bytes) -> object:
    if isinstance(frame, str):
        raise TypeError("text in a binary protocol")
    _check_parts(int.from_bytes(frame[:8], "little"), fewest=6)
    channel, parts = deserialize_msg_from_ws_v1(frame)
    if sum(map(len, parts)) > len(frame):
        raise ValueError("parts that overlap")
    names = ("header", "parent_header", "metadata", "content")
    return {"channel": channel, **dict(zip(names, map(_json, parts[:4]), strict=True))}


def _read(frame: str | bytes) -> object:
    """Jupyter's older protocol: text, or a table of offsets, the text, and buffers."""
    if isinstance(frame, str):
        return _json(frame)
    count = int.from_bytes(frame[:4])
    _check_parts(count, fewest=1)
    offsets = [*(int.from_bytes(frame[4 * n : 4 * n + 4]) for n in range(1, count + 1)), len(frame)]
    if offsets != sorted(offsets) or offsets[0] != 4 * (count + 1):
        raise ValueError("parts that overlap")
    return _json(frame[offsets[0] : offsets[1]])


def _check_parts(count: int, fewest: int) -> None:
    """Jupyter would trust any count, and set about reading that many parts."""
    if not fewest <= count <= _MOST_PARTS:
        raise ValueError("no message has this many parts")


def _json(text: str | bytes) -> object:
    if len(text) > LARGEST_JSON:
        raise _TooLargeError
    return json.loads(text)
