from bpe.app.languages import prices as languages


def test_translations_line_up_and_the_passage_is_never_trained_on():
    passages, training = languages.built_in("passage"), languages.built_in("training")
    assert {len(text.splitlines()) for text in passages.values()} == {12}
    for language, passage in passages.items():
        assert not set(passage.splitlines()) & set(training[language].splitlines())


def test_training_on_a_language_lowers_its_price():
    passages, training = languages.built_in("passage"), languages.built_in("training")

    def hindi_tokens(*mix):
        tokenizer = languages.train_on([training[name] for name in mix], merges=300)
        prices = {each.language: each for each in languages.prices("bpe", tokenizer, passages)}
        assert prices["English"].relative == 1
        return prices["Hindi"].measurement.tokens

    assert hindi_tokens("English", "Hindi") < hindi_tokens("English") / 2
