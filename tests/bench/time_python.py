"""A timing server for spaCy or Stanza, on the workloads of a JSON file.

It warms up on the first workload. It responds to `ready` with its version, and to a workload's
index with the seconds of one pass.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Parse = Callable[[list[Any]], Any]


def load_spacy() -> tuple[str, Parse]:
    import spacy
    from spacy.tokens import Doc

    nlp = spacy.load("en_core_web_sm", enable=["tok2vec", "tagger", "parser"])

    def parse(items: list[Any]) -> None:
        inputs = (item if isinstance(item, str) else Doc(nlp.vocab, words=item) for item in items)
        for _ in nlp.pipe(inputs):
            pass

    return spacy.about.__version__, parse


def load_stanza(options: list[str]) -> tuple[str, Parse]:
    import stanza
    from run_stanza import load_local_pipeline, load_published_pipeline

    local = dict(option.split("=", 1) for option in options if option != "published")
    nlp = load_local_pipeline(local) if local else load_published_pipeline()

    def parse(items: list[Any]) -> None:
        # The pipeline is pretokenized, so raw text is split at spaces.
        nlp([item.split() if isinstance(item, str) else item for item in items])

    return stanza.__version__, parse


def measure_seconds(parse: Parse, items: list[Any]) -> float:
    start_time = time.perf_counter()
    if items:
        parse(items)
    return time.perf_counter() - start_time


def main() -> None:
    job = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    models = job["stanzaModels"]
    version, parse = load_stanza(models) if models else load_spacy()
    inputs = [workload["items"] for workload in job["workloads"]]
    parse(inputs[0])
    for line in sys.stdin:
        if line.strip() == "ready":
            print(json.dumps(f"Python, {version}"), flush=True)
        else:
            print(measure_seconds(parse, inputs[int(line)]), flush=True)


if __name__ == "__main__":
    main()
