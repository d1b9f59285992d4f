"""Fast BPE. The results are the same as those of `bpe.textbook`."""
