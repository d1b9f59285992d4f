"""A choice changes only what it shows, whatever was done before it."""

import random
from copy import deepcopy
from functools import cache

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bpe import InputError, Settings
from bpe.settings import PRESETS
from bpe_explorer.corpus.corpus import Corpus
from bpe_explorer.shell.view import PAGES
from tests.app.reading import address, charts, go_to, opened_page, screen
from tests.app.test_sharing import make_a_choice

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("models")]

SHARED = {
    *("example", "v", "corpus", "algorithm", "estimate", "start", "own", *vars(Settings())),
    *("tokenizer", "compared", "text", "projector"),
}
EXAMPLES = ("turtle", "sennrich", "hugging-face-unigram", "gpt2-hindi", "superbpe")
TEXTS = ("The cat sat on the mat.", "low lower lowest slower", "すもももももももものうち もも")
# Past the limit of any training, and past that of a start alone
TOO_LARGE, LARGE = Corpus("a" * 5_000_001), Corpus("ab " * 700_000)
CHANGES = (
    {"min_count": 1},
    {"max_merges": 0},
    {"max_merges": 3},
    {"max_merges": 10**6},
    {"lowercase": True},
    {"base": "chars"},
    {"split": "gpt2"},
    {"end_of_word": "_"},
)
STEPS = {
    "merges": [{"step": "2"}, {"watched": "a slow cat"}, {"hide_answer": "true"}],
    "encode": [{"first_merges": "1"}, {"at": "5"}, {"view": "steps", "encoding_step": "1"}],
    "compare": [{"first_merges": "1"}, {"part": "size", "d_model": "4096"}],
    "vocabulary": [{"token": "97"}],
    "learn": [{"chapter": "training", "lesson_step": "1", "hide_answer": "true"}],
}
algorithms = st.sampled_from(["bpe", "wordpiece", "unigram"])
starts = st.sampled_from(["", "gpt2", "superbpe"])


def named_as_in_a_link(text):
    return Corpus(text, "Text from a link")


@cache
def opened_afresh(page, link):
    return screen(opened_page(page, **dict(link)))


def shared_part(link):
    return {name: value for name, value in link.items() if name in SHARED}


class Visitor(RuleBasedStateMachine):
    @initialize(example=st.sampled_from(EXAMPLES), algorithm=algorithms, start=starts)
    def arrive(self, example, algorithm, start):
        self.app = opened_page(example=example, algorithm=algorithm, start=start or "scratch")
        self.space = self.app.session_state["workspace"]
        self.look_around()

    def look_around(self):
        self.screens, self.links = {}, {}
        for page in PAGES:
            self.screens[page], self.links[page] = screen(go_to(self.app, page)), address(self.app)

    def attempt(self, action, *arguments, **keywords):
        before = self.screens, self.links, deepcopy(self.space.choices), self.space.earlier
        try:
            action(*arguments, **keywords)
        except InputError:
            self.look_around()
            assert (self.screens, self.links, self.space.choices, self.space.earlier) == before
        else:
            self.look_around()

    def act_on_one_page(self, page, action):
        screens, link = self.screens, self.links[page]
        go_to(self.app, page)
        action()
        self.look_around()
        if shared_part(self.links[page]) == shared_part(link):
            assert self.screens | {page: None} == screens | {page: None}

    @invariant()
    def each_link_gives_the_same_figures(self):
        for page, link in self.links.items():
            assert opened_afresh(page, tuple(link.items())) == self.screens[page], (page, link)

    @rule(
        page=st.sampled_from([page for page in PAGES if page != "teach"]), seed=st.integers(0, 999)
    )
    def use_a_control(self, page, seed):
        self.act_on_one_page(page, lambda: make_a_choice(self.app, random.Random(seed)))

    @rule(step=st.sampled_from([(page, view) for page in STEPS for view in STEPS[page]]))
    def use_a_picture(self, step):
        """The pictures run in a browser, so this sets what they would report."""
        page, view = step
        self.act_on_one_page(page, lambda: self.space.open_views({page: self.links[page] | view}))

    @rule(name=st.sampled_from(EXAMPLES))
    def pick_an_example(self, name):
        self.attempt(self.space.use_example, name)
        linked = opened_page(example=name, algorithm=self.space.scene.method.algorithm)
        assert self.space.run().key == linked.session_state["workspace"].run().key

    @rule(text=st.sampled_from(TEXTS))
    def paste(self, text):
        self.attempt(self.space.use_corpus, named_as_in_a_link(text))

    @rule()
    def paste_too_much(self):
        method = self.space.scene.method
        is_limited = method.in_effect().start and method.start == self.space.choices.start
        self.attempt(self.space.use_corpus, LARGE if is_limited else TOO_LARGE)
        assert self.space.scene.corpus.size < LARGE.size

    @rule(marker=st.sampled_from(["", "</w>"]))
    def enter_word_counts(self, marker):
        self.attempt(self.space.use_table, named_as_in_a_link("hug hug hug pug pug hugs"), marker)

    @rule(changes=st.sampled_from(CHANGES))
    def change_a_setting(self, changes):
        self.attempt(self.space.change_settings, **changes)

    @rule(algorithm=algorithms)
    def switch_algorithm(self, algorithm):
        self.attempt(self.space.use_algorithm, algorithm)

    @rule(start=starts)
    def choose_a_start(self, start):
        self.attempt(self.space.use_start, start)

    @rule(changes=st.sampled_from([{"tokenizer": "gpt2"}, {"tokenizer": "mine"}, {"text": "slow"}]))
    def choose_what_to_encode(self, changes):
        self.attempt(self.space.choose, **changes)

    @rule()
    def merge_the_runner_up(self):
        leaders = self.space.run().steps[0].leaders
        if self.space.scene.method.algorithm == "bpe" and len(leaders) > 1:
            self.attempt(self.space.take_pair, 0, leaders[1][:2])

    @rule(
        action=st.sampled_from(
            [
                ("undo",),
                ("undo_own_merge",),
                ("drop_own_merges",),
                ("reset_settings",),
                ("use_estimate", "counts"),
                ("use_conventions", PRESETS["cs336"]),
            ]
        )
    )
    def press(self, action):
        go_to(self.app, "merges")
        self.attempt(getattr(self.space, action[0]), *action[1:])


TestVisitor = Visitor.TestCase
TestVisitor.settings = settings(
    max_examples=8,
    stateful_step_count=10,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


def test_one_visitors_name_for_a_text_never_reaches_another():
    for name in ("anna's diary.txt", "homework.txt"):
        app = opened_page("vocabulary", listing="common")
        app.session_state["workspace"].use_corpus(Corpus("one text, and one text again", name))
        assert charts(app.run())
        assert name in app.get("vega_lite_chart")[0].proto.spec
