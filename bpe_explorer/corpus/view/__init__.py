"""The controls of the corpus, and the visitor's state behind them."""
