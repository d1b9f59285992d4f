from tests.app.reading import payloads


def test_a_visitor_brings_parallel_texts(open_page):
    app = open_page("languages")
    for language, passage in (("english", "the house"), ("**Dutch**", "het huis is")):
        app.text_input("new_language").set_value(language)
        app.text_area("new_passage").set_value(passage)
        next(button for button in app.button if button.label == "Add").click().run()
    assert not app.exception
    assert app.selectbox[-1].options == ["English", "**Dutch**"]
    assert payloads(app, "figures")[0][0]["summary"].startswith("11 tokens")
