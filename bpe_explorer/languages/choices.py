"""What a visitor chose and typed on Languages."""

from dataclasses import dataclass, field

from bpe_explorer.languages.texts import ParallelTexts


@dataclass
class LanguageChoices:
    part: str = "prices"
    tokenizer: str = ""  # that the languages are sorted by
    language: str = ""  # whose tokens are shown
    mix: list[str] = field(default_factory=lambda: ["Russian", "Hindi", "Thai"])
    merges: int = 200
    texts: ParallelTexts = field(default_factory=ParallelTexts)
