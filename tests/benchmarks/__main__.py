"""Benchmarks: python -m tests.benchmarks [PART ...] [--corpus FILE] [--unspaced FILE]"""

import argparse
import platform
from pathlib import Path

import bpe
from bpe_explorer.corpus.examples import python_manual
from tests.benchmarks import (
    algorithms,
    browser,
    lecture_hall,
    library,
    load,
    school_day,
    typists,
    waits,
)

PARTS = {
    "peers": library.against_peers,
    "scaling": library.scaling,
    "opening": library.opening,
    "published": library.published,
    "extending": library.extending,
    "algorithms": algorithms.against_peers,
    "long-words": algorithms.long_words,
    "step": browser.click_to_paint,
    "block": browser.block_cost,
    "paste": browser.paste_to_first_step,
    "pages": waits.page_changes,
    "charts": waits.charts,
    "refusals": waits.refusals,
    "share": waits.share,
    "saving": waits.saving,
    "class": load.whole_class,
    "replicas": load.replicas,
    "typing": typists.live_typing,
    "models": typists.mixed_models,
    "patterns": typists.own_patterns,
    "link": load.one_link,
    "lesson": school_day.lesson_links,
    "hall": lecture_hall.compare_link,
    "play": lecture_hall.fast_play,
    "json": lecture_hall.json_lines,
    "day": school_day.ordinary_use,
    "tabs": school_day.every_tab,
    "in-view": school_day.models_in_view,
    "crowd": load.large_pastes,
    "largest": load.largest_inputs,
    "downloads": load.largest_downloads,
}


def text_of(path):
    return bpe.read_text(Path(path).read_bytes())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--corpus", type=text_of, help="a text file; Python's manual by default")
    parser.add_argument("--unspaced", type=text_of, help="a second text for scaling, say Japanese")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    corpus = options.corpus or python_manual()
    print(f"Python {platform.python_version()}, corpus of {len(corpus.encode()):,} bytes")
    for name in options.parts or PARTS:
        print(f"\n{name}: {PARTS[name].__doc__}", flush=True)
        PARTS[name](corpus)
        if name == "scaling" and options.unspaced:
            print("  The unspaced text:")
            library.scaling(options.unspaced)


if __name__ == "__main__":
    main()
