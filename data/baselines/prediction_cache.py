"""Caches a parser's raw output as JSON lines, so that an interrupted run resumes."""

import json
import sys
from collections.abc import Callable, Mapping
from itertools import batched
from pathlib import Path
from typing import Any

# Progress is printed about once in this many sentences.
PROGRESS_INTERVAL = 1000


def parse_with_cache(
    sentences: Mapping[str, list[str]],
    cache_path: Path,
    batch_size: int,
    parse_batch: Callable[[list[list[str]]], list[Any]],
) -> dict[str, Any]:
    """Returns the result for each key of `sentences`, and parses only those that are not cached."""
    # Lengths are counted in bytes, so that they hold for any line ending.
    content = cache_path.read_bytes() if cache_path.exists() else b""
    # Bytes after the last line feed are a line that an interrupted run left incomplete.
    complete = content[: content.rfind(b"\n") + 1]
    results = dict(json.loads(line) for line in complete.splitlines())
    missing_keys = [key for key in sentences if key not in results]
    cache_path.parent.mkdir(parents=True, exist_ok=True)
    with cache_path.open("ab") as file:
        file.truncate(len(complete))
        for index, keys in enumerate(batched(missing_keys, batch_size)):
            if index * batch_size % PROGRESS_INTERVAL < batch_size:
                print(f"Parsed {index * batch_size} of {len(missing_keys)}", file=sys.stderr)
            for key, result in zip(keys, parse_batch([sentences[k] for k in keys]), strict=True):
                results[key] = result
                file.write(json.dumps([key, result]).encode() + b"\n")
            file.flush()
    return results
