"""JSON as a short string, for the parts of the log that only the site reads.

It is deflated with a dictionary of typical events and differences, and written in Base64 after
the digit that names the dictionary. Stored games need that dictionary byte for byte, so a better
one gets the next digit.
"""

import base64
import zlib
from pathlib import Path
from typing import Any

import orjson

VERSION = "1"
DICTIONARY = Path(__file__).with_name("packing_dictionary.txt").read_bytes()
RAW_DEFLATE = -14
_primed = zlib.compressobj(6, zlib.DEFLATED, RAW_DEFLATE, 4, zdict=DICTIONARY)


def pack(value: Any) -> str:
    packer = _primed.copy()
    deflated = packer.compress(orjson.dumps(value)) + packer.flush()
    return VERSION + base64.b64encode(deflated).decode().rstrip("=")


def stored(value: Any) -> Any:
    """What is empty is shorter as it is."""
    return pack(value) if value and isinstance(value, list | dict) else value


def unpack(text: str) -> Any:
    if text[:1] != VERSION:
        raise ValueError("This was packed by a later release of the site.")
    unpacker = zlib.decompressobj(RAW_DEFLATE, zdict=DICTIONARY)
    return orjson.loads(unpacker.decompress(base64.b64decode(text[1:] + "==")))
