"""Makes the benchmark's inputs from the public corpora. Each is made once, with a fixed seed."""

import csv
import gzip
import itertools
import json
import random
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path


def write_lines(path: Path, rows: Iterable[dict[str, object]]) -> None:
    """A file that was cut off is not taken for a whole one by the next run."""
    with path.with_suffix(".part").open("w", encoding="utf-8") as out:
        out.writelines(json.dumps(row) + "\n" for row in rows)
    path.with_suffix(".part").rename(path)


class Inputs:
    def __init__(self, data: Path, scratch: Path) -> None:
        self.data, self.scratch = data, scratch

    def corpus(self, name: str) -> Path:
        return self.data / f"{name}.jsonl.gz"

    def column(self, name: str, column: str) -> list[str]:
        with gzip.open(self.corpus(name), "rt", encoding="utf-8") as lines:
            return [json.loads(line)[column] for line in lines]

    @cached_property
    def reviews(self) -> list[str]:
        return self.column("imdb", "text")

    @cached_property
    def sentences(self) -> list[str]:
        return [sentence for review in self.reviews for sentence in re.split(r"(?<=[.!?]) ", review)]

    def table(self, name: str, texts) -> Path:
        """A JSON Lines file; `texts` is called only if the file is missing."""
        path = self.scratch / f"{name}.jsonl"
        if not path.exists():
            write_lines(path, ({"id": f"d{i}", "text": text} for i, text in enumerate(texts())))
        return path

    def posts(self, count: int) -> Path:
        return self.table(f"posts-{count}", lambda: self.column("20news", "text")[:count])

    def labelled(self, name: str, count: int, seed: int = 0) -> Path:
        """A random sample of a corpus, with its labels."""
        path = self.scratch / f"{name}-{count}-{seed}.jsonl"
        if not path.exists():
            rows = list(zip(self.column(name, "label"), self.column(name, "text"), strict=True))
            drawn = enumerate(random.Random(seed).sample(rows, count))
            write_lines(path, ({"id": f"d{i}", "label": label, "text": text} for i, (label, text) in drawn))
        return path

    def first(self, count: int) -> Path:
        return self.table(f"reviews-{count}", lambda: self.reviews[:count])

    def copies(self, count: int) -> Path:
        return self.table(f"copies-{count}", lambda: self.reviews[:1] * count)

    def nights(self, first: Path) -> Iterator[Path]:
        """One file that changes from night to night: a third of a percent each is added, edited and removed."""
        path, draw = self.scratch / "tonight.jsonl", random.Random(3)
        lines = first.read_text(encoding="utf-8").rstrip("\n").split("\n")
        for night in itertools.count():
            path.write_text("\n".join(lines) + "\n", encoding="utf-8")
            yield path
            chosen = draw.sample(range(len(lines)), 2 * (len(lines) // 300))
            for i in chosen[::2]:
                row = json.loads(lines[i])
                lines[i] = json.dumps(row | {"text": f"{row['text']} {draw.choice(self.sentences)}"})
            for i in chosen[1::2]:
                lines[i] = json.dumps({"id": f"d{draw.randrange(len(lines))}-{night}-{i}", "text": self.text(draw)})

    def text(self, draw: random.Random) -> str:
        return " ".join(draw.choices(self.sentences, k=11))

    def template(self, count: int) -> Path:
        """Near-copies of one text of 200 words, each without 3 of them."""
        draw, words = random.Random(4), " ".join(self.reviews[:9]).replace("<br />", " ").split()[:200]

        def copy() -> str:
            missing = draw.sample(range(200), 3)
            return " ".join(word for at, word in enumerate(words) if at not in missing)

        return self.table(f"template-{count}", lambda: (copy() for _ in range(count)))

    def halves(self, name: str) -> list[Path]:
        """A corpus as two CSV files, of every other row."""
        rows, paths = list(zip(self.column(name, "id"), self.column(name, "text"), strict=True)), []
        for half in range(2):
            paths.append(self.scratch / f"{name}-{half}.csv")
            with paths[-1].open("w", encoding="utf-8", newline="") as out:
                csv.writer(out).writerows([("id", "text"), *rows[half::2]])
        return paths

    def grouped(self, groups: int) -> Path:
        """The reviews, with a column that deals them into equal groups."""
        path = self.scratch / f"groups-{groups}.jsonl"
        rows = ({"id": f"d{i}", "group": i % groups, "text": text} for i, text in enumerate(self.reviews))
        write_lines(path, rows)
        return path

    def books(self) -> Path:
        return self.table("books", lambda: ("\n\n".join(self.reviews[i::200]) for i in range(200)))

    def recombined(self, count: int) -> Path:
        draw = random.Random(1)
        return self.table(f"mixed-{count}", lambda: (self.text(draw) for _ in range(count)))

    def folder(self, count: int) -> Path:
        path = self.scratch / f"files-{count}"
        if not path.exists():
            path.mkdir()
            for i, text in enumerate(self.reviews[:count]):
                (path / f"d{i}.txt").write_text(text, encoding="utf-8")
        return path

    def pairs(self, count: int) -> Path:
        path, draw = self.scratch / f"pairs-{count}.jsonl", random.Random(2)
        if not path.exists():
            texts = (draw.choices(self.sentences, k=2) for _ in range(count))
            write_lines(path, ({"text_a": a, "text_b": b} for a, b in texts))
        return path
