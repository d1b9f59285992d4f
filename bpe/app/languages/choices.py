"""What a visitor chose and typed on Languages."""

from dataclasses import dataclass, field

from bpe.app.languages.texts import ParallelTexts


@dataclass
class Draft:
    name: str = ""
    passage: str = ""
    training: str = ""


@dataclass
class LanguageChoices:
    part: str = "prices"
    tokenizer: str = ""  # that the languages are sorted by
    language: str = ""  # whose tokens are shown
    mix: list[str] = field(default_factory=lambda: ["Russian", "Hindi", "Thai"])
    merges: int = 200
    texts: ParallelTexts = field(default_factory=ParallelTexts)
    earlier: ParallelTexts | None = None  # for Undo
    draft: Draft = field(default_factory=Draft)

    def use_texts(self, texts: ParallelTexts) -> None:
        if texts != self.texts:
            self.earlier, self.texts = self.texts, texts

    def undo(self) -> None:
        self.texts, self.earlier = self.earlier or self.texts, None
