"""The drill in which the student tries to beat greedy."""

from dataclasses import dataclass, field

from bpe.model import Pair
from bpe_explorer.corpus.page_views import PracticeView
from bpe_explorer.practice.board import Board, Button, Move, words_at
from bpe_explorer.practice.puzzles import PUZZLES, Puzzle, mark_puzzle, search
from bpe_explorer.practice.verdicts import verdict_figure
from bpe_explorer.practice.view.board import show_board
from bpe_explorer.server.session import browser_stored
from bpe_explorer.server.widgets import bind_field, choose_one
from bpe_explorer.tokens.wording import counted


@dataclass
class PuzzlePicks:
    picks: dict[str, list[Pair]] = field(default_factory=dict)


def puzzles(view: PracticeView) -> None:
    state = browser_stored(PuzzlePicks)
    name = view.puzzle if view.puzzle in PUZZLES else next(iter(PUZZLES))
    choose_one("Puzzle", list(PUZZLES), **bind_field(view, "puzzle", shown=name))
    puzzle = PUZZLES[name]
    picks = puzzle.possible(state.picks.get(name, []))

    def moved(move: Move) -> None:
        if move.pair:
            state.picks[name] = puzzle.possible([*picks, move.pair])
        else:
            state.picks[name] = list(search(puzzle).picks) if move.action == "best" else picks[:-1]

    show_board(_board(puzzle, picks), moved, "puzzle_board")


def _board(puzzle: Puzzle, picks: list[Pair]) -> Board:
    run, is_over = puzzle.run(picks), len(picks) == puzzle.merges
    greedy = puzzle.run().steps[-1].tokens
    return Board(
        question=f"{puzzle.text} {picks}",
        prompt=f"With {counted(puzzle.merges, 'merge')}, greedy leaves {greedy} tokens. Beat it.",
        words=words_at(run, len(picks)).drawn(run.notation),
        gaps="closed" if is_over else "pick",
        buttons=[Button("best", "Show the best"), Button("undo", "Undo", is_enabled=bool(picks))],
        score=f"{run.steps[len(picks)].tokens} tokens after {counted(len(picks), 'merge')}",
        advice="" if is_over else "Greedy takes the most frequent pair. You may click any +.",
        figures=[verdict_figure(mark_puzzle(puzzle, run), run.notation)] if is_over else [],
    )
